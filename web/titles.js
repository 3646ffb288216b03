// The names that the source gives to mangled symbols, short enough to read.

/** An operator's name, an arrow, or any other character. */
const PIECE = /operator(?:<=>|<<=?|>>=?|[<>]=?)|->|./gsu;

/**
 * Leaves out template arguments. Rust's `<T as Trait>::method` has none.
 * @param {string} title
 */
export function briefly(title) {
  if (!title.includes("<")) return title;
  let [brief, depth] = ["", 0];
  for (const [piece] of title.matchAll(PIECE)) {
    if (piece === "<" && (depth || !/(^|::)$/.test(brief))) brief += depth++ ? "" : "<…>";
    else if (depth) depth -= Number(piece === ">");
    else brief += piece;
  }
  return brief;
}
