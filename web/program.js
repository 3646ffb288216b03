// The data that src/report/viewer/ writes. A function's is read only when it is opened.
import { byId } from "#web/dom.js";
import { bare } from "#web/lines.js";
import { briefly } from "#web/titles.js";

/**
 * A function, as the list knows it. Its numbers are of the input.
 * @typedef {object} StoredEntry
 * @property {string} name
 * @property {string} [title] its name in the source, if that is another
 * @property {string} [fullTitle] with its parameters
 * @property {number} bundle which holds its steps
 * @property {number} blocks
 * @property {number} size in instructions
 * @property {number} [executed] of those, in the run
 * @property {string} [leftAlone] why no pass touched it
 * @property {boolean} [removed]
 * @property {number[]} [callees] one for each call
 * @property {number[]} [inlined] one for each call that was inlined into it
 */

/**
 * @typedef {object} Links
 * @property {string} title
 * @property {string} brief the title without template arguments
 * @property {number} position
 * @property {Map<Entry, number>} calls how many it has of each function
 * @property {Map<Entry, number>} callers
 * @property {Set<Entry>} inlinedInto
 */

/** @typedef {StoredEntry & Links} Entry */

/**
 * @typedef {object} Index
 * @property {string} file
 * @property {Record<"beforeSignature" | "afterInstruction" | "labelSigil" | "variableSigil", string>} syntax
 * @property {Record<string, string>} passes their summaries
 * @property {StoredEntry[]} functions
 * @property {[symbol: string, title: string][]} [otherTitles] of symbols that are not among those
 * @property {{executed: number, fault?: string, differs?: boolean}[]} runs of input and result
 */

/**
 * The JSON in an element of the page.
 * @param {string} id
 */
export async function loadData(id) {
  // An element is complete once the parser has gone on to the next.
  while (document.readyState === "loading" && !document.getElementById(id)?.nextSibling)
    await new Promise((resolve) => setTimeout(resolve, 10));
  const { body } = await fetch(`data:;base64,${byId(id, HTMLScriptElement).text}`);
  return new Response(body?.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** @type {Index} */
export const index = await loadData("index-0");

/** @type {Entry[]} */
export const entries = index.functions.map((stored, position) => ({
  title: stored.name,
  ...stored,
  brief: stored.title ? briefly(stored.title) : stored.name,
  position,
  calls: new Map(),
  callers: new Map(),
  inlinedInto: new Set(),
}));

for (const entry of entries) {
  for (const callee of (entry.callees ?? []).map((position) => entries[position])) {
    entry.calls.set(callee, (entry.calls.get(callee) ?? 0) + 1);
    callee.callers.set(entry, (callee.callers.get(entry) ?? 0) + 1);
  }
  for (const position of entry.inlined ?? []) entries[position].inlinedInto.add(entry);
}

export const entriesByName = new Map(entries.map((entry) => [entry.name, entry]));

const briefs = new Map(entries.map(({ name, brief }) => [name, brief]));
for (const [symbol, title] of index.otherTitles ?? []) briefs.set(symbol, briefly(title));

/** @param {string} symbol */
export const briefOf = (symbol) => briefs.get(symbol) ?? symbol;

/**
 * An instruction's text with source names in place of mangled ones.
 * @param {string} text
 */
export const demangled = (text) =>
  text.replace(/@(?:"_[ZR][^"]*"|_[ZR][\w.$]+)/g, (word) => `@${briefOf(bare(word))}`);
