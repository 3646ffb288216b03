// Reads the numbers that src/report/viewer/packed.h writes.

const FIRST_CHARACTER = 40;
const SKIPPED = [60, 92]; // "<" and the backslash
const LAST_DIGITS = 53; // digits below this end a number
const MORE_DIGITS = 32;

export class Packed {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.at = 0;
  }

  get done() {
    return this.at >= this.text.length;
  }

  /** @returns {number} */
  number() {
    for (let number = 0, scale = 1; ; scale *= MORE_DIGITS) {
      const code = this.text.charCodeAt(this.at++);
      const digit = code - FIRST_CHARACTER - Number(code > SKIPPED[0]) - Number(code > SKIPPED[1]);
      if (!(digit >= LAST_DIGITS)) return number + digit * scale;
      number += (digit - LAST_DIGITS) * scale;
    }
  }

  signed() {
    const number = this.number();
    return number % 2 ? -(number + 1) / 2 : number / 2;
  }

  /** An id, or -1 for none. */
  optional() {
    return this.number() - 1;
  }

  /**
   * A count, then that many items.
   * @template T
   * @param {(index: number) => T} read
   */
  list(read) {
    const items = [];
    for (let count = this.number(), index = 0; index < count; index++) items.push(read(index));
    return items;
  }
}

const [RAW_BYTE, SAME_DISTANCE] = [0, 1];

/**
 * Undoes src/report/viewer/repeats.c.
 * @param {string} text
 */
export function expandRepeats(text) {
  const packed = new Packed(text);
  const bytes = new Uint8Array(packed.number());
  for (let at = 0, distance = 0; ;) {
    for (const end = at + packed.number(); at < end; at++) bytes[at] = text.charCodeAt(packed.at++);
    if (packed.done) return new TextDecoder().decode(bytes);
    const code = packed.number();
    const length = packed.number();
    if (code > SAME_DISTANCE) distance = code - SAME_DISTANCE;
    if (code === RAW_BYTE) bytes[at++] = length;
    else for (const end = at + length; at < end; at++) bytes[at] = bytes[at - distance];
  }
}
