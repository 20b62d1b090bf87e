import { LRUCache } from 'lru-cache';
import type { Collection, Filter } from 'mongodb';
import { sharedLoader } from '../../concurrency/shared-loader.ts';
import type { GeneListing } from '../../genome/gene-index.ts';
import { GeneIndex } from '../../genome/gene-index.ts';
import { geneKey } from '../../genome/genes.ts';
import { hullsOf, intersectRegions, type Region } from '../../variant/region.ts';
import type { Site } from '../../variant/variant.ts';
import { findAll } from '../find-all.ts';
import { regionOfTile, type TileDocument, TileReader, tileAt, tileStampOf, tilesOf } from '../genome/tiles.ts';
import { type ImportEntry, isInForce, type Meta } from '../meta.ts';

export interface GeneDocument extends GeneListing {
  readonly generation: number;
  readonly key: string;
  /** Its own key and those of its aliases and ids. */
  readonly keys: readonly string[];
}

/** The gene and alias tables that count. One that was interrupted is as if it had never been loaded. */
export function listingGenerations(meta: Meta): number[] {
  return meta.imports
    .filter((entry) => (entry.kind === 'genes' || entry.kind === 'aliases') && isInForce(entry))
    .map(({ generation }) => generation);
}

export function constraintImports(meta: Meta): ImportEntry[] {
  return meta.imports.filter((entry) => entry.kind === 'constraint' && isInForce(entry));
}

/** The imports whose gene documents are to be kept. */
export function geneTableGenerations(meta: Meta): number[] {
  return [...listingGenerations(meta), ...constraintImports(meta).map(({ generation }) => generation)];
}

/** In lower case, which no symbol's key is. */
export const idKey = (id: string): string => `id:${id}`;

export function geneDocument(generation: number, listing: GeneListing): GeneDocument {
  const key = geneKey(listing.name);
  const keys = [key, ...listing.aliases.map(geneKey), ...(listing.ids ?? []).map(idKey)];
  return { ...listing, generation, key, keys: [...new Set(keys)] };
}

/** A variant can have a consequence in a gene that starts beyond its own tile. */
const MARGIN = 200_000;

async function listingsWhere(
  genes: Collection<GeneDocument>,
  meta: Meta,
  filter: Filter<GeneDocument>,
  further: { aliases?: 1 } = {},
): Promise<GeneDocument[]> {
  const generations = listingGenerations(meta);
  if (generations.length === 0) return [];
  const projection = { _id: 0, generation: 1, name: 1, loci: 1, transcripts: 1, ...further };
  const found = await findAll(genes, { generation: { $in: generations }, ...filter }, { projection });
  // Of two spellings of a symbol the first counts, whichever index MongoDB has read by.
  return found.sort((a, b) => a.generation - b.generation);
}

/** For each tile, the genes that lie near it, without their aliases. It takes one command for each chromosome. */
export async function listingsNear(
  genes: Collection<GeneDocument>,
  meta: Meta,
  tiles: readonly number[],
): Promise<GeneListing[][]> {
  const regions = tiles.map(regionOfTile).map((own) => ({ ...own, start: own.start - MARGIN, end: own.end + MARGIN }));
  const reads = hullsOf(regions).map(async ({ chromosome, start, end }) => {
    const loci = { $elemMatch: { chromosome, start: { $lte: end }, end: { $gte: start } } };
    return [chromosome, await listingsWhere(genes, meta, { loci })] as const;
  });
  const byChromosome = new Map(await Promise.all(reads));
  return regions.map((region) =>
    (byChromosome.get(region.chromosome) ?? []).filter(({ loci }) =>
      loci.some((locus) => intersectRegions(locus, region)),
    ),
  );
}

const KEPT = { keys: 5_000, longestKey: 100 };

/** What has been read of one set of tables. */
interface Indexes {
  readonly state: string;
  whole?: Promise<GeneIndex> | undefined;
  readonly byKey: LRUCache<string, GeneDocument[]>;
  readonly byTile: Map<number, Promise<GeneIndex>>;
}

