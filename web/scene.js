// A stored drawing, with each block stretched to hold what the reader wants to see in it.
import { columnsOf } from "#web/columns.js";
import { plainRows } from "#web/difference.js";
import { count } from "#web/dom.js";
import { Line } from "#web/lines.js";

/** @import { Difference, Row } from "#web/difference.js" */
/** @import { End, Sets } from "#web/flow.js" */
/** @import { Numbers } from "#web/numbers.js" */
/** @import { Block, Snapshot } from "#web/snapshot.js" */
/** @import { State } from "#web/state.js" */

// The widths of blocks come from src/report/picture/picture.h, which has the same measures.
export const CHARACTER = 7.2;
export const INDENT = 20;
export const PADDING = 8;
export const TITLE = 24;
export const ROW = 16;
const INSET = 4;
const SET_ROWS = 24; // the panel has the rest
const UNIT = 2;
const FOLD = { beyond: 60, head: 24, tail: 12 };
/** The id of the row that stands for the middle of a long block. */
export const FOLDED = -1;

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {Box & {block: Block, rows: Row[], sets: Record<End, string[]>}} Card */

/**
 * @typedef {object} Edge
 * @property {Card} from
 * @property {Card} to
 * @property {string} kind one of EDGE_KINDS
 * @property {boolean} isBack
 * @property {number[]} xs of its corners
 * @property {number[]} ys
 * @property {Box} bounds
 */

const EDGE_KINDS = ["plain", "true", "false", "abnormal", "virtual"];

/** @param {number} width */
export const columnsIn = (width) => Math.floor((width - INDENT - PADDING) / CHARACTER);

/** @param {Card} card */
export const codeTop = (card) => card.y + TITLE + card.sets.in.length * ROW + INSET;

/**
 * @param {Box} a
 * @param {Box} b
 */
export const overlap = (a, b) =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

/**
 * @param {Pick<Edge, "xs" | "ys">} edge
 * @returns {Box[]}
 */
export function stretchesOf({ xs, ys }) {
  return xs.slice(1).map((x, at) => ({
    x: Math.min(x, xs[at]),
    y: Math.min(ys[at + 1], ys[at]),
    width: Math.abs(x - xs[at]),
    height: Math.abs(ys[at + 1] - ys[at]),
  }));
}

/**
 * A set as a few rows of text, ending in the number of items that did not fit.
 * @param {Sets} flow
 * @param {Block} block
 * @param {End} end
 * @param {number} columns
 */
function wrapSet(flow, block, end, columns) {
  const rows = [end.padEnd(3)];
  let left = flow.size(block, end);
  if (!left) rows[0] += " ∅";
  for (const { text } of flow.members(block, end)) {
    const word = ` ${text}${left > 1 ? "," : ""}`;
    const row = rows[rows.length - 1];
    if (columnsOf(row + word) > columns && row.length > 3 && rows.length < SET_ROWS)
      rows.push("   ");
    const room = columns - columnsOf(rows[rows.length - 1]);
    if (rows.length === SET_ROWS && columnsOf(word) + (left > 1 ? ` +${left}`.length : 0) > room) {
      rows[SET_ROWS - 1] += ` +${left}`;
      break;
    }
    rows[rows.length - 1] += word;
    left--;
  }
  return rows;
}

/**
 * @param {Row[]} rows
 * @returns {Row[]}
 */
function folded(rows) {
  if (rows.length <= FOLD.beyond) return rows;
  const hidden = rows.slice(FOLD.head, -FOLD.tail);
  const changes = hidden.filter((row) => row.change !== "same").length;
  const text = `⋯ ${count(hidden.length)} more${changes ? `, ${count(changes)} changed` : ""}`;
  const line = Line.saying(text);
  return [
    ...rows.slice(0, FOLD.head),
    { id: FOLDED, line, change: "same" },
    ...rows.slice(-FOLD.tail),
  ];
}

