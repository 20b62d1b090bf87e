// Each transcript is a document, found by its bins, accessions and gene. A process reads a tile's transcripts when they
// are first asked for and keeps them unparsed; only those in use become objects. Both caches are bounded by size.

import { LRUCache } from 'lru-cache';
import { sharedLoader } from '../../concurrency/shared-loader.ts';
import type { TranscriptSource } from '../../genome/genome.ts';
import { accessionKey, accessionKeys, type ManeTable } from '../../genome/transcripts/mane.ts';
import { Transcript } from '../../genome/transcripts/transcript.ts';
import { inGroups } from '../../in-groups.ts';
import type { Region } from '../../variant/region.ts';
import { RegionSet } from '../../variant/region-set.ts';
import type { Site } from '../../variant/variant.ts';
import type { Collections } from '../collections.ts';
import { listingGenerations } from '../genes/gene-listings.ts';
import { type ImportEntry, isInForce, type Meta } from '../meta.ts';
import { maneFor, wholeMane } from './mane.ts';
import { packModels, Shelf } from './shelf.ts';
import { type PackedModels, regionOfTile, type TileReader, tilesOf } from './tiles.ts';
import {
  binKeysOf,
  findCurrent,
  keyOfGene,
  type TranscriptDocument,
  type TranscriptKey,
} from './transcript-documents.ts';

/** Room for all of GENCODE, so that variants in any order read each bin once. */
const SHELF_BYTES = 128 * 2 ** 20;
const TRANSCRIPT_BYTES = 8 * 2 ** 20;
const KEYS_PER_READ = { tiles: 32, names: 100 };

const transcriptImports = ({ imports }: Meta): ImportEntry[] =>
  imports.filter((entry) => entry.transcriptSpans && isInForce(entry));

/** With the sequence that the predictor keeps for as long as the object lives. */
const bytesOf = ({ exons, length }: Transcript): number => 1_000 + 150 * exons.length + length;

/** The number of a tile, an accession's key, or a gene's. */
type ShelfKey = number | string;

/** The models under each key, as the transcripts' own documents and the MANE tables give them. */
export async function modelsUnder(
  collections: Collections,
  meta: Meta,
  keys: readonly ShelfKey[],
  wholeTable?: Promise<ManeTable>,
): Promise<PackedModels[]> {
  const sought = keys.map((key): TranscriptKey[] => (typeof key === 'number' ? binKeysOf(regionOfTile(key)) : [key]));
  const generations = transcriptImports(meta).map(({ generation }) => generation);
  const documents = await findCurrent(collections.transcripts, generations, sought.flat());
  // By the model's text, which starts with its id, so that the order of a file's lines changes no answer.
  documents.sort((a, b) => a.start - b.start || a.end - b.end || (a.model < b.model ? -1 : 1));
  const groups = keys.map(() => new Set<TranscriptDocument>());
  const groupOf = new Map(sought.flatMap((own, at) => own.map((key) => [key, groups[at]] as const)));
  for (const document of documents) for (const key of document.keys) groupOf.get(key)?.add(document);
  const mane = await (wholeTable ?? maneFor(collections.genes, listingGenerations(meta), documents));
  return groups.map((group) => packModels([...group], mane));
}

