import { isDeepStrictEqual } from 'node:util';
import { BSON } from 'mongodb';
import { prefetch } from '../../concurrency/prefetch.ts';
import { inGroups } from '../../in-groups.ts';
import { CHROMOSOMES, chromosomeLength } from '../../variant/chromosomes.ts';
import { formatRegion, type Region } from '../../variant/region.ts';
import { RegionSet } from '../../variant/region-set.ts';
import type { Collections } from '../collections.ts';
import { findAll } from '../find-all.ts';
import { listingsNear } from '../genes/gene-listings.ts';
import { assemblyOf, type Meta } from '../meta.ts';
import { StoredReference } from './reference.ts';
import { Shelf } from './shelf.ts';
import { packStretches } from './stretches.ts';
import {
  type PackedModels,
  regionOfTile,
  type TileDocument,
  TileReader,
  tileId,
  tileStampOf,
  tilesOf,
} from './tiles.ts';
import { modelsUnder } from './transcripts.ts';

/** An exome's calls reach about this far beyond the exons. */
const FLANK = 150;
const TILES_PER_STEP = 8;
/** MongoDB takes no document of over 16 MB. */
const LARGEST_TILE = 15 * 2 ** 20;

function aroundCodingExons(models: PackedModels, tile: Region): Region[] {
  const exons: Region[] = [];
  new Shelf(models).each((_, shelf, place) => {
    const { chromosome, coding, exons: own } = shelf.modelAt(place);
    for (const [start, end] of coding ? own : [])
      exons.push({ chromosome, start: Math.max(1, start - FLANK), end: end + FLANK });
  });
  return new RegionSet(exons).inside(tile);
}

/** Works out every tile from the reference, the transcripts and the gene tables, some at a time. */
function tilesOfStore(collections: Collections, meta: Meta, stamp: string): AsyncGenerator<TileDocument[]> {
  const reference = new StoredReference(collections.reference, meta, new TileReader(collections.tiles, undefined));
  const all = CHROMOSOMES.flatMap((chromosome) =>
    tilesOf({ chromosome, start: 1, end: chromosomeLength(chromosome, assemblyOf(meta)) }),
  );
  const build = async (tiles: number[]): Promise<TileDocument[]> => {
    const [genes, models] = await Promise.all([
      listingsNear(collections.genes, meta, tiles),
      modelsUnder(collections, meta, tiles),
    ]);
    const exons = tiles.map((tile, at) => aroundCodingExons(models[at] as PackedModels, regionOfTile(tile)));
    const basesOf = await reference.load(exons.flat());
    const documents = tiles.map((tile, at) => ({
      _id: tileId(stamp, tile),
      genes: JSON.stringify(genes[at]),
      transcripts: models[at] as PackedModels,
      exons: packStretches(exons[at] as Region[], basesOf),
    }));
    return documents.filter((document) => BSON.calculateObjectSize(document) <= LARGEST_TILE);
  };
  return prefetch(inGroups(all, TILES_PER_STEP), build, 1);
}

/** Replaces outdated tiles. A document whose id is the bare stamp marks the set as whole. */
export async function completeTiles(
  collections: Collections,
  meta: Meta,
  renewLease: () => Promise<void>,
): Promise<void> {
  const { tiles } = collections;
  const stamp = tileStampOf(meta);
  const first = await tiles.findOne({}, { sort: { _id: 1 }, projection: { _id: 1 } });
  if (first?._id === stamp) return;
  await tiles.deleteMany({});
  if (stamp === undefined) return;
  for await (const documents of tilesOfStore(collections, meta, stamp)) {
    await renewLease();
    if (documents.length > 0) await tiles.insertMany(documents);
  }
  await tiles.insertOne({ _id: stamp });
}

/** Compares each tile that would be read with what it stands for. */
export async function* checkTiles(collections: Collections, meta: Meta): AsyncGenerator<string> {
  const stamp = tileStampOf(meta);
  if (stamp === undefined) return;
  for await (const expected of tilesOfStore(collections, meta, stamp)) {
    for (const stored of await findAll(collections.tiles, { _id: { $in: expected.map(({ _id }) => _id) } }))
      if (!expected.some((document) => isDeepStrictEqual(document, stored)))
        yield `the copy of the genes in ${formatRegion(regionOfTile(Number(stored._id.slice(stamp.length))))} is wrong; vargate migrate --rebuild makes it again`;
  }
}
