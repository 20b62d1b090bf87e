import { LRUCache } from 'lru-cache';
import type { Collection, Condition } from 'mongodb';
import { prefetch } from '../../concurrency/prefetch.ts';
import { sharedLoader } from '../../concurrency/shared-loader.ts';
import type { Reference } from '../../genome/reference.ts';
import { inGroups } from '../../in-groups.ts';
import type { Chromosome } from '../../variant/chromosomes.ts';
import { CHROMOSOME_SPAN, spanOfRegion } from '../../variant/coordinates.ts';
import type { Region } from '../../variant/region.ts';
import { RegionSet } from '../../variant/region-set.ts';
import { findAll } from '../find-all.ts';
import type { Meta } from '../meta.ts';
import { CHUNK_LENGTH, chunkAt, LoadedBases, tileOf, UNKNOWN_CHUNK } from './loaded-bases.ts';
import { type PackedBases, packBases, unpackBases } from './packed-bases.ts';
import { NO_STRETCHES, Stretches } from './stretches.ts';
import { TILE_LENGTH, type TileReader } from './tiles.ts';

/** The bases of CHUNK_LENGTH coordinates, from `_id` × CHUNK_LENGTH on. */
export interface ReferenceChunk extends PackedBases {
  readonly _id: number;
}

const CHUNKS_KEPT = 2_048;
/** A larger reply would wait for a full collection of garbage. */
const CHUNKS_PER_READ = 512;
const CHUNKS_PER_WRITE = 500;
/** Room for all the tiles' exons, so that variants in any order read each tile once. */
const EXON_BYTES = 64 * 2 ** 20;
const TILES_PER_READ = 64;

export function referenceSpans(meta: Meta): RegionSet {
  return RegionSet.of(...meta.imports.filter(({ kind }) => kind === 'reference').map(({ spans }) => spans));
}

function tilesAtStarts(regions: readonly Region[]): Set<number> {
  const tiles = new Set<number>();
  let last: Region | undefined;
  for (const region of regions) {
    const isInLastTile =
      last?.chromosome === region.chromosome &&
      Math.floor(last.start / TILE_LENGTH) === Math.floor(region.start / TILE_LENGTH);
    if (!isInLastTile) tiles.add(tileOf(region));
    last = region;
  }
  return tiles;
}

/** MongoDB reads a range a quarter faster than a list. */
function anyOf(ids: number[]): Condition<number> {
  const first = ids[0] as number;
  return ids.every((id, at) => id === first + at) ? { $gte: first, $lt: first + ids.length } : { $in: ids };
}

