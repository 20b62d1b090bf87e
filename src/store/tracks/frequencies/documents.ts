import { createHash } from 'node:crypto';
import type { Chromosome } from '../../../variant/chromosomes.ts';
import { coordinateOf, spanOfRegion } from '../../../variant/coordinates.ts';
import type { Region } from '../../../variant/region.ts';
import { keyRange } from '../../documents/keys.ts';
import { ChunkEncoder, type FrequencyRow } from './chunk.ts';

/** A lookup fetches a whole chunk for one row, and a chunk's own keys and header take some 400 bytes. */
const ROWS_PER_CHUNK = 256;
/** Keeps a chunk of very long alleles far below MongoDB's limit on a document. */
const BASES_PER_CHUNK = 2 ** 22;
/** Chunks begin wherever their rows do. For each stretch of this length, a directory lists those of one batch. */
export const DIRECTORY_LENGTH = 2 ** 20;
export const DIRECTORY_ENTRY_BYTES = 8;

/** A chunk with its first and last position, which lie in the stretch of one directory. */
export interface PlacedChunk extends Region {
  readonly bytes: Uint8Array;
}

/** A chunk, or a directory, which holds the first and last position of each of its chunks. */
export interface FrequencyPart {
  /** It starts with the lowest key of a variant at its first position, so that tracks shard as variants do. */
  readonly bin: string;
  readonly digest: string;
  /** Among the parts of its batch. */
  readonly order: number;
  readonly bytes: Buffer;
}

export interface FrequencyDocument extends FrequencyPart {
  readonly track: number;
  readonly batch: number;
}

export function chunkKey(chromosome: Chromosome, start: number): string {
  return keyRange(spanOfRegion({ chromosome, start, end: start })).$gte;
}

export const directoryStart = (position: number): number => position - (position % DIRECTORY_LENGTH);

export const directoryKey = (chromosome: Chromosome, position: number): string =>
  `${chunkKey(chromosome, directoryStart(position))}*`;

export function digestOfPart({ bin, order, bytes }: Omit<FrequencyPart, 'digest'>): string {
  return createHash('sha256').update(`${bin} ${order} `).update(bytes).digest('base64url').slice(0, 12);
}

/** The chunks of one batch, and their directories. */
export function partsOf(chunks: readonly PlacedChunk[]): FrequencyPart[] {
  const directories = new Map<string, Buffer[]>();
  const contents = chunks.map(({ chromosome, start, end, bytes }) => {
    const key = directoryKey(chromosome, start);
    const entry = Buffer.allocUnsafe(DIRECTORY_ENTRY_BYTES);
    entry.writeUInt32LE(end, entry.writeUInt32LE(start));
    if (!directories.has(key)) directories.set(key, []);
    directories.get(key)?.push(entry);
    return { bin: chunkKey(chromosome, start), bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) };
  });
  for (const [bin, entries] of directories) contents.push({ bin, bytes: Buffer.concat(entries) });
  return contents.map((content, order) => ({ ...content, order, digest: digestOfPart({ ...content, order }) }));
}

/** Sorts rows by position, keeping the order of those at one, and makes chunks of about equal size of them. */
export function chunksOf(
  rows: readonly FrequencyRow[],
  slots: readonly number[],
  encoder = new ChunkEncoder(),
): PlacedChunk[] {
  const stretches = new Map<number, FrequencyRow[]>();
  for (const row of rows) {
    const key = directoryStart(coordinateOf(row.variant));
    if (!stretches.has(key)) stretches.set(key, []);
    stretches.get(key)?.push(row);
  }
  const chunks: PlacedChunk[] = [];
  for (const sorted of stretches.values()) {
    sorted.sort((a, b) => a.variant.position - b.variant.position);
    const size = Math.ceil(sorted.length / Math.ceil(sorted.length / ROWS_PER_CHUNK));
    let first = 0;
    let bases = 0;
    for (let at = 1; at <= sorted.length; at++) {
      const { chromosome, position: end, ref, alt } = (sorted[at - 1] as FrequencyRow).variant;
      bases += ref.length + alt.length;
      if (at - first < size && bases < BASES_PER_CHUNK && at < sorted.length) continue;
      const start = (sorted[first] as FrequencyRow).variant.position;
      chunks.push({ chromosome, start, end, bytes: new Uint8Array(encoder.encode(sorted.slice(first, at), slots)) });
      [first, bases] = [at, 0];
    }
  }
  return chunks;
}
