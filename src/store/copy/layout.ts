import { createHash } from 'node:crypto';
import type { Column, ColumnHead } from '../../fields/columns/column.ts';
import { EMPTY_STORE, everyColumn } from '../../fields/columns/columns.ts';
import { COORDINATE, COUNTED, GENE_KEYS, GENE_VIEWS, NEIGHBOUR_KEYS } from '../../fields/columns/row-columns.ts';
import { firstWhere } from '../../variant/binary-search.ts';
import type { Meta } from '../meta.ts';

/** A store with fewer variants has no copy, and is read from its documents. */
export const FEWEST_COPIED = 1_000;
export const ROWS_PER_CHUNK = 4_096;
/** With more, a chunk is built again. A few thousand variants scattered over a huge store then rebuild nothing. */
export const MOST_STALE = 64;

/** Every column of a store. An extra is copied as text, since it is a number only for as long as all its values are. */
export function copiedColumns({ extras, imports, assembly }: Meta): Column[] {
  const context = {
    assembly,
    extras: extras.map((extra) => ({ ...extra, type: 'text' as const })),
    // A source that has given only filters so far may give counts later, for other variants.
    imports: imports.map((entry) => (entry.blocks.includes('cohort') ? { ...entry, largestAlleleNumber: 0 } : entry)),
  };
  return [COORDINATE, COUNTED, GENE_KEYS, NEIGHBOUR_KEYS, GENE_VIEWS, ...everyColumn(context)];
}

/** Raise this when a column's bytes, or the way that a column is worked out from a record, change. */
const ENCODING = 4;

/** A chunk of another layout counts as absent, so the copy needs no migration. */
export const LAYOUT = createHash('sha256')
  .update(`${ENCODING} ${everyColumn(EMPTY_STORE).map(({ key }) => key)}`)
  .digest('hex')
  .slice(0, 8);

/** Stands for every variant from one coordinate to another, but for those at its stale coordinates. */
export interface ChunkHeader {
  /** Its last coordinate. */
  readonly _id: number;
  readonly from: number;
  readonly rows: number;
  readonly layout: string;
  /** New with each build, so that a reader never joins the columns of two. */
  readonly stamp: string;
  /** The keys of the columns in which any row has a value, each between two bars. */
  readonly columns: string;
  /** Where variants have been written since, in order. */
  stale?: number[];
}

export const holdsColumn = ({ columns }: ChunkHeader, { key }: ColumnHead): boolean => columns.includes(`|${key}|`);

export interface ColumnDocument {
  _id: string;
  /** Its header's id. */
  chunk: number;
  bytes: Buffer;
}

/** In the index, a column's chunks lie side by side. */
export function columnId(key: string, { _id, stamp }: Pick<ChunkHeader, '_id' | 'stamp'>): string {
  return `${key}|${String(_id).padStart(11, '0')} ${stamp}`;
}

/** The index of the first of these sorted headers that ends at a coordinate or after it. */
export function firstReaching(headers: readonly ChunkHeader[], coordinate: number): number {
  return firstWhere(headers.length, (at) => (headers[at] as ChunkHeader)._id >= coordinate);
}

/** The one of these sorted headers that holds a coordinate. */
export function headerAt(headers: readonly ChunkHeader[], coordinate: number): ChunkHeader | undefined {
  const header = headers[firstReaching(headers, coordinate)];
  return header && header.from <= coordinate ? header : undefined;
}
