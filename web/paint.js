// Draws the part of a scene that is on screen, with less detail the further out the camera is.
import { paintCard, paintDistantCards } from "#web/paint-card.js";
import { overlap, stretchesOf } from "#web/scene.js";

/** @import { Camera } from "#web/camera.js" */
/** @import { Marks } from "#web/marks.js" */
/** @import { Box, Card, Edge, Scene } from "#web/scene.js" */
/** @import { Theme } from "#web/theme.js" */

/**
 * @typedef {object} Brush
 * @property {CanvasRenderingContext2D} context in the scene's coordinates
 * @property {Theme} theme
 * @property {Marks} marks
 * @property {Scene} scene
 * @property {Box} visible
 * @property {number} zoom
 */

/** @typedef {{offsets: Map<Card, {x: number, y: number}>, left: number}} Glide */

const DETAIL_ZOOM = 0.2;
const CORNER = 5;
const DASH = 5;

/** @param {Edge} edge */
function colourOf({ isBack, kind }) {
  if (isBack) return "back";
  return kind === "true" || kind === "false" ? kind : kind === "virtual" ? "border" : "edge";
}

/**
 * Pulls far corners in, since a dashed line costs as much as it is long. The grid keeps dashes
 * from crawling as the camera moves.
 * @param {number[]} coordinates
 * @param {number} from
 * @param {number} extent
 */
function clamped(coordinates, from, extent) {
  const grid = 20 * DASH;
  const low = (Math.floor(from / grid) - 1) * grid;
  const high = (Math.ceil((from + extent) / grid) + 1) * grid;
  return coordinates.map((each) => Math.min(high, Math.max(low, each)));
}

/**
 * Backwards, so that the dashes of edges that merge are in step. Rounded corners tell a junction
 * from a crossing.
 * @param {Brush} brush
 * @param {Edge} edge
 */
function traceEdge({ context, visible }, edge) {
  const xs = clamped(edge.xs, visible.x, visible.width);
  const ys = clamped(edge.ys, visible.y, visible.height);
  const length = (/** @type {number} */ i) => Math.abs(xs[i] - xs[i + 1] + ys[i] - ys[i + 1]);
  context.beginPath();
  context.moveTo(xs[xs.length - 1], ys[ys.length - 1]);
  for (let i = xs.length - 2; i > 0; i--) {
    const radius = Math.min(CORNER, length(i) / 2, length(i - 1) / 2);
    context.arcTo(xs[i], ys[i], xs[i - 1], ys[i - 1], radius);
  }
  context.lineTo(xs[0], ys[0]);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} x of the tip
 * @param {number} y
 * @param {number} dx the direction, as a unit vector
 * @param {number} dy
 */
function paintArrow(context, x, y, dx, dy) {
  const [length, half] = [6 + 1.5 * context.lineWidth, 3 + context.lineWidth];
  context.beginPath();
  context.moveTo(x + dx, y + dy);
  context.lineTo(x - dx * length - dy * half, y - dy * length - dx * half);
  context.lineTo(x - dx * length + dy * half, y - dy * length + dx * half);
  context.fill();
}

/**
 * @param {Brush} brush
 * @param {Edge} edge
 * @param {number} width
 */
function paintEdge(brush, edge, width) {
  const { context, theme, zoom } = brush;
  const { xs, ys, kind } = edge;
  const last = xs.length - 1;
  context.strokeStyle = context.fillStyle = theme.colour(colourOf(edge));
  context.lineWidth = Math.max(width, (0.7 * width) / zoom);
  context.setLineDash(kind === "abnormal" || kind === "virtual" ? [DASH, DASH] : []);
  traceEdge(brush, edge);
  context.stroke();
  const direction = [Math.sign(xs[last] - xs[last - 1]), Math.sign(ys[last] - ys[last - 1])];
  paintArrow(context, xs[last], ys[last], direction[0], direction[1]);
  if (edge.isBack) paintArrow(context, xs[2], ys[2] - 26, 0, -1);
  if (zoom < 0.5 || (kind !== "true" && kind !== "false")) return;
  context.fillStyle = theme.colour(kind);
  context.fillText(kind === "true" ? "T" : "F", xs[0] + (kind === "true" ? -11 : 5), ys[0] + 8);
}

/**
 * The stretches of edges, by colour, with those that run along one another joined.
 * @param {Edge[]} edges
 */
function linesOf(edges) {
  return ["true", "false", "border", "edge", "back"].map((colour) => {
    const stretches = edges.filter((edge) => colourOf(edge) === colour).flatMap(stretchesOf);
    const upright = stretches.filter((box) => !box.width).sort((a, b) => a.x - b.x || a.y - b.y);
    const level = stretches.filter((box) => box.width).sort((a, b) => a.y - b.y || a.x - b.x);
    /** @type {Box[]} */
    const lines = [];
    for (const box of [...upright, ...level]) {
      const last = lines.at(-1);
      if (last && !last.width === !box.width && overlap(last, box)) {
        last.width = Math.max(last.width, box.x + box.width - last.x);
        last.height = Math.max(last.height, box.y + box.height - last.y);
      } else {
        lines.push(box);
      }
    }
    return { colour, lines };
  });
}

