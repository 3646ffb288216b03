// Draws blocks.
import { abbreviated, columnsOf, shortened } from "#web/columns.js";
import { isGone, isMerged, SIGNS } from "#web/difference.js";
import { CHARACTER, codeTop, columnsIn, FOLDED, INDENT, PADDING, ROW, TITLE } from "#web/scene.js";
import { wordsIn } from "#web/words.js";

/** @import { Change, Row } from "#web/difference.js" */
/** @import { Brush } from "#web/paint.js" */
/** @import { Card } from "#web/scene.js" */

const TEXT_ZOOM = 0.42; // further out, lines become bars
const FONT = 12;

/** @type {Record<Change, string>} */
const TINTS = {
  same: "",
  added: "added",
  moved: "added",
  removed: "removed",
  left: "removed",
  changed: "",
};

/**
 * @param {Brush} brush
 * @param {Card} card
 * @param {Row} row
 * @param {number} y
 */
function paintWords({ context, theme, marks, scene }, card, row, y) {
  const words = wordsIn(card, row, scene.snapshot);
  for (const { token, shown, column, columns } of words) {
    const { text, kind, key } = token;
    const [x, width] = [card.x + INDENT + column * CHARACTER, columns * CHARACTER];
    const isChosen = kind === "variable" && key === marks.variable?.key;
    const isOld = row.was?.tokens.some(
      (old) => old.text === text || (key !== undefined && old.key === key),
    );
    if (isChosen || isOld === false) {
      context.fillStyle = theme.colour(isChosen ? "variable" : "changed");
      context.fillRect(x - 1, y, width + 2, ROW);
    }
    const isPlain = kind === "variable" || kind === "function";
    context.fillStyle = theme.colour(isGone(row) ? "muted" : isPlain ? "text" : kind);
    context.fillText(shown, x, y + ROW / 2, width + 1);
  }
  context.fillStyle = theme.colour("muted");
  context.fillText(marks.warned.has(row.id) ? "!" : SIGNS[row.change], card.x + 9, y + ROW / 2);
  const length = words.reduce((sum, { columns }) => sum + columns, 0) * CHARACTER;
  if (isGone(row)) context.fillRect(card.x + INDENT, y + ROW / 2 - 1, length, 0.7);
}

/**
 * @param {Brush} brush
 * @param {Card} card
 */
function paintRows(brush, card) {
  const { context, theme, marks, scene, visible, zoom } = brush;
  const top = codeTop(card);
  const first = Math.max(0, Math.floor((visible.y - top) / ROW));
  const end = Math.min(card.rows.length, Math.ceil((visible.y + visible.height - top) / ROW));
  context.font = theme.font(FONT);
  for (let at = first; at < end; at++) {
    const row = card.rows[at];
    const y = top + at * ROW;
    if (row.id === FOLDED) {
      context.fillStyle = theme.colour("title");
      context.fillRect(card.x, y, card.width, ROW);
      context.fillStyle = theme.colour("accent");
      context.fillText(row.line.text, card.x + INDENT, y + ROW / 2);
      continue;
    }
    const tint = zoom < TEXT_ZOOM && row.change === "changed" ? "changed" : TINTS[row.change];
    if (tint && !isMerged(row, scene.snapshot)) {
      context.fillStyle = theme.colour(tint);
      context.fillRect(card.x, y, card.width, ROW);
    }
    const light = marks.lightOf(row);
    if (light) {
      context.fillStyle = theme.colour(light);
      context.fillRect(card.x, y, card.width, ROW);
    }
    if (zoom >= TEXT_ZOOM) {
      paintWords(brush, card, row, y);
    } else {
      const length = Math.min(row.line.text.length, columnsIn(card.width)) * CHARACTER;
      context.fillStyle = theme.colour("faint");
      context.fillRect(card.x + INDENT, y + 6, length, 4);
    }
    if (row.id === marks.inst && row.change !== "left") {
      context.strokeStyle = theme.colour("accent");
      context.strokeRect(card.x + 2, y, card.width - 4, ROW);
    }
  }
}

/**
 * A bar down the left edge, wherever the chosen variable is live.
 * @param {Brush} brush
 * @param {Card} card
 */
function paintLiveRange({ context, theme, marks: { variable } }, card) {
  if (!variable?.blocks.has(card.block)) return;
  const range = variable.rangeWithin(card.block);
  const bar = (/** @type {number} */ from, /** @type {number} */ to) =>
    context.fillRect(card.x + 1, from, 5, to - from);
  context.fillStyle = theme.colour("live");
  let isLive = variable.liveIn.has(card.block);
  let from = card.y;
  for (const [at, row] of card.rows.entries()) {
    const live = isGone(row) ? undefined : range.get(row.id);
    if (!live || live.after === isLive) continue;
    const y = codeTop(card) + (at + 0.5) * ROW;
    if (isLive) bar(from, y);
    [isLive, from] = [live.after, y];
  }
  if (isLive) bar(from, card.y + card.height);
}

/**
 * @param {Brush} brush
 * @param {Card} card
 */
