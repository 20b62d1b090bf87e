import { chromosomeIndex } from '../variant/chromosomes.ts';
import type { Column } from '../variant/columns.ts';
import type { Value } from '../variant/fields.ts';
import type { VariantRecord } from './codec.ts';

export interface SortKey {
  readonly column: Column;
  readonly isDescending: boolean;
}

/** A record's key and then its sort values: all that is kept of it while sorting. */
export type Rank = [key: string, ...values: (Value | undefined)[]];

/** These sort in list order, not as text. */
const LIST_ORDER_READERS: Record<string, (record: VariantRecord) => Value> = {
  variant_vcf: ({ key }) => key,
  chromosome: ({ variant }) => chromosomeIndex(variant.chromosome),
};

export function sortValueReader(column: Column): (record: VariantRecord) => Value | undefined {
  return LIST_ORDER_READERS[column.name] ?? column.read;
}

/** Missing values come last in both directions, and ties are in list order, so no two variants ever rank alike. */
export class Ordering {
  readonly #readers: readonly ((record: VariantRecord) => Value | undefined)[];
  readonly #signs: readonly number[];

  constructor(keys: readonly SortKey[]) {
    this.#readers = keys.map(({ column }) => sortValueReader(column));
    this.#signs = keys.map(({ isDescending }) => (isDescending ? -1 : 1));
  }

  rankOf(record: VariantRecord): Rank {
    // Made at its final length: an array that has grown reserves room for 16 more.
    const rank = new Array(this.#readers.length + 1) as Rank;
    rank[0] = record.key;
    for (const [index, read] of this.#readers.entries()) rank[index + 1] = read(record);
    return rank;
  }

  readonly compare = (a: Rank, b: Rank): number => {
    for (let index = 1; index < a.length; index++) {
      const [x, y] = [a[index], b[index]];
      if (x === y) continue;
      if (x === undefined || y === undefined) return x === undefined ? 1 : -1;
      return (x < y ? -1 : 1) * (this.#signs[index - 1] as number);
    }
    return a[0] < b[0] ? -1 : a[0] > b[0] ? 1 : 0;
  };
}

/** Keeps the first `size` of the ranks that it is offered. */
export class Leaders {
  readonly #ordering: Ordering;
  readonly #size: number;
  readonly #ranks: Rank[] = [];
  #last: Rank | undefined;

  constructor(ordering: Ordering, size: number) {
    this.#ordering = ordering;
    this.#size = size;
  }

  offer(rank: Rank): void {
    if (this.#last && this.#ordering.compare(rank, this.#last) > 0) return;
    if (this.#ranks.push(rank) > this.#size * 2) this.#last = this.inOrder().at(-1);
  }

  inOrder(): Rank[] {
    this.#ranks.sort(this.#ordering.compare);
    this.#ranks.length = Math.min(this.#ranks.length, this.#size);
    return this.#ranks;
  }
}
