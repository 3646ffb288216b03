// The style sheet's colours and font, for the canvas.
import { CHARACTER } from "#web/scene.js";

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export class Theme {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @param {string} choice light, dark, or empty for the system's */
  constructor(choice) {
    this.name = choice || (prefersDark.matches ? "dark" : "light");
    document.documentElement.dataset.theme = this.name;
    this.family = this.colour("mono");
    // The layout counted characters, so whatever font there is must be scaled to that width.
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    if (context) context.font = `12px ${this.family}`;
    this.scale = CHARACTER / (context?.measureText("0").width || CHARACTER);
  }

  /** @param {string} name */
  colour(name) {
    let value = this.#values.get(name);
    if (value === undefined) {
      value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
      this.#values.set(name, value);
    }
    return value;
  }

  /** @param {number} size */
  font(size, weight = "normal") {
    return `${weight} ${size * this.scale}px ${this.family}`;
  }
}
