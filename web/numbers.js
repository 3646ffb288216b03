// Reads the arrays that src/report/viewer/numbers.h writes, one number after another.

export class Numbers {
  /** @param {number[]} items */
  constructor(items) {
    this.items = items;
    this.at = 0;
  }

  get done() {
    return this.at >= this.items.length;
  }

  next() {
    return this.items[this.at++];
  }

  /**
   * A count, then that many items.
   * @template T
   * @param {(index: number) => T} read
   */
  list(read) {
    const items = [];
    for (let count = this.next(), index = 0; index < count; index++) items.push(read(index));
    return items;
  }
}
