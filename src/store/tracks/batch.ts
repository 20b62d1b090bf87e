import type { Chromosome } from '../../variant/chromosomes.ts';
import { type Alleles, binOf, binStart, type EncodedChunk, encodeChunk, isSnvSite, siteOf } from './chunk.ts';

// These bound the memory of an import, whatever the order of its file.
const MOST_ROWS = 2 ** 20;
const MOST_VALUES = 2 ** 21;
const MOST_BINS = 2 ** 13;
const MOST_ALLELE_BYTES = 2 ** 23;
const BYTES_PER_PAIR = 64;
/** Keeps a chunk within MongoDB's limit on a document. */
const VALUES_PER_CHUNK = 2 ** 19;
const SITES = 2 ** 16;

/** Collects rows in any order, and makes chunks of them. The same rows always give the same chunks. */
export class TrackBatch {
  /** A row's bin, site and index in one number, so that a plain sort orders the rows. */
  readonly #keys: Float64Array;
  readonly #values: Float64Array[];
  readonly #alleles = new Map<number, Alleles>();
  readonly #bins = new Map<string, number>();
  #count = 0;
  #alleleBytes = 0;
  #last: { chromosome: Chromosome; start: number; index: number } | undefined;

  constructor(columns: number, mostRows = MOST_ROWS) {
    const capacity = Math.min(mostRows, MOST_ROWS, Math.floor(MOST_VALUES / columns));
    this.#keys = new Float64Array(capacity);
    this.#values = Array.from({ length: columns }, () => new Float64Array(capacity));
  }

  get isEmpty(): boolean {
    return this.#count === 0;
  }

  get isFull(): boolean {
    return this.#count === this.#keys.length || this.#bins.size === MOST_BINS || this.#alleleBytes > MOST_ALLELE_BYTES;
  }

  /** Takes one row of `values`. */
  add(
    chromosome: Chromosome,
    position: number,
    code: number,
    alleles: Alleles | undefined,
    values: readonly Float64Array[],
    row: number,
  ): void {
    const start = binStart(position);
    if (this.#last?.start !== start || this.#last.chromosome !== chromosome) {
      const bin = binOf(chromosome, position);
      this.#last = { chromosome, start, index: this.#bins.get(bin) ?? this.#bins.size };
      this.#bins.set(bin, this.#last.index);
    }
    const at = this.#count++;
    this.#keys[at] = (this.#last.index * SITES + siteOf(position, code)) * MOST_ROWS + at;
    for (let column = 0; column < values.length; column++)
      (this.#values[column] as Float64Array)[at] = (values[column] as Float64Array)[row] as number;
    if (!alleles) return;
    const [ref, alt] = alleles;
    // A slice of a line would keep its whole part of the file alive.
    this.#alleles.set(at, [Buffer.from(ref).toString(), Buffer.from(alt).toString()]);
    this.#alleleBytes += ref.length + alt.length + BYTES_PER_PAIR;
  }

  /** Empties the batch. */
  take(): EncodedChunk[] {
    const keys = this.#keys.subarray(0, this.#count).sort();
    const chunkRows = Math.floor(VALUES_PER_CHUNK / this.#values.length);
    const chunks: EncodedChunk[] = [];
    let end = 0;
    for (const [bin, index] of this.#bins) {
      let start = end;
      while (end < keys.length && (keys[end] as number) < (index + 1) * SITES * MOST_ROWS) end++;
      for (; start < end; start += chunkRows)
        chunks.push(this.#encode(bin, keys.subarray(start, Math.min(end, start + chunkRows))));
    }
    this.#alleles.clear();
    this.#bins.clear();
    [this.#count, this.#alleleBytes, this.#last] = [0, 0, undefined];
    return chunks;
  }

  #areAlike(a: number, b: number): boolean {
    return this.#values.every((column) => Object.is(column[a], column[b]));
  }

  #encode(bin: string, keys: Float64Array): EncodedChunk {
    const sites = new Uint16Array(keys.length);
    const rows = new Int32Array(keys.length);
    const alleles: Alleles[] = [];
    let count = 0;
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at] as number;
      const place = Math.floor(key / MOST_ROWS);
      const row = key - place * MOST_ROWS;
      const site = place & (SITES - 1);
      if (!isSnvSite(site)) alleles.push(this.#alleles.get(row) as Alleles);
      // Files repeat a variant's scores for each transcript.
      else if (count > 0 && sites[count - 1] === site && this.#areAlike(row, rows[count - 1] as number)) continue;
      sites[count] = site;
      rows[count++] = row;
    }
    const values = this.#values.map((column) => {
      const picked = new Float64Array(count);
      for (let at = 0; at < count; at++) picked[at] = column[rows[at] as number] as number;
      return picked;
    });
    return encodeChunk(bin, { sites: sites.subarray(0, count), alleles, values });
  }
}
