// Which part of the scene is on screen, and the gestures that change that.

/** @import { Box } from "#web/scene.js" */

const [LEAST_ZOOM, MOST_ZOOM] = [1e-5, 3];
const MARGIN = 24;
const DRAG_THRESHOLD = 4;
const WHEEL_LINE = 16;

export class Camera {
  x = 0; // the point of the scene at the middle of the screen
  y = 0;
  zoom = 1;
  width = 1; // of the screen
  height = 1;

  /** @returns {Box} */
  get visible() {
    const [width, height] = [this.width / this.zoom, this.height / this.zoom];
    return { x: this.x - width / 2, y: this.y - height / 2, width, height };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  toScene(x, y) {
    const { visible } = this;
    return { x: visible.x + x / this.zoom, y: visible.y + y / this.zoom };
  }

  /**
   * @param {number} dx in pixels of the screen
   * @param {number} dy
   */
  pan(dx, dy) {
    this.x += dx / this.zoom;
    this.y += dy / this.zoom;
  }

  /** @param {number} factor */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const fixed = this.toScene(x, y);
    this.zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, this.zoom * factor));
    const slid = this.toScene(x, y);
    this.x += fixed.x - slid.x;
    this.y += fixed.y - slid.y;
  }

  /** @param {Box} box */
  fit({ x, y, width, height }) {
    this.zoom = Math.min(1, this.width / width, this.height / height);
    this.x = x + width / 2;
    this.y = y + height / 2;
  }

  /**
   * Brings a box to the middle, or its top into view if it is too tall.
   * @param {Box} box
   */
  centre({ x, y, width, height }) {
    this.x = x + width / 2;
    this.y = y + Math.min(height / 2, (this.height / 2 - MARGIN) / this.zoom);
  }

  /** @param {Box} box */
  shows({ x, y, width, height }) {
    const { visible } = this;
    const across = x >= visible.x && x + width <= visible.x + visible.width;
    return across && y >= visible.y && y + height <= visible.y + visible.height;
  }

  /**
   * Keeps some of the scene on screen.
   * @param {Box} bounds
   */
  confine({ width, height }) {
    const slackX = Math.max(0, this.width / 2 - 2 * MARGIN) / this.zoom;
    const slackY = Math.max(0, this.height / 2 - 2 * MARGIN) / this.zoom;
    this.x = Math.min(width + slackX, Math.max(-slackX, this.x));
    this.y = Math.min(height + slackY, Math.max(-slackY, this.y));
  }
}

/**
 * @param {HTMLElement} surface
 * @param {Camera} camera
 * @param {Record<"click" | "hover", (x: number, y: number) => void> & {move: () => void}} on
 */
export function followGestures(surface, camera, on) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let isDragging = false;
  const apart = (/** @type {PointerEvent} */ a, /** @type {PointerEvent} */ b) =>
    Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  surface.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    isDragging = pointers.size > 1;
  });
  surface.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return on.hover(event.offsetX, event.offsetY);
    isDragging ||= apart(last, event) > DRAG_THRESHOLD;
    if (!isDragging) return;
    const other = [...pointers.values()].find((each) => each !== last);
    if (other)
      camera.zoomBy(apart(event, other) / apart(last, other), event.offsetX, event.offsetY);
    const share = pointers.size;
    camera.pan((last.clientX - event.clientX) / share, (last.clientY - event.clientY) / share);
    pointers.set(event.pointerId, event);
    on.move();
  });
  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && !isDragging) on.click(event.offsetX, event.offsetY);
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
    const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
    // A pinch comes as many small steps, and a wheel as a few large ones.
    const factor = Math.exp(-Math.max(-30, Math.min(30, dy)) / 100);
    if (event.ctrlKey || event.metaKey) camera.zoomBy(factor, event.offsetX, event.offsetY);
    else if (event.shiftKey) camera.pan(dx + dy, 0);
    else camera.pan(dx, dy);
    on.move();
  };
  surface.addEventListener("wheel", onWheel, { passive: false });
}
