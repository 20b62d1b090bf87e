import { LRUCache } from 'lru-cache';
import type { Collection } from 'mongodb';
import { type FrequencySource, NO_FREQUENCIES, type TrackRow } from '../../../genome/genome.ts';
import { canShiftLeft, LONGEST_REPEAT, normaliseAll } from '../../../genome/normalise.ts';
import type { Reference } from '../../../genome/reference.ts';
import { coordinateOf, siteAt } from '../../../variant/coordinates.ts';
import { compareVariants, type Variant } from '../../../variant/variant.ts';
import { TRACK_INDEX } from '../../collections.ts';
import { coordinateOfKey } from '../../documents/keys.ts';
import { findAll } from '../../find-all.ts';
import { type Meta, type TrackEntry, tracksInForce } from '../../meta.ts';
import type { ChunkDocument } from '../chunk.ts';
import { FrequencyChunk } from './chunk.ts';
import { Directory } from './directory.ts';
import { chunkKey, DIRECTORY_LENGTH, directoryKey, directoryStart, type FrequencyDocument } from './documents.ts';

const DIRECTORY_BYTES_KEPT = 48 * 2 ** 20;
const EMPTY_DIRECTORY_BYTES = 500;
/** One reply is searched while MongoDB makes the next. */
const KEYS_PER_READ = 500;

interface Hit {
  readonly generation: number;
  readonly document: FrequencyDocument;
  readonly chunk: FrequencyChunk;
  readonly row: number;
}

/** A row that may be another spelling of the variant with this index. */
interface Candidate {
  readonly index: number;
  readonly written: Variant;
  readonly hit: Hit;
}

const inFileOrder = (a: Hit, b: Hit): number =>
  a.generation - b.generation ||
  a.document.batch - b.document.batch ||
  a.document.order - b.document.order ||
  a.row - b.row;