function paintSets({ context, theme, zoom }, card) {
  const tops = { in: card.y + TITLE, out: card.y + card.height - card.sets.out.length * ROW };
  context.font = theme.font(FONT);
  for (const end of /** @type {const} */ (["in", "out"])) {
    context.fillStyle = theme.colour("sets");
    context.fillRect(card.x, tops[end], card.width, card.sets[end].length * ROW);
    if (zoom < TEXT_ZOOM) continue;
    for (const [at, row] of card.sets[end].entries()) {
      const [x, y] = [card.x + PADDING + 1, tops[end] + (at + 0.5) * ROW];
      context.fillStyle = theme.colour("muted");
      context.fillText(row.slice(0, 3), x, y);
      context.fillStyle = theme.colour("text");
      context.fillText(shortened(row.slice(3), columnsIn(card.width) - 1), x + 3 * CHARACTER, y);
    }
  }
}

/**
 * @param {Brush} brush
 * @param {Card} card
 */
function paintTitle({ context, theme, marks, scene, zoom }, { block, x, y, width }) {
  const size = zoom < TEXT_ZOOM ? 22 : FONT;
  const columns = Math.floor(((width - 2 * PADDING) * FONT) / (CHARACTER * size));
  const name = abbreviated(block.name, columns, scene.snapshot.longNames);
  context.font = theme.font(size, "bold");
  context.fillStyle = theme.colour(block.unreachable ? "muted" : "text");
  context.textAlign = block.isVirtual ? "center" : "left";
  context.fillText(name, x + (block.isVirtual ? width / 2 : PADDING + 1), y + TITLE / 2 + 1);
  if (zoom < TEXT_ZOOM || block.isVirtual) return;
  const notes = marks.notes(block);
  const room = width - 3 * PADDING - columnsOf(name) * CHARACTER;
  context.font = theme.font(10);
  context.fillStyle = theme.colour("text");
  context.textAlign = "right";
  while (notes.length > 1 && context.measureText(notes.join(" · ")).width > room) notes.shift();
  if (room > 0) context.fillText(notes.join(" · "), x + width - PADDING, y + TITLE / 2 + 1, room);
}

/**
 * Shades the title, unless that has a colour already, and faintly the rest, unless changes do.
 * @param {Brush} brush
 * @param {Card} card
 */
function paintHeat({ context, theme, marks }, { block, x, y, width, height }) {
  const heat = marks.heat(block);
  if (!heat) return;
  context.fillStyle = theme.colour("heat");
  context.globalAlpha = 0.8 * heat;
  if (!marks.colour(block)) context.fillRect(x, y, width, TITLE);
  context.globalAlpha = 0.16 * heat;
  if (!marks.changed.has(block)) context.fillRect(x, y + TITLE, width, height - TITLE);
}

/**
 * @param {Brush} brush
 * @param {Card} card
 */
export function paintCard(brush, card) {
  const { context, theme, marks, zoom } = brush;
  const { block, x, y, width, height } = card;
  const outline = new Path2D();
  outline.roundRect(x, y, width, height, block.isVirtual ? TITLE / 2 : 2);
  const titleColour = theme.colour(marks.colour(block) ?? "title");
  context.fillStyle = block.isVirtual ? titleColour : theme.colour("card");
  context.fill(outline);
  if (!block.isVirtual) {
    context.fillStyle = titleColour;
    context.fillRect(x, y, width, TITLE);
    const second = marks.secondColour(block);
    if (second) {
      context.fillStyle = theme.colour(second);
      context.fillRect(x + width / 2, y, width / 2, TITLE);
    }
    paintHeat(brush, card);
    context.globalAlpha = block.unreachable ? 0.6 : 1;
    paintSets(brush, card);
    paintRows(brush, card);
    paintLiveRange(brush, card);
    context.globalAlpha = 1;
  }
  paintTitle(brush, card);
  const isSelected = block === marks.selected;
  context.strokeStyle = theme.colour(isSelected ? "accent" : "border");
  context.lineWidth = (isSelected ? 2.5 : 1) / Math.min(1, Math.sqrt(zoom));
  context.setLineDash(block.unreachable ? [5, 4] : []);
  context.stroke(outline);
  if (block.neverExits) context.fillRect(x, y + height - 2, width, 3);
}

/**
 * Plain rectangles, in the colour that says most about each.
 * @param {Brush} brush
 * @param {Card[]} cards
 */
export function paintDistantCards({ context, theme, marks, zoom }, cards) {
  const pixel = 1 / zoom;
  /** @type {Map<string, Card[]>} */
  const groups = new Map([["faint", []]]);
  for (const card of cards) {
    const colour = marks.distantColour(card.block) ?? "faint";
    if (!groups.get(colour)?.push(card)) groups.set(colour, [card]);
  }
  for (const [colour, group] of groups) {
    const least = (colour === "faint" ? 1 : 2) * pixel;
    context.fillStyle = theme.colour(colour);
    for (const { x, y, width, height } of group)
      context.fillRect(x, y, Math.max(width, least), Math.max(height, least));
  }
  const selected = cards.find((card) => card.block === marks.selected);
  if (selected) {
    const { x, y, width, height } = selected;
    context.strokeStyle = theme.colour("accent");
    context.lineWidth = 2 * pixel;
    context.strokeRect(x - 3 * pixel, y - 3 * pixel, width + 6 * pixel, height + 6 * pixel);
  }
  context.font = theme.font(10 * pixel);
  context.fillStyle = theme.colour("text");
  for (const { block, x, y, width, height } of cards) {
    const columns = Math.floor((width * zoom - 4) / 6);
    if (columns >= 6 && height * zoom >= 10)
      context.fillText(shortened(block.name, columns), x + 2 * pixel, y + 6 * pixel);
  }
}
