const TWO_TO_32 = 2 ** 32;

/** Mixes two 32-bit integers into an unsigned one. */
export function hash(seed: number, value: number): number {
  let mixed = Math.imul(seed, 0x9e3779b1) ^ Math.imul(value, 0x85ebca77);
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x7feb352d);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

export function hashText(text: string): number {
  return [...text].reduce((seed, character) => hash(seed, character.charCodeAt(0)), 1);
}

/** Uniform, and never 0 or 1, so that its logarithm is finite. */
export function uniformAt(seed: number, value: number): number {
  return (hash(seed, value) + 0.5) / TWO_TO_32;
}

export type Weighted<T> = readonly (readonly [choice: T, weight: number])[];

/** A repeatable stream of draws. */
export class Random {
  readonly #seed: number;
  #draws = 0;

  constructor(seed: number) {
    this.#seed = seed;
  }

  uniform(): number {
    return uniformAt(this.#seed, this.#draws++);
  }

  chance(probability: number): boolean {
    return this.uniform() < probability;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.uniform();
  }

  /** Every order of magnitude is as likely as the next. */
  logBetween(low: number, high: number): number {
    return low * (high / low) ** this.uniform();
  }

  /** Both ends included. */
  integer(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  pick<T>(choices: ArrayLike<T>): T {
    return choices[this.integer(0, choices.length - 1)] as T;
  }

  weighted<T>(choices: Weighted<T>): T {
    let rest = this.uniform() * choices.reduce((total, [, weight]) => total + weight, 0);
    for (const [choice, weight] of choices) {
      rest -= weight;
      if (rest < 0) return choice;
    }
    throw new RangeError('no choice has any weight');
  }
}