export class Scene {
  /**
   * @param {Snapshot} snapshot
   * @param {Pick<State, "view" | "unfolded">} state
   * @param {Difference | undefined} difference
   * @param {Sets | undefined} flow
   */
  constructor(snapshot, { view, unfolded }, difference, flow) {
    this.snapshot = snapshot;
    this.difference = difference;
    this.flow = flow;
    const numbers = snapshot.fn.part(
      snapshot.stored.drawings[view in snapshot.stored.drawings ? view : "cfg"],
    );
    this.bounds = { x: 0, y: 0, width: numbers.next() * UNIT, height: numbers.next() * UNIT };
    this.cards = this.#readCards(numbers);
    this.byBlock = new Map(this.cards.map((card) => [card.block.id, card]));
    this.edges = this.cards.flatMap((card, at) =>
      numbers.list(() => this.#readEdge(numbers, card, at)),
    );
    this.loops = numbers.list(() => {
      const header = this.cards[numbers.next()];
      const [left, above, width, height] = [0, 1, 2, 3].map(() => numbers.next() * UNIT);
      return { header, x: header.x - left, y: header.y - above, width, height };
    });
    if (view === "cfg") for (const card of this.cards) this.#fill(card, flow, unfolded);
    this.#stretch();
  }

  /**
   * @param {Numbers} numbers
   * @returns {Card[]}
   */
  #readCards(numbers) {
    let position = 0;
    let middle = 0;
    let y = 0;
    return numbers.list(() => {
      const block = this.snapshot.blocks[(position += numbers.next())];
      middle += numbers.next() * UNIT;
      y += numbers.next() * UNIT;
      const half = numbers.next() * UNIT;
      const sets = { in: [], out: [] };
      return { block, x: middle - half, y, width: 2 * half, height: TITLE, rows: [], sets };
    });
  }

  /**
   * @param {Numbers} numbers
   * @param {Card} from
   * @param {number} at its index
   * @returns {Edge}
   */
  #readEdge(numbers, from, at) {
    const to = this.cards[at + numbers.next()];
    const header = numbers.next();
    const xs = [from.x + from.width / 2 + numbers.next() * UNIT];
    const ys = [from.y + TITLE];
    for (let i = 0; i < Math.floor(header / EDGE_KINDS.length); i++) {
      const length = numbers.next() * UNIT;
      xs.push(xs[i] + (i % 2 ? length : 0));
      ys.push(ys[i] + (i % 2 ? 0 : length));
    }
    const kind = EDGE_KINDS[header % EDGE_KINDS.length];
    return { from, to, kind, isBack: to.y <= from.y, xs, ys, bounds: this.bounds };
  }

  /**
   * @param {Card} card
   * @param {Sets | undefined} flow
   * @param {number[]} unfolded
   */
  #fill(card, flow, unfolded) {
    if (card.block.isVirtual) return;
    card.rows = this.difference?.rows.get(card.block) ?? plainRows(card.block);
    if (!unfolded.includes(card.block.id)) card.rows = folded(card.rows);
    if (flow?.covers(card.block))
      for (const end of /** @type {const} */ (["in", "out"]))
        card.sets[end] = wrapSet(flow, card.block, end, columnsIn(card.width) + 1);
    const rows = card.rows.length + card.sets.in.length + card.sets.out.length;
    if (rows) card.height += rows * ROW + 2 * INSET;
  }

  /** All blocks were laid out one title high. Each layer now pushes down what lies below it. */
  #stretch() {
    /** @type {Map<number, number>} */
    const growth = new Map();
    for (const { y, height } of this.cards)
      growth.set(y, Math.max(growth.get(y) ?? 0, height - TITLE));
    const tops = [...growth.keys()].sort((a, b) => a - b);
    const pushes = [0];
    for (const [at, top] of tops.entries()) pushes.push(pushes[at] + (growth.get(top) ?? 0));
    const moved = (/** @type {number} */ y) => {
      let [low, high] = [0, tops.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (tops[middle] + TITLE <= y) low = middle + 1;
        else high = middle;
      }
      return y + pushes[low];
    };
    for (const card of this.cards) card.y = moved(card.y);
    for (const box of [this.bounds, ...this.loops]) {
      const bottom = moved(box.y + box.height);
      box.y = moved(box.y);
      box.height = bottom - box.y;
    }
    for (const edge of this.edges) {
      edge.ys = edge.ys.map((y, at) => (at ? moved(y) : edge.from.y + edge.from.height));
      const [x, y] = [Math.min(...edge.xs), Math.min(...edge.ys)];
      edge.bounds = { x, y, width: Math.max(...edge.xs) - x, height: Math.max(...edge.ys) - y };
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  cardAt(x, y) {
    const point = { x, y, width: 0, height: 0 };
    return this.cards.find((card) => overlap(card, point));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} reach
   */
  edgeNear(x, y, reach) {
    const near = { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
    return this.edges.find(
      (edge) => overlap(edge.bounds, near) && stretchesOf(edge).some((box) => overlap(box, near)),
    );
  }
}
