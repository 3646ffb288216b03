// Texts with gaps for names, as src/report/viewer/lines.c writes them. Which word is a variable or a
// label is therefore known, and never guessed from its spelling.
import { Numbers } from "#web/numbers.js";

/**
 * @typedef {object} Token
 * @property {string} text
 * @property {"variable" | "label" | "function" | "opcode" | "literal" | "muted"} kind
 * @property {number} [key] of a variable, block or constant
 */

/**
 * @typedef {object} Form
 * @property {boolean} isPhi
 * @property {string[]} texts one more than there are gaps
 * @property {number[]} gaps each a GAP
 * @property {Token[][]} [words] of each text, once they have been asked for
 */

/** @typedef {{form: Form, keys: number[], file: number, line: number}} StoredLine */

export const GAP = { use: 0, definition: 1, value: 2, block: 3, constant: 4 };
/** @type {Token["kind"][]} */
const KIND_OF_GAP = ["variable", "variable", "variable", "label", "literal"];

const WORD = /[%@]?"[^"]*"|'(?:\\.|[^'])'|[^\s,:;=()[\]{}<>*]+|[\s,:;=()[\]{}<>*]+/gu;
const LITERAL = /^(-?\d.*|'.*'|true|false|null|undef|poison)$/;

/**
 * @param {(string | number)[][]} storedForms
 * @param {number[]} storedLines
 * @param {boolean} hasPlaces
 */
export function readLines(storedForms, storedLines, hasPlaces) {
  /** @type {Form[]} */
  const forms = storedForms.map(([isPhi, ...rest]) => ({
    isPhi: Boolean(isPhi),
    texts: rest.filter((each) => typeof each === "string"),
    gaps: rest.filter((each) => typeof each === "number"),
  }));
  const numbers = new Numbers(storedLines);
  /** @type {StoredLine[]} */
  const lines = [];
  for (let lastLine = 0, firstKey = 0; !numbers.done;) {
    const form = forms[numbers.next()];
    const file = hasPlaces ? numbers.next() - 1 : -1;
    const line = file < 0 ? 0 : (lastLine += numbers.next());
    const keys = form.gaps.map((_, at) =>
      at ? firstKey + numbers.next() : (firstKey += numbers.next()),
    );
    lines.push({ form, keys, file, line });
  }
  return lines;
}

/**
 * @param {StoredLine} stored
 * @param {(key: number, gap: number) => string} spell
 */
export function fillGaps({ form, keys }, spell) {
  let text = form.texts[0];
  for (let at = 0; at < keys.length; at++)
    text += spell(keys[at], form.gaps[at]) + form.texts[at + 1];
  return text;
}

/**
 * The variable that an instruction's text starts with.
 * @param {StoredLine} stored
 */
export const resultOf = ({ form, keys }) => (form.texts[0] ? undefined : keys[0]);

/**
 * Its line of the source, as the state names one.
 * @param {Pick<StoredLine, "file" | "line">} stored
 */
export const sourceLineOf = ({ file, line }) => (line ? `${file}_${line}` : undefined);

/**
 * A name without its sigil and its quotes.
 * @param {string} word
 */
export const bare = (word) => word.slice(1).replace(/^"(.*)"$/s, "$1");

/** @param {Form} form */
function wordsOf({ texts }) {
  const [opcodeIn, opcodeAt] = texts[0] ? [0, 0] : [1, (texts[1]?.indexOf("= ") ?? 0) + 2];
  return texts.map((piece, at) => {
    /** @type {Token[]} */
    const words = [];
    for (const { 0: text, index } of piece.matchAll(WORD)) {
      /** @type {Token["kind"]} */
      let kind = text.startsWith("@") ? "function" : LITERAL.test(text) ? "literal" : "muted";
      if (at === opcodeIn && index === opcodeAt && kind === "muted") kind = "opcode";
      const last = words.at(-1);
      if (kind === "muted" && last?.kind === kind) last.text += text;
      else words.push({ text, kind });
    }
    return words;
  });
}

/** A stored line, with the names of one step. */
export class Line {
  /** @type {string | undefined} */
  #text;
  /** @type {Token[] | undefined} */
  #tokens;

  /**
   * @param {StoredLine} stored
   * @param {string[]} names
   */
  constructor(stored, names) {
    this.stored = stored;
    this.names = names;
  }

  /** @param {string} text */
  static saying(text) {
    const form = { isPhi: false, texts: [text], gaps: [] };
    return new Line({ form, keys: [], file: -1, line: 0 }, []);
  }

  get text() {
    return (this.#text ??= fillGaps(this.stored, (key) => this.names[key]));
  }

  get tokens() {
    const { form, keys } = this.stored;
    form.words ??= wordsOf(form);
    return (this.#tokens ??= form.words.flatMap((words, at) => {
      if (at === keys.length) return words;
      const key = keys[at];
      return [...words, { text: this.names[key], kind: KIND_OF_GAP[form.gaps[at]], key }];
    }));
  }

  /**
   * @param {number} key
   * @param {number} gap
   */
  has(key, gap) {
    const { form, keys } = this.stored;
    return keys.some((each, at) => each === key && form.gaps[at] === gap);
  }
}
