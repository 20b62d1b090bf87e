import { LRUCache } from 'lru-cache';
import { prefetch } from '../../concurrency/prefetch.ts';
import type { Column } from '../../fields/columns/column.ts';
import { type ColumnBatch, storedColumns } from '../../fields/columns/column-batch.ts';
import { ALT_COLUMN, COORDINATE, REF_COLUMN, VARIANT_COLUMNS } from '../../fields/columns/row-columns.ts';
import { valueAt } from '../../fields/columns/vector.ts';
import { inGroups } from '../../in-groups.ts';
import { firstWhere } from '../../variant/binary-search.ts';
import { coordinatesOf, type Span } from '../../variant/coordinates.ts';
import type { Variant } from '../../variant/variant.ts';
import { HeaderWindows } from '../copy/header-windows.ts';
import { type ChunkHeader, firstReaching } from '../copy/layout.ts';
import { Chunk } from '../copy/reader.ts';
import { keyOf } from '../documents/keys.ts';
import { Selection } from '../documents/selection.ts';
import type { Readers } from '../queries/scan.ts';
import type { Found } from './answers.ts';

/** A chunk's coordinates are read for this many variants in its span. */
const FEWEST_FOR_COORDINATES = 16;
/** Where MongoDB has to unpack a page for each document, one document costs as much as this many of a chunk's columns. */
const COLUMNS_PER_DOCUMENT = 4;
/** For this many variants, it pays to decode a chunk whole. */
const CROWD = 200;
const CHUNKS_KEPT = 16;
const NO_GROUP = -1;
/** So many columns of chunks make a reply of a few megabytes. */
const COLUMNS_PER_READ = 400;
/** MongoDB then has work while a step is predicted. */
const READS_AHEAD = 2;

/** A chunk, and the reads of it that have begun. Calls of `find` that overlap share them. */
interface KeptChunk {
  readonly chunk: Chunk;
  coordinates?: Promise<void>;
  rows?: Promise<void>;
  /** Whether other calls may use it. */
  isShared?: true;
}

/** The variants that lie in one chunk's span. */
interface Group {
  readonly kept: KeptChunk;
  size: number;
  /** The chunk's own, once they have been read. */
  coordinates: Float64Array | undefined;
  /** The indexes of those at whose coordinate the chunk has a row, and the first such row of each. */
  readonly indexes: number[];
  readonly firstRows: number[];
}

/** A chunk that has a row at the coordinates of many variants. */
export interface CrowdedChunk extends Pick<Group, 'indexes' | 'firstRows'> {
  readonly batch: ColumnBatch;
}

export interface Survey {
  /** It has 1 for each coordinate at which surely nothing is stored. */
  readonly isVacant: Uint8Array;
  readonly vacancies: number;
  readonly crowded: readonly CrowdedChunk[];
}

function firstRowAt(coordinates: Float64Array, coordinate: number): number {
  return firstWhere(coordinates.length, (row) => (coordinates[row] as number) >= coordinate);
}

/** Tells each group which of its variants have a row, marks the others as vacant, and counts those. */
function findRows(
  coordinates: Float64Array,
  groups: readonly Group[],
  groupAt: Int32Array,
  isVacant: Uint8Array,
): number {
  let vacancies = 0;
  let row = 0;
  let last = -1;
  for (let index = 0; index < coordinates.length; index++) {
    const group = groupAt[index] === NO_GROUP ? undefined : groups[groupAt[index] as number];
    const stored = group?.coordinates;
    if (!stored) continue;
    const coordinate = coordinates[index] as number;
    // In a sorted file, walking on from the last row costs less than a search.
    if (last < 0 || groupAt[last] !== groupAt[index] || coordinate < (coordinates[last] as number))
      row = firstRowAt(stored, coordinate);
    else while (row < stored.length && (stored[row] as number) < coordinate) row++;
    last = index;
    if (row < stored.length && stored[row] === coordinate) {
      group.indexes.push(index);
      group.firstRows.push(row);
    } else {
      isVacant[index] = 1;
      vacancies++;
    }
  }
  return vacancies;
}

