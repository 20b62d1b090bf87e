import DataLoader from 'dataloader';
import type { Collections } from '../collections.ts';
import { coordinateOfKey, type Span } from '../keys.ts';
import { indexedQuery } from '../scope.ts';
import type { CountDocument } from './node.ts';
import type { CountedRow } from './tally.ts';

const ROWS_PER_REPLY = 50_000;

/** Fetches what counting is done from: stored nodes, and rows straight from an index. */
export class CountSource {
  readonly #collections: Collections;
  readonly #nodes: DataLoader<string, CountDocument | undefined>;

  constructor(collections: Collections) {
    this.#collections = collections;
    this.#nodes = new DataLoader((ids) => this.#findNodes(ids), { cache: false, maxBatchSize: 2_000 });
  }

  /** Calls made in the same tick share one command. */
  node(id: string): Promise<CountDocument | undefined> {
    return this.#nodes.load(id);
  }

  /** In no particular order. */
  async rows(gene: string | undefined, { from, to }: Span): Promise<CountedRow[]> {
    if (from > to) return [];
    const { filter, hint } = indexedQuery({ gene, from, to });
    const options = { hint, projection: { _id: 1, k: 1, f: 1 }, batchSize: ROWS_PER_REPLY };
    const documents = await this.#collections.variants.find(filter, options).toArray();
    return documents.map(({ _id, k, f }) => ({ coordinate: coordinateOfKey(_id), kind: k, flags: f }));
  }

  async #findNodes(ids: readonly string[]): Promise<(CountDocument | undefined)[]> {
    const distinct = [...new Set(ids)];
    const found = await this.#collections.counts
      .find({ _id: { $in: distinct } }, { batchSize: distinct.length + 1 })
      .toArray();
    const byId = new Map(found.map((document) => [document._id, document]));
    return ids.map((id) => byId.get(id));
  }
}
