// Fitting text into columns. As in src/report/picture/picture.c, an ideograph takes two.

const NARROW = /^[\0-\u07ff]*$/;
const HEAD = 6; // columns that an abbreviation keeps of a name's start

/** @param {string} character */
const widthOf = (character) => (NARROW.test(character) || "…∈∅⋯".includes(character) ? 1 : 2);

/** @param {string} text */
export function columnsOf(text) {
  return NARROW.test(text) ? text.length : [...text].reduce((sum, each) => sum + widthOf(each), 0);
}

/**
 * As many as fit, from the first on.
 * @param {string[]} characters
 * @param {number} columns
 */
function fitting(characters, columns) {
  const end = characters.findIndex((each) => (columns -= widthOf(each)) < 0);
  return end < 0 ? characters : characters.slice(0, end);
}

/**
 * @param {string} text
 * @param {number} columns
 */
export function shortened(text, columns) {
  return columnsOf(text) <= columns ? text : `${fitting([...text], columns - 1).join("")}…`;
}

/**
 * Shortens a name, but keeps the part that tells it from the most similar of its rivals.
 * @param {string} name
 * @param {number} columns
 * @param {string[]} rivals
 */
export function abbreviated(name, columns, rivals) {
  if (columnsOf(name) <= columns) return name;
  const characters = [...name];
  const room = columns - HEAD - 2;
  let shared = 0;
  for (const rival of rivals.filter((each) => each !== name).map((each) => [...each])) {
    const parting = characters.findIndex((each, at) => each !== rival[at]);
    shared = Math.max(shared, parting < 0 ? characters.length - 1 : parting);
  }
  if (room < 2 || shared < fitting(characters, columns - 1).length) return shortened(name, columns);
  const tail = fitting(characters.toReversed(), room + 1).length;
  const from = Math.min(shared - (room >> 2), characters.length - tail);
  const rest = shortened(characters.slice(from).join(""), room + 1);
  return `${fitting(characters, HEAD).join("")}…${rest}`;
}