const spans = ({ from, _id: to }: ChunkHeader, coordinate: number): boolean => coordinate >= from && coordinate <= to;

function hullOf(coordinates: Float64Array): Span {
  let from = Number.POSITIVE_INFINITY;
  let to = 0;
  for (let at = 0; at < coordinates.length; at++) {
    const coordinate = coordinates[at] as number;
    if (coordinate < from) from = coordinate;
    if (coordinate > to) to = coordinate;
  }
  return { from, to };
}

/** Every row at the coordinate of one of these, in order. */
function rowsLike(coordinates: Float64Array, firstRows: readonly number[]): Uint16Array {
  const rows: number[] = [];
  for (const first of Uint16Array.from(firstRows).sort()) {
    if (first <= (rows.at(-1) ?? -1)) continue;
    for (let row = first; row < coordinates.length && coordinates[row] === coordinates[first]; row++) rows.push(row);
  }
  return Uint16Array.from(rows);
}

/**
 * Finds many variants at once. The coordinates of the column copy show which of them are not stored, and those cost no
 * lookup. The others are taken from their chunk where it holds many of them, and else from their documents.
 */
export class BulkFinder {
  readonly selection: Selection;
  /** What its batches hold. */
  readonly columns: readonly Column[];
  readonly #chunkColumns: readonly Column[];
  readonly #readers: Readers;
  readonly #headers: HeaderWindows;
  readonly #chunks = new LRUCache<string, KeptChunk>({ max: CHUNKS_KEPT });

  constructor(readers: Readers, columns: readonly Column[]) {
    this.#readers = readers;
    this.#headers = new HeaderWindows(readers.copy);
    this.columns = storedColumns(columns);
    this.#chunkColumns = storedColumns([...VARIANT_COLUMNS, ...columns]);
    this.selection = Selection.of(columns);
  }

