import type { Summary } from '../variant/summary.ts';
import type { Kind, Variant } from '../variant/variant.ts';
import { decodeRecord, type VariantRecord } from './codec.ts';
import type { Collections } from './collections.ts';
import { summaryOfTally, totalOf } from './counts/tally.ts';
import { type CountTree, type Piece, tallyOf } from './counts/tree.ts';
import { keyOf, type Span } from './keys.ts';
import { listQuery, type Scope } from './scope.ts';
import type { Selection } from './selection.ts';

export interface PageRequest {
  readonly kind?: Kind | undefined;
  readonly offset: number;
  /** Continue after this variant. */
  readonly after?: Variant | undefined;
  readonly limit: number;
  readonly selection: Selection;
}

export interface Page {
  readonly records: VariantRecord[];
  readonly hasMore: boolean;
}

/** The variants of a gene or a region. It remembers the counts it has read, so it serves one request. */
export class VariantSet {
  readonly #variants: Collections['variants'];
  readonly #scope: Scope;
  readonly #openTree: () => Promise<CountTree>;
  #covered: Promise<{ tree: CountTree; pieces: Piece[] }> | undefined;

  constructor(collections: Collections, gene: string | undefined, span: Span, openTree: () => Promise<CountTree>) {
    this.#variants = collections.variants;
    this.#scope = { gene, from: span.from, to: span.to };
    this.#openTree = openTree;
  }

  async count(kind?: Kind): Promise<number> {
    return totalOf(tallyOf((await this.#cover()).pieces), kind);
  }

  async summary(kind?: Kind): Promise<Summary> {
    return summaryOfTally(tallyOf((await this.#cover()).pieces), kind);
  }

  async page({ kind, offset, after, limit, selection }: PageRequest): Promise<Page> {
    const start = offset === 0 ? { from: this.#scope.from, skip: 0 } : await this.#seek(kind, offset);
    if (!start || start.from > this.#scope.to) return { records: [], hasMore: false };
    const scope = { ...this.#scope, from: start.from, kind };
    const { filter, hint } = listQuery(scope, after && keyOf(after));
    const documents = await this.#variants
      .find(filter, { hint, projection: selection.projection, batchSize: limit + 2 })
      .sort({ _id: 1 })
      .skip(start.skip)
      .limit(limit + 1)
      .toArray();
    return { records: documents.slice(0, limit).map(decodeRecord), hasMore: documents.length > limit };
  }

  async #seek(kind: Kind | undefined, offset: number): ReturnType<CountTree['seek']> {
    const { tree, pieces } = await this.#cover();
    return tree.seek(pieces, kind, offset);
  }

  #cover(): Promise<{ tree: CountTree; pieces: Piece[] }> {
    this.#covered ??= this.#openTree().then(async (tree) => ({ tree, pieces: await tree.cover(this.#scope) }));
    return this.#covered;
  }
}
