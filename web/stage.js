// The two canvases: when they are painted, and what a click on them means.
import { Camera, followGestures } from "#web/camera.js";
import { byId } from "#web/dom.js";
import { paint } from "#web/paint.js";
import { CHARACTER, codeTop, FOLDED, INDENT, ROW } from "#web/scene.js";
import { prefersDark, Theme } from "#web/theme.js";
import { wordsIn } from "#web/words.js";

/** @import { Viewer } from "#web/viewer.js" */

const GLIDE_MILLISECONDS = 180;
const MINIMAP = { width: 220, height: 180, least: 36 };
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Gives a canvas one pixel for each of the device's.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} size
 */
function contextOf(canvas, { width, height }) {
  const [across, down] = [width, height].map((each) => Math.ceil(each * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down)
    [canvas.width, canvas.height] = [across, down];
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}

export class Stage {
  canvas = byId("graph", HTMLCanvasElement);
  minimap = byId("minimap", HTMLCanvasElement);
  overview = new Camera();
  /** @type {HTMLCanvasElement | undefined} the minimap without its frame */
  backdrop;
  glideStart = -Infinity;
  isPending = false;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.theme = new Theme(viewer.state.theme);
    this.gliding = viewer.offsets;
    this.#measure();
    new ResizeObserver(() => {
      this.#measure();
      this.#paint();
    }).observe(this.canvas);
    viewer.addEventListener("move", () => this.#schedule());
    viewer.addEventListener("change", () => this.#refresh());
    prefersDark.addEventListener("change", () => this.#refresh());
    followGestures(this.canvas, viewer.camera, {
      move: () => viewer.move(),
      click: (x, y) => this.#click(x, y),
      hover: (x, y) => this.#hover(x, y),
    });
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"]))
      this.minimap.addEventListener(type, (event) => this.#steer(event));
  }

  #measure() {
    this.viewer.camera.width = Math.max(1, this.canvas.clientWidth);
    this.viewer.camera.height = Math.max(1, this.canvas.clientHeight);
  }

  #refresh() {
    this.#measure();
    const { offsets, state } = this.viewer;
    this.theme = new Theme(state.theme);
    this.backdrop = undefined;
    if (offsets !== this.gliding && offsets.size && !prefersStillness.matches)
      this.glideStart = performance.now();
    this.gliding = offsets;
    this.#schedule();
  }

  #schedule() {
    if (this.isPending) return;
    this.isPending = true;
    requestAnimationFrame(() => {
      this.isPending = false;
      this.#paint();
    });
  }

  #paint() {
    const { camera, marks, scene, offsets } = this.viewer;
    const left = Math.max(0, 1 - (performance.now() - this.glideStart) / GLIDE_MILLISECONDS) ** 2;
    paint(
      contextOf(this.canvas, camera),
      camera,
      { theme: this.theme, marks, scene },
      { offsets, left },
    );
    this.#paintMinimap();
    if (left) this.#schedule();
  }

  #paintMinimap() {
    const { overview, minimap, theme } = this;
    const { camera, marks, scene } = this.viewer;
    const { visible } = camera;
    const { width, height } = scene.bounds;
    minimap.hidden = width <= 1.2 * visible.width && height <= 1.2 * visible.height;
    if (minimap.hidden) return;
    if (!this.backdrop) {
      const zoom = Math.min(MINIMAP.width / width, MINIMAP.height / height, 0.15);
      overview.width = Math.max(MINIMAP.least, Math.round(width * zoom));
      overview.height = Math.max(MINIMAP.least, Math.round(height * zoom));
      Object.assign(overview, { x: width / 2, y: height / 2, zoom });
      minimap.style.width = `${overview.width + 2}px`;
      this.backdrop = document.createElement("canvas");
      paint(contextOf(this.backdrop, overview), overview, { theme, marks, scene });
    }
    const context = contextOf(minimap, overview);
    const scale = overview.zoom * devicePixelRatio;
    const origin = overview.visible;
    context.drawImage(this.backdrop, 0, 0);
    context.strokeStyle = theme.colour("text");
    context.lineWidth = 1.5 * devicePixelRatio;
    const [x, y] = [(visible.x - origin.x) * scale, (visible.y - origin.y) * scale];
    context.strokeRect(x - 1, y - 1, visible.width * scale + 2, visible.height * scale + 2);
  }

  /** @param {PointerEvent} event on the minimap */
  #steer(event) {
    if (!(event.buttons & 1)) return;
    this.minimap.setPointerCapture(event.pointerId);
    const point = this.overview.toScene(event.offsetX, event.offsetY);
    this.viewer.move((camera) => Object.assign(camera, point));
  }

  /**
   * @param {number} screenX
   * @param {number} screenY
   */
  #pick(screenX, screenY) {
    const { camera, scene } = this.viewer;
    const { x, y } = camera.toScene(screenX, screenY);
    const card = scene.cardAt(x, y);
    if (!card)
      return { edge: camera.zoom > 0.2 ? scene.edgeNear(x, y, 4 / camera.zoom) : undefined };
    const row = camera.zoom > 0.4 ? card.rows[Math.floor((y - codeTop(card)) / ROW)] : undefined;
    if (!row) return { card };
    const column = (x - card.x - INDENT) / CHARACTER;
    const token = wordsIn(card, row, scene.snapshot).find(
      (word) => word.column <= column && column < word.column + word.columns,
    )?.token;
    return { card, row, token };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #hover(x, y) {
    const { card, row, token, edge } = this.#pick(x, y);
    const isLink =
      edge || row?.id === FOLDED || token?.kind === "variable" || token?.kind === "label";
    this.canvas.style.cursor = isLink ? "pointer" : card ? "default" : "grab";
    this.canvas.title = edge
      ? `${edge.from.block.name} → ${edge.to.block.name}`
      : (row?.line.text ?? card?.block.name ?? "");
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #click(x, y) {
    const { viewer } = this;
    const { card, row, token, edge } = this.#pick(x, y);
    if (edge) viewer.visit((edge.to.block === viewer.marks.selected ? edge.from : edge.to).block);
    else if (card && row?.id === FOLDED) viewer.unfold(card.block);
    else if (token?.kind === "variable") viewer.select({ variable: token.key, inst: row?.id });
    else if (token?.kind === "label") viewer.visitBlock(token.key);
    else if (card)
      viewer.select({ block: card.block.id, inst: row?.id, variable: viewer.state.variable });
    else viewer.select({});
  }
}