/** The loaded transcripts. Nothing is read until it is asked for. */
export class StoredTranscripts implements TranscriptSource {
  readonly isEmpty: boolean;
  readonly #collections: Collections;
  readonly #meta: Meta;
  readonly #tiles: TileReader;
  readonly #spans: RegionSet;
  readonly #lacking: RegionSet;
  readonly #loader = sharedLoader((keys: readonly ShelfKey[]) => this.#find(keys));
  readonly #shelves = new LRUCache<ShelfKey, Shelf>({
    maxSize: SHELF_BYTES,
    sizeCalculation: ({ bytes }) => bytes,
    fetchMethod: (key) => this.#loader.load(key),
    ignoreFetchAbort: true,
  });
  readonly #transcripts = new LRUCache<number, Transcript>({ maxSize: TRANSCRIPT_BYTES, sizeCalculation: bytesOf });
  #mane: Promise<ManeTable> | undefined;

  constructor(collections: Collections, meta: Meta, tiles: TileReader) {
    const entries = transcriptImports(meta);
    this.isEmpty = entries.length === 0;
    this.#collections = collections;
    this.#meta = meta;
    this.#tiles = tiles;
    this.#spans = new RegionSet(entries.flatMap(({ transcriptSpans = [] }) => transcriptSpans));
    this.#lacking = RegionSet.of(meta.genesWithoutTranscripts ?? []);
  }

  covers(site: Site): boolean {
    return this.#spans.holds(site) && !this.#lacking.holds(site);
  }

  async load(regions: readonly Region[]): Promise<(region: Region) => readonly Transcript[]> {
    const tiles = new Set<number>();
    for (const region of regions) if (this.#spans.overlaps(region)) for (const tile of tilesOf(region)) tiles.add(tile);
    if (tiles.size === 0) return () => [];
    const shelves = await this.#read([...tiles]);
    // The cache may drop a transcript between two questions, which must get the same object.
    const given = new Map<number, Transcript>();
    let found: Transcript[] = [];
    const take = (id: number, shelf: Shelf, place: number): void => {
      let transcript = given.get(id);
      if (!transcript) {
        transcript = this.#transcript(id, shelf, place);
        given.set(id, transcript);
      }
      found.push(transcript);
    };
    return (region) => {
      const own = tilesOf(region);
      found = [];
      for (const tile of own) shelves.get(tile)?.each(take, region.start, region.end);
      return own.length > 1 ? [...new Set(found)] : found;
    };
  }

  async withAccession(accession: string): Promise<readonly Transcript[]> {
    if (this.isEmpty) return [];
    const key = accessionKey(accession);
    const found = await this.#under([key, ...(await this.mane()).pairedWith(key)]);
    return found.filter(({ model }) => accessionKeys(model).includes(key));
  }

  async ofGene(name: string): Promise<readonly Transcript[]> {
    return this.isEmpty ? [] : this.#under([keyOfGene(name)]);
  }

  async #under(keys: readonly TranscriptKey[]): Promise<Transcript[]> {
    const shelves = await this.#read(keys);
    const found = new Map<number, Transcript>();
    for (const shelf of shelves.values())
      shelf.each((id, _, place) => found.set(id, this.#transcript(id, shelf, place)));
    return [...found.values()];
  }

  #transcript(id: number, shelf: Shelf, place: number): Transcript {
    let transcript = this.#transcripts.get(id);
    if (!transcript) {
      transcript = new Transcript(shelf.modelAt(place));
      this.#transcripts.set(id, transcript);
    }
    return transcript;
  }

  async #read(keys: readonly ShelfKey[]): Promise<Map<ShelfKey, Shelf>> {
    const shelves = keys.map(
      async (key) => [key, this.#shelves.get(key) ?? (await this.#shelves.forceFetch(key))] as const,
    );
    return new Map(await Promise.all(shelves));
  }

  /** A few at a time, since replies take several times the room of their shelves. */
  async #find(keys: readonly ShelfKey[]): Promise<Shelf[]> {
    const shelves = new Map<ShelfKey, Shelf>();
    const shelve = async (some: readonly ShelfKey[]): Promise<void> => {
      if (some.length === 0) return;
      const packs = await modelsUnder(this.#collections, this.#meta, some, this.#mane);
      for (const [at, key] of some.entries()) shelves.set(key, new Shelf(packs[at] as PackedModels));
    };
    for (const tiles of inGroups(
      keys.filter((key) => typeof key === 'number'),
      KEYS_PER_READ.tiles,
    )) {
      for (const [at, pack] of (await this.#tiles.read('transcripts', tiles)).entries())
        if (pack) shelves.set(tiles[at] as number, new Shelf(pack));
      await shelve(tiles.filter((tile) => !shelves.has(tile)));
    }
    for (const names of inGroups(
      keys.filter((key) => typeof key === 'string'),
      KEYS_PER_READ.names,
    ))
      await shelve(names);
    return keys.map((key) => shelves.get(key) as Shelf);
  }

  mane(): Promise<ManeTable> {
    this.#mane ??= wholeMane(this.#collections.genes, listingGenerations(this.#meta)).catch((error: unknown) => {
      this.#mane = undefined;
      throw error;
    });
    return this.#mane;
  }
}