  /** Each variant is looked for as it is spelled. */
  async find(variants: readonly Variant[]): Promise<(Found | undefined)[]> {
    const found = new Array<Found | undefined>(variants.length).fill(undefined);
    const coordinates = coordinatesOf(variants);
    const { isVacant: isSettled, placed } = await this.#place(coordinates, FEWEST_FOR_COORDINATES);
    const columns = this.#chunkColumns;
    await this.#read(placed, 'rows', columns.length / COLUMNS_PER_DOCUMENT, columns, ({ kept, indexes, firstRows }) => {
      const rows = rowsLike(kept.chunk.batch.numbers(COORDINATE), firstRows);
      const batch = kept.chunk.pick(rows).only(columns);
      const stored = batch.numbers(COORDINATE);
      const refs = batch.texts(REF_COLUMN);
      const alts = batch.texts(ALT_COLUMN);
      for (const index of indexes) {
        const coordinate = coordinates[index] as number;
        const { ref, alt } = variants[index] as Variant;
        isSettled[index] = 1;
        for (let row = firstRowAt(stored, coordinate); stored[row] === coordinate && !found[index]; row++)
          if (valueAt(alts, row) === alt && valueAt(refs, row) === ref) found[index] = { batch, row };
      }
    });

    const keys = new Map<number, string>();
    for (let index = 0; index < variants.length; index++)
      if (!isSettled[index]) keys.set(index, keyOf(variants[index] as Variant));
    const byKey = await this.#readers.records.byKeys([...keys.values()], this.selection);
    for (const [index, key] of keys) found[index] = byKey.get(key);
    return found;
  }

  /** Tells where variants may be stored. Without `wantsVacancies`, it looks only at the chunks that could be crowded. */
  async survey(coordinates: Float64Array, wantsVacancies: boolean): Promise<Survey> {
    const { isVacant, vacancies, placed } = await this.#place(
      coordinates,
      wantsVacancies ? FEWEST_FOR_COORDINATES : CROWD,
    );
    const crowded: CrowdedChunk[] = [];
    const many = placed.filter(({ indexes }) => indexes.length >= CROWD);
    await this.#read(many, 'rows', CROWD, this.#chunkColumns, ({ kept, indexes, firstRows }) => {
      crowded.push({ batch: kept.chunk.batch.only(this.#chunkColumns), indexes, firstRows });
    });
    return { isVacant, vacancies, crowded };
  }

  /** Reads the coordinates of the chunks that have at least so many of these in their spans. */
  async #place(coordinates: Float64Array, fewest: number): Promise<Omit<Survey, 'crowded'> & { placed: Group[] }> {
    const { groups, groupAt } = this.#groupsOf(coordinates, await this.#headersOver(coordinates));
    const placed: Group[] = [];
    await this.#read(
      groups.filter(({ size }) => size > 0),
      'coordinates',
      fewest,
      [COORDINATE],
      (group) => {
        group.coordinates = group.kept.chunk.batch.numbers(COORDINATE);
        placed.push(group);
      },
    );
    const isVacant = new Uint8Array(coordinates.length);
    return { isVacant, vacancies: findRows(coordinates, groups, groupAt, isVacant), placed };
  }

  /** A variant at a stale coordinate is in no group, since only its document is sure. */
  #groupsOf(coordinates: Float64Array, headers: readonly ChunkHeader[]): { groups: Group[]; groupAt: Int32Array } {
    const groups = headers.map((header): Group => {
      const kept = this.#chunks.get(header.stamp) ?? { chunk: new Chunk(header) };
      return { kept, size: 0, coordinates: undefined, indexes: [], firstRows: [] };
    });
    const groupAt = new Int32Array(coordinates.length).fill(NO_GROUP);
    for (let index = 0, at = 0; index < coordinates.length && headers.length > 0; index++) {
      const coordinate = coordinates[index] as number;
      if (!spans(headers[at] as ChunkHeader, coordinate))
        at = Math.min(headers.length - 1, firstReaching(headers, coordinate));
      const header = headers[at] as ChunkHeader;
      if (!spans(header, coordinate) || header.stale?.includes(coordinate)) continue;
      groupAt[index] = at;
      (groups[at] as Group).size++;
    }
    return { groups, groupAt };
  }

  async #headersOver(coordinates: Float64Array): Promise<readonly ChunkHeader[]> {
    // With more chunks than this, the variants would crowd into none.
    const most = Math.floor(coordinates.length / FEWEST_FOR_COORDINATES);
    return most > 0 ? this.#headers.over(hullOf(coordinates), most) : [];
  }

  /** Reads a part of the chunks that have enough variants, some at a time, and gives `use` each group whose chunk has it. */
  async #read(
    groups: readonly Group[],
    part: 'coordinates' | 'rows',
    fewest: number,
    columns: readonly Column[],
    use: (group: Group) => void,
  ): Promise<void> {
    const fetch = async (some: readonly Group[]): Promise<Group[]> => {
      const unread = some.filter(
        ({ kept, size, indexes }) => !kept[part] && (part === 'rows' ? indexes.length : size) >= fewest,
      );
      const reading = this.#readers.copy.fetch(
        unread.map(({ kept }) => kept.chunk),
        columns,
      );
      for (const { kept } of unread) {
        kept[part] = reading;
        // Keeping some of an exome's chunks would keep their whole reply until a full collection of garbage.
        if (groups.length > CHUNKS_KEPT) continue;
        kept.isShared = true;
        this.#chunks.set(kept.chunk.header.stamp, kept);
      }
      const read = some.filter(({ kept }) => kept[part]);
      await Promise.all(read.map(({ kept }) => kept[part]));
      return read;
    };
    for await (const read of prefetch(
      inGroups(groups, Math.ceil(COLUMNS_PER_READ / columns.length)),
      fetch,
      READS_AHEAD,
    )) {
      for (const group of read) {
        const { chunk, isShared } = group.kept;
        if (!chunk.isGone) use(group);
        if (part === 'rows' && !isShared) chunk.fetched.clear();
      }
    }
  }
}
