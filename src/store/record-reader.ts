import { type Db, type Document, MongoServerSelectionError } from 'mongodb';
import type { VariantRecord } from './codec.ts';
import { VARIANT_INDEX } from './collections.ts';
import { isUnavailable } from './failures.ts';
import { decodeReply, type Reply } from './raw-records.ts';
import type { ScopeQuery } from './scope.ts';
import type { Selection } from './selection.ts';

export interface ReadOptions {
  readonly skip?: number;
  readonly limit: number;
  /** Aborting closes the pooled connection, so only scans are given a signal. */
  readonly signal?: AbortSignal | undefined;
}

/** No single command of a request may run longer. */
export const QUERY_TIME_LIMIT_MS = 20_000;
const COLLECTION = 'variants';
const IN_KEY_ORDER = { _id: 1 };

/**
 * Reads variants without server-side cursors: a further command continues after the last key. A slow download then
 * holds nothing in MongoDB, and survives the election of another primary.
 */
export class RecordReader {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  /** Up to `limit` records, in key order. */
  async read(
    query: ScopeQuery,
    { projection }: Pick<Selection, 'projection'>,
    { skip = 0, limit, signal }: ReadOptions,
  ): Promise<VariantRecord[]> {
    const { filter, hint } = query;
    const command = {
      find: COLLECTION,
      filter,
      hint,
      projection,
      sort: IN_KEY_ORDER,
      skip,
      limit,
      batchSize: limit + 1,
      maxTimeMS: QUERY_TIME_LIMIT_MS,
    };
    const { records, cursorId } = await this.#run(command, signal);
    if (cursorId === 0n) return records;
    // The reply reached MongoDB's 16 MB. If the cursor cannot be closed, it times out.
    this.#db.command({ killCursors: COLLECTION, cursors: [cursorId] }).catch(() => undefined);
    const last = records.at(-1);
    if (!last || records.length === limit) return records;
    const rest = await this.read(
      continuing(query, last.key),
      { projection },
      { limit: limit - records.length, signal },
    );
    return [...records, ...rest];
  }

  /** Every record of a query, in key order. MongoDB reads the next batch while the caller works on this one. */
  async *scan(
    query: ScopeQuery,
    selection: Pick<Selection, 'projection'>,
    limit: number,
    signal?: AbortSignal,
  ): AsyncGenerator<VariantRecord[]> {
    for (
      let pending: Promise<VariantRecord[]> | undefined = this.read(query, selection, { limit, signal });
      pending;
    ) {
      const records: VariantRecord[] = await pending;
      const last = records[limit - 1];
      pending = last && this.read(continuing(query, last.key), selection, { limit, signal });
      pending?.catch(() => undefined);
      yield records;
    }
  }

  async byKeys(
    keys: readonly string[],
    selection: Selection,
    signal?: AbortSignal,
  ): Promise<Map<string, VariantRecord>> {
    const query = { filter: { _id: { $in: [...keys] } }, hint: VARIANT_INDEX.byKey.name };
    const records = keys.length > 0 ? await this.read(query, selection, { limit: keys.length, signal }) : [];
    return new Map(records.map((record) => [record.key, record]));
  }

  async #run(command: Document, signal: AbortSignal | undefined, mayRetry = true): Promise<Reply> {
    try {
      const { cursor } = await this.#db.command(command, {
        raw: true,
        signal,
        readPreference: this.#db.readPreference,
      });
      return decodeReply(cursor as Buffer);
    } catch (error) {
      // The driver retries its own finds once, but not commands.
      if (!mayRetry || !isUnavailable(error) || error instanceof MongoServerSelectionError) throw error;
      return this.#run(command, signal, false);
    }
  }
}

export function continuing({ filter, hint }: ScopeQuery, lastKey: string): ScopeQuery {
  return { filter: { ...filter, _id: { ...(filter._id as object), $gt: lastKey } }, hint };
}