/** The loaded reference. It takes the bases around exons from the tiles and all others from chunks, and keeps the recent ones. */
export class StoredReference implements Reference {
  readonly #spans: RegionSet;
  readonly #chunks: Collection<ReferenceChunk>;
  readonly #kept = new LRUCache<number, PackedBases>({ max: CHUNKS_KEPT });
  /** By the id of each chunk that is on its way, the read that brings it. */
  readonly #reading = new Map<number, Promise<ReadonlyMap<number, PackedBases>>>();
  readonly #loader = sharedLoader((lists: readonly (readonly number[])[]) => this.#findLists(lists));
  readonly #tiles: TileReader;
  readonly #exonLoader = sharedLoader((tiles: readonly number[]) => this.#findExons(tiles), TILES_PER_READ);
  readonly #exons = new LRUCache<number, Stretches>({
    maxSize: EXON_BYTES,
    sizeCalculation: ({ bytes }) => bytes,
    fetchMethod: (tile) => this.#exonLoader.load(tile),
    ignoreFetchAbort: true,
  });

  constructor(chunks: Collection<ReferenceChunk>, meta: Meta, tiles: TileReader) {
    this.#chunks = chunks;
    this.#tiles = tiles;
    this.#spans = referenceSpans(meta);
  }

  covers(site: { chromosome: Chromosome; position: number }): boolean {
    return this.#spans.holds(site);
  }

  async bases(region: Region): Promise<string> {
    return (await this.load([region]))(region);
  }

  async load(regions: readonly Region[]): Promise<(region: Region) => string> {
    const loaded = new LoadedBases();
    if (this.#tiles.stamp) await this.#loadExons(regions, loaded.exons);
    await this.#loadChunks(this.#chunksOf(regions, loaded), loaded.chunks);
    return loaded.of.bind(loaded);
  }

  async #loadExons(regions: readonly Region[], exons: Map<number, Stretches>): Promise<void> {
    const read = async (tile: number): Promise<unknown> =>
      exons.set(tile, this.#exons.get(tile) ?? (await this.#exons.forceFetch(tile)));
    await Promise.all([...tilesAtStarts(regions)].map(read));
  }

  async #findExons(tiles: readonly number[]): Promise<Stretches[]> {
    return (await this.#tiles.read('exons', tiles)).map((packed) => (packed ? new Stretches(packed) : NO_STRETCHES));
  }

  /** The ids of the chunks that hold what is not loaded yet. */
  #chunksOf(regions: readonly Region[], loaded: LoadedBases): Set<number> {
    const ids = new Set<number>();
    for (const region of regions) {
      if (loaded.holds(region) || !this.#spans.overlaps(region)) continue;
      const { chromosome, start, end } = region;
      const last = chunkAt(chromosome, Math.min(end, CHROMOSOME_SPAN - 1));
      for (let id = chunkAt(chromosome, Math.max(0, start)); id <= last; id++) ids.add(id);
    }
    return ids;
  }

  async #loadChunks(ids: ReadonlySet<number>, chunks: Map<number, PackedBases>): Promise<void> {
    const missing: number[] = [];
    const unread: number[] = [];
    const reads = new Set<Promise<ReadonlyMap<number, PackedBases>>>();
    for (const id of ids) {
      const kept = this.#kept.get(id);
      if (kept) {
        chunks.set(id, kept);
        continue;
      }
      missing.push(id);
      const read = this.#reading.get(id);
      if (read) reads.add(read);
      else unread.push(id);
    }
    if (unread.length > 0) {
      const read = this.#loader.load(unread);
      for (const id of unread) this.#reading.set(id, read);
      reads.add(read);
    }
    for (const found of await Promise.all(reads))
      for (const id of missing) if (found.has(id)) chunks.set(id, found.get(id) as PackedBases);
  }

  /** Lists that are asked for in one turn share their commands, and get the same chunks. */
  async #findLists(lists: readonly (readonly number[])[]): Promise<ReadonlyMap<number, PackedBases>[]> {
    const ids = lists.flat();
    const chunks = new Map<number, PackedBases>(ids.map((id) => [id, UNKNOWN_CHUNK]));
    try {
      const reads = [...inGroups(ids, CHUNKS_PER_READ)].map((some) => findAll(this.#chunks, { _id: anyOf(some) }));
      for (const found of await Promise.all(reads))
        for (const { _id, bases, gaps } of found) chunks.set(_id, { bases, gaps });
      for (const [id, chunk] of chunks) this.#kept.set(id, chunk);
      return lists.map(() => chunks);
    } finally {
      for (const id of ids) this.#reading.delete(id);
    }
  }
}

/** Stores consecutive chunks, in place of any that are there. */
export async function writeChunks(
  reference: Collection<ReferenceChunk>,
  chunks: readonly ReferenceChunk[],
): Promise<void> {
  const range = { _id: { $gte: chunks[0]?._id ?? 0, $lte: chunks.at(-1)?._id ?? 0 } };
  const isVacant = !(await reference.findOne(range, { projection: { _id: 1 } }));
  const writes = chunks.map((chunk) =>
    isVacant
      ? { insertOne: { document: chunk } }
      : { replaceOne: { filter: { _id: chunk._id }, replacement: chunk, upsert: true } },
  );
  await reference.bulkWrite(writes, { ordered: false });
}

/** The chunks of a region's bases. Those of other slices that share its first or last chunk are kept. */
export function packRegion(
  reference: Collection<ReferenceChunk>,
  region: Region,
  sequence: Buffer,
): Promise<ReferenceChunk[]> {
  const { from, to } = spanOfRegion(region);
  const chunkOf = async (_id: number): Promise<ReferenceChunk> => {
    const offset = _id * CHUNK_LENGTH - from;
    const own = sequence.subarray(Math.max(0, offset), offset + CHUNK_LENGTH);
    if (own.length === CHUNK_LENGTH) return { _id, ...packBases(own) };
    const letters = Buffer.from(unpackBases((await reference.findOne({ _id })) ?? UNKNOWN_CHUNK, 0, CHUNK_LENGTH));
    own.copy(letters, Math.max(0, -offset));
    return { _id, ...packBases(letters) };
  };
  const first = Math.floor(from / CHUNK_LENGTH);
  const last = Math.floor(to / CHUNK_LENGTH);
  return Promise.all(Array.from({ length: last + 1 - first }, (_, at) => chunkOf(first + at)));
}

export async function writeReference(
  reference: Collection<ReferenceChunk>,
  chunks: readonly ReferenceChunk[],
): Promise<void> {
  for await (const _ of prefetch(inGroups(chunks, CHUNKS_PER_WRITE), (some) => writeChunks(reference, some), 1));
}
