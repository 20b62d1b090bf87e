// An import of a score track gathers rows in batches of bounded size, and writes one chunk for each bin of 2,048
// positions that a batch reaches. A chunk has a compressed binary for each column: scaled integers where they are
// exact, and doubles otherwise. Chunks never change, and count only once their import has finished. A lookup reads all
// those of its bin and picks the most damaging value, so a file may be in any order, though a shuffled one takes more
// disk and time. Indels are kept where the file has them and aligned at lookup, up to 1,000 bases, so the reference
// may come later. A chunk's `_id` holds a digest of its content: a rerun reads the file again, and writes only the
// chunks that are missing.

import { createHash } from 'node:crypto';
import { constants, deflateSync, inflateSync } from 'node:zlib';
import type { Chromosome } from '../../variant/chromosomes.ts';
import { spanOfRegion } from '../../variant/coordinates.ts';
import { keyRange } from '../documents/keys.ts';
import { decodeNumbers, encodeVector } from '../vector-codec.ts';

/** Small, because a batch of lookups reads one bin for each of its scattered variants. */
export const BIN_LENGTH = 2_048;
/** The code of an SNV is 4 × REF + ALT, counting in this order. */
export const BASES = 'ACGT';
/** The code of any other change, whose alleles are spelled out. */
export const NOT_AN_SNV = 16;
const CODES = NOT_AN_SNV + 1;

export type Alleles = readonly [ref: string, alt: string];

/** Rows of one bin, sorted by site. A variant may have several. */
export interface ChunkRows {
  readonly sites: Uint16Array;
  /** Of the rows that are not SNVs, in their order. */
  readonly alleles: readonly Alleles[];
  readonly values: readonly Float64Array[];
}

export interface EncodedChunk {
  /** The lowest key of a variant in the bin, so that tracks shard as variants do. */
  readonly bin: string;
  readonly digest: string;
  readonly sites: Buffer;
  readonly alleles?: Buffer;
  readonly columns: readonly Buffer[];
}

/** It is never changed. A bin has one for each batch of a file that reached it. */
export interface ChunkDocument extends EncodedChunk {
  readonly _id: string;
  readonly track: number;
  readonly batch: number;
}

function compress(bytes: Buffer, strategy: number = constants.Z_DEFAULT_STRATEGY): Buffer {
  // The result is a view of the output buffer, which by default is far larger than most columns.
  return deflateSync(bytes, { strategy, level: 2, memLevel: 6, chunkSize: bytes.length + 128 });
}

export function binStart(position: number): number {
  return position - (position % BIN_LENGTH);
}

export function binOf(chromosome: Chromosome, position: number): string {
  const start = binStart(position);
  return keyRange(spanOfRegion({ chromosome, start, end: start })).$gte;
}

export function codeOf(ref: string, alt: string): number {
  const from = BASES.indexOf(ref);
  const to = BASES.indexOf(alt);
  return ref.length === 1 && alt.length === 1 && from >= 0 && to >= 0 ? 4 * from + to : NOT_AN_SNV;
}

/** A change's place in its bin. */
export function siteOf(position: number, code: number): number {
  return (position % BIN_LENGTH) * CODES + code;
}

export function isSnvSite(site: number): boolean {
  return site % CODES !== NOT_AN_SNV;
}

export function digestOf({ bin, sites, alleles, columns }: Omit<EncodedChunk, 'digest'>): string {
  const hash = createHash('sha256').update(bin);
  for (const bytes of [sites, alleles ?? '', ...columns]) hash.update(bytes);
  return hash.digest('base64url').slice(0, 16);
}

export function encodeChunk(bin: string, { sites, alleles, values }: ChunkRows): EncodedChunk {
  const steps = Buffer.alloc(2 * sites.length);
  for (let row = 0, last = 0; row < sites.length; last = sites[row++] as number) {
    const step = (sites[row] as number) - last;
    steps[row] = step;
    steps[sites.length + row] = step >> 8;
  }
  const chunk = {
    bin,
    sites: compress(steps),
    ...(alleles.length > 0 && { alleles: compress(Buffer.from(alleles.flat().join(' '))) }),
    columns: values.map((numbers) => compress(encodeVector(numbers), constants.Z_RLE)),
  };
  return { ...chunk, digest: digestOf(chunk) };
}

/** A row that is not an SNV. */
export interface SpelledRow {
  readonly row: number;
  /** From the start of the bin. */
  readonly offset: number;
  readonly ref: string;
  readonly alt: string;
}

const OBJECT_BYTES = 200;

/** A chunk that is ready for lookups. */
export class TrackChunk {
  readonly columns: readonly Float64Array[];
  readonly spelled: SpelledRow[] = [];
  /** Roughly what it takes in memory. */
  readonly byteLength: number;
  readonly #sites: Uint16Array;

  constructor({ sites, alleles, columns }: EncodedChunk) {
    const steps = inflateSync(sites);
    const count = steps.length / 2;
    const text = alleles ? inflateSync(alleles).toString() : '';
    const words = text.split(' ');
    this.#sites = new Uint16Array(count);
    for (let row = 0, site = 0; row < count; row++) {
      site += (steps[row] as number) + ((steps[count + row] as number) << 8);
      this.#sites[row] = site;
      if (!alleles || isSnvSite(site)) continue;
      const at = 2 * this.spelled.length;
      const ref = words[at] as string;
      const alt = words[at + 1] as string;
      this.spelled.push({ row, offset: Math.floor(site / CODES), ref, alt });
    }
    this.columns = columns.map((column) => decodeNumbers(inflateSync(column), count));
    this.byteLength = this.columns.reduce(
      (sum, { byteLength }) => sum + byteLength + OBJECT_BYTES,
      steps.length + text.length + OBJECT_BYTES * (this.spelled.length + 2),
    );
  }

  rowsAt(site: number): number[] {
    const sites = this.#sites;
    let low = 0;
    let high = sites.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sites[middle] as number) < site) low = middle + 1;
      else high = middle;
    }
    const rows: number[] = [];
    while (sites[low] === site) rows.push(low++);
    return rows;
  }
}
