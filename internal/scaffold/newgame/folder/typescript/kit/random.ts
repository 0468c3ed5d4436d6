// A seeded generator, which Math.random is not.

const low64 = (n: bigint): bigint => BigInt.asUintN(64, n);

/** O'Neill's PCG with 128 bits of state and the DXSM output function. */
export class Random {
  #state: bigint;

  constructor(seed: number) {
    this.#state = BigInt(seed) << 64n;
  }

  /** Gives a generator that goes on as this one would, and independently of it. */
  copy(): Random {
    const copy = new Random(0);
    copy.#state = this.#state;
    return copy;
  }

  #next(): bigint {
    const advanced = this.#state * 0x2360ed051fc65da44385df649fccf645n + 0x5851f42d4c957f2d14057b7ef767814fn;
    this.#state = BigInt.asUintN(128, advanced);
    let high = this.#state >> 64n;
    high = low64((high ^ (high >> 32n)) * 0xda942042e4dd58b5n);
    return low64((high ^ (high >> 48n)) * (this.#state | 1n));
  }

  /** Gives a number from 0 up to, but not including, 1. */
  random(): number {
    return Number(BigInt.asUintN(53, this.#next())) / 2 ** 53;
  }

  /** Gives a whole number from 0 up to, but not including, stop. */
  below(stop: number): number {
    if (!Number.isSafeInteger(stop) || stop < 1) {
      throw new RangeError(`there is nothing to draw from a range of ${stop}`);
    }
    const n = BigInt(stop);
    if ((n & (n - 1n)) === 0n) return Number(this.#next() & (n - 1n));
    // Lemire's method, which draws again where the product would favour some results.
    for (;;) {
      const product = this.#next() * n;
      if (low64(product) >= 2n ** 64n % n) return Number(product >> 64n);
    }
  }

  /** Gives a whole number from low to high, both included. */
  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  choice<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** Shuffles the items in place, and returns them. */
  shuffle<Item>(items: Item[]): Item[] {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      [items[i], items[j]] = [items[j], items[i]];
    }
    return items;
  }

  /** Gives count of the items, in a random order, and none twice. */
  sample<Item>(items: readonly Item[], count: number): Item[] {
    if (!(0 <= count && count <= items.length)) throw new RangeError(`cannot draw ${count} of ${items.length} items`);
    return this.shuffle([...items]).slice(0, count);
  }
}
