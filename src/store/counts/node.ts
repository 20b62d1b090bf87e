import { CHROMOSOME_SPAN, type Span } from '../../variant/coordinates.ts';
import { addRow, addTally, type CountedRow, emptyTally, TALLY_WIDTH, type Tally } from './tally.ts';

// Counts form one tree for the whole store and one for each gene. A node cuts its stretch into FANOUT equal bins: the
// root into chromosomes, then 16 Mb, 262 kb, 4 kb, 64 bases and single bases. A bin has a node of its own only while
// it holds more than LEAF_ROWS variants, so sparse data costs few nodes and dense data needs only short scans.
export const FANOUT = 64;
export const LEAF_ROWS = 512;

/** `from` and `to` are the coordinates of its first and last variant. */
export interface Bin extends Span {
  readonly hasNode: boolean;
  readonly tally: Tally;
}

/** Where a node lies: its first coordinate, and the width of each of its bins. */
export interface Place {
  readonly start: number;
  readonly binWidth: number;
}

/** By index; an empty bin is `undefined`. */
export type Bins = (Bin | undefined)[];

export interface CountDocument {
  _id: string;
  bins?: Buffer;
  /** The summary keys in each tally of `bins`. */
  width?: number;
  /** The gene's own spelling, on its root. */
  name?: string;
  /** On a root while a write is under way or was interrupted: the coordinates whose bins cannot be trusted. */
  dirty?: Buffer;
  isDirty?: true;
}

export const ROOT: Place = { start: 0, binWidth: CHROMOSOME_SPAN };
export const GENE_ROOT_PREFIX = 'g:';

export function nodeId(gene: string | undefined, { start, binWidth }: Place): string {
  if (binWidth === ROOT.binWidth) return gene === undefined ? 'all' : GENE_ROOT_PREFIX + gene;
  return `n:${gene ?? ''}:${Math.log2(binWidth)}:${start / (binWidth * FANOUT)}`;
}

export function geneOfRoot(id: string): string | undefined {
  return id.startsWith(GENE_ROOT_PREFIX) ? id.slice(GENE_ROOT_PREFIX.length) : undefined;
}

export function binIndex(place: Place, coordinate: number): number {
  return Math.floor((coordinate - place.start) / place.binWidth);
}

export function binSpan(place: Place, index: number): Span {
  const from = place.start + index * place.binWidth;
  return { from, to: from + place.binWidth - 1 };
}

export function placeOfBin(place: Place, index: number): Place {
  return { start: place.start + index * place.binWidth, binWidth: place.binWidth / FANOUT };
}

export function groupByBin<Item>(place: Place, items: Iterable<Item>, at: (item: Item) => number): Map<number, Item[]> {
  const groups = new Map<number, Item[]>();
  for (const item of items) {
    const index = binIndex(place, at(item));
    const group = groups.get(index);
    if (group) group.push(item);
    else groups.set(index, [item]);
  }
  return groups;
}

export function leafOf(rows: readonly CountedRow[]): Bin | undefined {
  if (rows.length === 0) return undefined;
  const tally = emptyTally();
  let from = Number.POSITIVE_INFINITY;
  let to = 0;
  for (const row of rows) {
    addRow(tally, row);
    from = Math.min(from, row.coordinate);
    to = Math.max(to, row.coordinate);
  }
  return { from, to, hasNode: false, tally };
}

/** The bin that a node's bins add up to. */
export function sumOfBins(bins: Bins): Bin | undefined {
  const filled = bins.filter((bin) => bin !== undefined);
  const first = filled[0];
  const last = filled.at(-1);
  if (!first || !last) return undefined;
  const tally = emptyTally();
  for (const bin of filled) addTally(tally, bin.tally);
  return { from: first.from, to: last.to, hasNode: true, tally };
}

/** Each filled bin as base-128 varints: index × 2 + hasNode, from, to − from, and the tally. */
export function encodeBins(bins: Bins): Required<Pick<CountDocument, 'bins' | 'width'>> {
  const bytes: number[] = [];
  const write = (value: number): void => {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) bytes.push(128 + (rest % 128));
    bytes.push(rest);
  };
  bins.forEach((bin, index) => {
    if (!bin) return;
    write(index * 2 + Number(bin.hasNode));
    write(bin.from);
    write(bin.to - bin.from);
    for (const count of bin.tally) write(count);
  });
  return { bins: Buffer.from(bytes), width: TALLY_WIDTH };
}

/** A key that is newer than the node counts nothing, as the flags of the variants below it do. */
export function decodeBins(document: CountDocument | undefined): Bins {
  const { bins: bytes, width = TALLY_WIDTH } = document ?? {};
  const bins: Bins = [];
  if (!bytes) return bins;
  let at = 0;
  const read = (): number => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = bytes[at++] ?? 0;
      if (byte < 128) return value + byte * scale;
      value += (byte - 128) * scale;
    }
  };
  while (at < bytes.length) {
    const head = read();
    const from = read();
    const to = from + read();
    const tally = emptyTally();
    for (let start = 0; start < tally.length; start += TALLY_WIDTH)
      for (let key = 0; key < width; key++) tally[start + key] = read();
    bins[head >> 1] = { from, to, hasNode: (head & 1) === 1, tally };
  }
  return bins;
}

export function encodeCoordinates(coordinates: Iterable<number>): Buffer {
  const distinct = [...new Set(coordinates)];
  const bytes = Buffer.alloc(distinct.length * 8);
  for (const [index, coordinate] of distinct.entries()) bytes.writeDoubleLE(coordinate, index * 8);
  return bytes;
}

export function decodeCoordinates(bytes: Buffer | undefined): number[] {
  return bytes ? Array.from({ length: bytes.length / 8 }, (_, index) => bytes.readDoubleLE(index * 8)) : [];
}
