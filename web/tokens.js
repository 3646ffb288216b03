// Splits an instruction's text into words, to colour them and to let them be clicked.
import { index } from "#web/program.js";

/** @import { Line } from "#web/program.js" */
/** @import { Snapshot } from "#web/snapshot.js" */

/**
 * @typedef {object} Token
 * @property {string} text
 * @property {number} column
 * @property {"variable" | "label" | "function" | "opcode" | "literal" | "muted"} kind
 * @property {string} name of a variable, block or function
 */

const WORD = /[%@]?"[^"]*"|'(?:\\.|[^'])'|[^\s,:;=()[\]{}<>*]+|[\s,:;=()[\]{}<>*]+/gu;
const LITERAL = /^(-?\d.*|'.*'|true|false|null|undef|poison)$/;

/** @param {string} word */
const bare = (word) => word.slice(1).replace(/^"(.*)"$/s, "$1");

/**
 * @param {string} text
 * @param {Line} line
 * @param {Snapshot} snapshot
 * @returns {[Token["kind"], string]}
 */
function classify(text, line, snapshot) {
  for (const name of text.startsWith("%") ? [text, bare(text)] : [text])
    if (name === line.defines || line.uses.includes(name)) return ["variable", name];
  if (text.startsWith(index.labelSigil) && snapshot.byName.has(bare(text)))
    return ["label", bare(text)];
  if (text.startsWith("#") && snapshot.byName.has(text)) return ["label", text];
  if (text.startsWith("@")) return ["function", bare(text)];
  return [LITERAL.test(text) ? "literal" : "muted", ""];
}

/** @type {WeakMap<Line, Token[]>} */
const known = new WeakMap();

/**
 * @param {Line} line
 * @param {Snapshot} snapshot one that has the line
 */
export function tokensOf(line, snapshot) {
  let tokens = known.get(line);
  if (tokens) return tokens;
  tokens = [];
  const assignment = /^("[^"]*"|[^"=])*?\s=\s/.exec(line.text);
  const opcodeAt = assignment?.[0].length ?? 0;
  let column = 0;
  for (const { 0: text, index: at } of line.text.matchAll(WORD)) {
    /** @type {[Token["kind"], string]} */
    const [kind, name] = at === opcodeAt ? ["opcode", ""] : classify(text, line, snapshot);
    const last = tokens.at(-1);
    if (kind === "muted" && last?.kind === kind) last.text += text;
    else tokens.push({ text, column, kind, name });
    column += [...text].length;
  }
  known.set(line, tokens);
  return tokens;
}