/** The directories tell which chunks may hold the variants. Only those are fetched, and only the variants' rows are decoded. */
class StoredFrequencies implements FrequencySource {
  readonly #chunks: Collection<ChunkDocument>;
  /** By the track's id. */
  readonly #generations: ReadonlyMap<number, number>;
  readonly #hasUnaligned: boolean;
  readonly #reference: Reference;
  /** By the coordinate at which its stretch starts. */
  readonly #directories = new LRUCache<number, Directory>({
    maxSize: DIRECTORY_BYTES_KEPT,
    sizeCalculation: ({ byteLength }) => byteLength + EMPTY_DIRECTORY_BYTES,
  });

  constructor(chunks: Collection<ChunkDocument>, entries: readonly TrackEntry[], reference: Reference) {
    this.#chunks = chunks;
    this.#generations = new Map(entries.map(({ track, generation }) => [track.id, generation]));
    this.#hasUnaligned = entries.some(({ frequencies }) => frequencies?.hasUnaligned);
    this.#reference = reference;
  }

  async rowsOf(variants: readonly Variant[]): Promise<(index: number) => TrackRow[] | undefined> {
    const reaches = variants.map((variant) => this.#reachOf(variant));
    const searches = await this.#searchesFor(variants, reaches);
    const hits = new Array<Hit[] | undefined>(variants.length).fill(undefined);
    const note = (index: number, hit: Hit): void => {
      hits[index] = hits[index] ? [...hits[index], hit].sort(inFileOrder) : [hit];
    };
    const candidates: Candidate[] = [];
    const keys = Array.from(searches.keys(), siteAt).map(({ chromosome, position }) => chunkKey(chromosome, position));
    await this.#read(keys, (document) => {
      const chunk = new FrequencyChunk(document.bytes);
      const generation = this.#generations.get(document.track) as number;
      for (const index of searches.get(coordinateOfKey(document.bin)) ?? []) {
        const variant = variants[index] as Variant;
        chunk.visit(variant, variant.position + (reaches[index] as number), (row, position, alleles) => {
          const hit = { generation, document, chunk, row };
          if (!alleles) return note(index, hit);
          const [ref, alt] = alleles;
          if (ref.length !== variant.ref.length || alt.length !== variant.alt.length) return;
          const written = { chromosome: variant.chromosome, position, ref, alt };
          if (compareVariants(written, variant) === 0) note(index, hit);
          else if (reaches[index] && canShiftLeft(written)) candidates.push({ index, written, hit });
        });
      }
    });
    const aligned = await normaliseAll(
      candidates.map(({ written }) => written),
      this.#reference,
    );
    for (const [at, { index, hit }] of candidates.entries())
      if (compareVariants(aligned[at] as Variant, variants[index] as Variant) === 0) note(index, hit);
    return (index) => hits[index]?.map(({ generation, chunk, row }) => ({ generation, values: chunk.valuesAt(row) }));
  }

  /** How much further right a track may have the variant, which it does only if it came before the reference. */
  #reachOf(variant: Variant): number {
    const maySlide = this.#hasUnaligned && variant.ref.length !== variant.alt.length;
    return maySlide && this.#reference.covers(variant) ? LONGEST_REPEAT : 0;
  }

  /** By the coordinate at which a chunk starts, the indexes of the variants that it may hold. */
  async #searchesFor(variants: readonly Variant[], reaches: readonly number[]): Promise<Map<number, number[]>> {
    const coordinates = variants.map(coordinateOf);
    const stretches = new Set<number>();
    for (const [index, from] of coordinates.entries())
      stretches.add(directoryStart(from)).add(directoryStart(from + (reaches[index] as number)));
    const directories = await this.#directoriesAt(stretches);
    const searches = new Map<number, number[]>();
    for (const [index, { position }] of variants.entries()) {
      const from = coordinates[index] as number;
      const reach = reaches[index] as number;
      for (let stretch = directoryStart(from); stretch <= from + reach; stretch += DIRECTORY_LENGTH) {
        directories.get(stretch)?.visit(position, position + reach, (start) => {
          const key = from - position + start;
          if (!searches.get(key)?.push(index)) searches.set(key, [index]);
        });
      }
    }
    return searches;
  }

  async #directoriesAt(stretches: ReadonlySet<number>): Promise<Map<number, Directory>> {
    const directories = new Map<number, Directory>();
    const parts = new Map<number, Buffer[]>();
    for (const stretch of stretches) {
      const kept = this.#directories.get(stretch);
      if (kept) directories.set(stretch, kept);
      else parts.set(stretch, []);
    }
    const keys = Array.from(parts.keys(), siteAt).map(({ chromosome, position }) => directoryKey(chromosome, position));
    await this.#read(keys, ({ bin, bytes }) => parts.get(coordinateOfKey(bin))?.push(bytes));
    for (const [stretch, list] of parts) {
      const directory = new Directory(list);
      directories.set(stretch, directory);
      this.#directories.set(stretch, directory);
    }
    return directories;
  }

  async #read(keys: string[], onDocument: (document: FrequencyDocument) => void): Promise<void> {
    const track = { $in: [...this.#generations.keys()] };
    const reader = async (): Promise<void> => {
      while (keys.length > 0) {
        const filter = { bin: { $in: keys.splice(0, KEYS_PER_READ) }, track };
        const found = await findAll(this.#chunks, filter, { hint: TRACK_INDEX.byBin.name });
        (found as unknown as FrequencyDocument[]).forEach(onDocument);
      }
    };
    await Promise.all([reader(), reader()]);
  }
}

export function storedFrequencies(
  chunks: Collection<ChunkDocument>,
  meta: Meta,
  reference: Reference,
): FrequencySource {
  const entries = tracksInForce(meta).filter(({ frequencies }) => frequencies);
  return entries.length > 0 ? new StoredFrequencies(chunks, entries, reference) : NO_FREQUENCIES;
}