/** Reads what the tables say of a symbol or alias. Calls made in the same tick share one command. */
export class GeneListings {
  readonly #genes: Collection<GeneDocument>;
  readonly #tiles: Collection<TileDocument>;
  readonly #loader = sharedLoader((keys: readonly string[]) => this.#find(keys));
  #indexes: Indexes | undefined;
  #tileReader: TileReader | undefined;

  constructor({ genes, tiles }: { genes: Collection<GeneDocument>; tiles: Collection<TileDocument> }) {
    this.#genes = genes;
    this.#tiles = tiles;
  }

  async matching(key: string, meta: Meta): Promise<GeneDocument[]> {
    const generations = listingGenerations(meta);
    if (generations.length === 0) return [];
    const { byKey } = this.#indexesOf(meta);
    const known = byKey.get(key);
    if (known) return known;
    const found = (await this.#loader.load(key)).filter(({ generation }) => generations.includes(generation));
    if (key.length <= KEPT.longestKey) byKey.set(key, found);
    return found;
  }

  /** The documents of every import, in force or not. One comes once for each key that it has. */
  async under(keys: readonly string[]): Promise<GeneDocument[]> {
    return (await Promise.all(keys.map((key) => this.#loader.load(key)))).flat();
  }

  /** All that the tables say, kept for as long as they are in force. */
  index(meta: Meta): Promise<GeneIndex> {
    const indexes = this.#indexesOf(meta);
    indexes.whole ??= this.#unlessFailed(listingsWhere(this.#genes, meta, {}, { aliases: 1 })).then(
      (found) => new GeneIndex(found),
    );
    return indexes.whole;
  }

  /**
   * Gives, for any site in these regions, an index of just the genes that lie near it, without their aliases. Reading all the
   * tables takes a second, which is too long for one variant.
   */
  async indexesNear(regions: readonly Region[], meta: Meta): Promise<(site: Site) => GeneIndex> {
    const { byTile } = this.#indexesOf(meta);
    const wanted = new Set<number>();
    for (const region of regions) for (const tile of tilesOf(region)) wanted.add(tile);
    const unread = [...wanted].filter((tile) => !byTile.has(tile));
    if (unread.length > 0) {
      const listings = this.#unlessFailed(this.#ofTiles(unread, meta));
      for (const [at, tile] of unread.entries())
        byTile.set(
          tile,
          listings.then((each) => new GeneIndex(each[at] ?? [])),
        );
    }
    const found = new Map(await Promise.all([...wanted].map(async (tile) => [tile, await byTile.get(tile)] as const)));
    return (site) => found.get(tileAt(site)) as GeneIndex;
  }

  async #ofTiles(tiles: readonly number[], meta: Meta): Promise<(GeneListing[] | undefined)[]> {
    const stamp = tileStampOf(meta);
    if (!this.#tileReader || this.#tileReader.stamp !== stamp) this.#tileReader = new TileReader(this.#tiles, stamp);
    const stored = await this.#tileReader.read('genes', tiles);
    const others = await listingsNear(
      this.#genes,
      meta,
      tiles.filter((_, at) => !stored[at]),
    );
    return stored.map((json) => (json ? JSON.parse(json) : others.shift()));
  }

  #indexesOf(meta: Meta): Indexes {
    const generations = listingGenerations(meta);
    // A cleared store numbers its imports from the start again.
    const state = meta.imports
      .filter(({ generation }) => generations.includes(generation))
      .map(({ startedAt }) => Number(startedAt))
      .join();
    if (this.#indexes?.state !== state)
      this.#indexes = { state, byTile: new Map(), byKey: new LRUCache({ max: KEPT.keys }) };
    return this.#indexes;
  }

  /** A failed read is not kept. */
  #unlessFailed<Result>(read: Promise<Result>): Promise<Result> {
    return read.catch((error: unknown) => {
      this.#indexes = undefined;
      throw error;
    });
  }

  async #find(keys: readonly string[]): Promise<GeneDocument[][]> {
    const byKey = new Map(keys.map((key): [string, GeneDocument[]] => [key, []]));
    for (const document of await this.#genes
      .find({ keys: { $in: [...byKey.keys()] } }, { batchSize: 10_000 })
      .toArray()) {
      for (const key of document.keys) byKey.get(key)?.push(document);
    }
    return keys.map((key) => byKey.get(key) ?? []);
  }
}