/** @type {WeakMap<Scene, ReturnType<typeof linesOf>>} */
const sceneLines = new WeakMap();

/**
 * Rectangles are far cheaper than strokes.
 * @param {Brush} brush
 * @param {ReturnType<typeof linesOf>} groups
 * @param {number} pixels
 */
function paintLines({ context, theme, visible, zoom }, groups, pixels) {
  const thickness = pixels / zoom;
  for (const { colour, lines } of groups) {
    context.fillStyle = theme.colour(colour);
    for (const line of lines) {
      const { x, y, width, height } = line;
      if ((width + height) * zoom < 1.5 || !overlap(line, visible)) continue;
      context.fillRect(x - thickness / 2, y - thickness / 2, width + thickness, height + thickness);
    }
  }
}

/**
 * Of edges that look the same on screen, one is enough.
 * @param {Edge[]} edges
 * @param {Box} visible
 */
function distinctOnScreen(edges, visible) {
  const looks = edges.map((edge) => {
    const xs = clamped(edge.xs, visible.x, visible.width);
    const ys = clamped(edge.ys, visible.y, visible.height);
    const shown = stretchesOf({ xs, ys }).filter((box) => overlap(box, visible));
    const look = shown.map(({ x, y, width, height }) => [x, y, width, height]).join();
    return /** @type {const} */ ([look && look + edge.kind, edge]);
  });
  return [...new Map(looks.filter(([look]) => look)).values()];
}

/** @param {Brush} brush */
function paintEdges(brush) {
  const { context, theme, marks, scene, visible, zoom } = brush;
  const edges = scene.edges.filter((edge) => overlap(edge.bounds, visible));
  const isMarked = (/** @type {Edge} */ { from, to }) =>
    from.block === marks.selected || to.block === marks.selected;
  const marked = edges.filter(isMarked);
  if (zoom < DETAIL_ZOOM) {
    const lines = sceneLines.get(scene) ?? linesOf(scene.edges);
    sceneLines.set(scene, lines);
    paintLines(brush, lines, 0.75);
    paintLines(brush, linesOf(marked), 2);
    return;
  }
  context.strokeStyle = theme.colour("variable");
  context.lineWidth = 7;
  const carrying = edges.filter(({ from, to }) => marks.carries(from.block, to.block));
  for (const edge of distinctOnScreen(carrying, visible)) {
    traceEdge(brush, edge);
    context.stroke();
  }
  context.font = theme.font(10, "bold");
  for (const edge of distinctOnScreen(edges, visible)) paintEdge(brush, edge, 1.3);
  for (const edge of distinctOnScreen(marked, visible)) paintEdge(brush, edge, 2.4);
  context.setLineDash([]);
}

/** @param {Brush} brush */
function paintLoops({ context, theme, marks, scene, visible, zoom }) {
  for (const box of scene.loops) {
    const { loop } = box.header.block;
    if (!loop || !overlap(box, visible)) continue;
    const [x, right] = clamped([box.x, box.x + box.width], visible.x, visible.width);
    const [y, bottom] = clamped([box.y, box.y + box.height], visible.y, visible.height);
    const isMarked = loop === marks.selected?.loop;
    context.fillStyle = theme.colour("loop");
    if (loop.depth <= 6) context.fillRect(x, y, right - x, bottom - y);
    if (zoom < DETAIL_ZOOM && !isMarked) continue;
    context.strokeStyle = theme.colour(isMarked || loop.irreducible ? "back" : "loop-border");
    context.lineWidth = (isMarked ? 2 : 1) / Math.min(zoom, 1);
    context.setLineDash(loop.irreducible && zoom >= DETAIL_ZOOM ? [DASH, DASH] : []);
    context.strokeRect(x, y, right - x, bottom - y);
  }
  context.setLineDash([]);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {{theme: Theme, marks: Marks, scene: Scene}} subject
 * @param {Glide} [glide] blocks on their way from where the last step had them
 */
export function paint(context, camera, subject, glide) {
  const { visible, zoom } = camera;
  const scale = (zoom * context.canvas.width) / camera.width;
  const brush = { ...subject, context, visible, zoom };
  context.resetTransform();
  context.fillStyle = subject.theme.colour("page");
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  const [left, top] = [Math.round(visible.x * scale), Math.round(visible.y * scale)];
  context.setTransform(scale, 0, 0, scale, -left, -top);
  context.textBaseline = "middle";
  context.globalAlpha = (1 - (glide?.left ?? 0)) ** 3;
  paintLoops(brush);
  paintEdges(brush);
  context.globalAlpha = 1;
  const cards = subject.scene.cards.filter((card) => overlap(card, visible));
  if (zoom < DETAIL_ZOOM) {
    paintDistantCards(brush, cards);
    return;
  }
  for (const card of cards) {
    const offset = glide?.offsets.get(card);
    context.save();
    if (glide && offset) context.translate(offset.x * glide.left, offset.y * glide.left);
    paintCard(brush, card);
    context.restore();
  }
}
