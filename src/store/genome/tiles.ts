// A tile holds, ready-made, all that a prediction needs of one stretch of the genome: the genes near it, its transcripts
// with what MANE adds, and the bases around its coding exons. An exome then reads 30 MB where it would read 500 MB, and
// takes about two thirds of the time. Tiles are never the truth: a reader works out whatever tile it does not find.

import { createHash } from 'node:crypto';
import type { Collection } from 'mongodb';
import { binsOf, coordinateOf, regionOfSpan } from '../../variant/coordinates.ts';
import type { Region } from '../../variant/region.ts';
import { MAX_POSITION, type Site } from '../../variant/variant.ts';
import { findAll } from '../find-all.ts';
import { isInForce, type Meta } from '../meta.ts';
import type { PackedBases } from './packed-bases.ts';

export const TILE_LENGTH = 2 ** 22;

/** Transcript models as JSON, one after another, and five doubles for each. `Shelf` reads them. */
export interface PackedModels {
  readonly index: Buffer;
  readonly text: Buffer;
}

/** Stretches of the reference, joined. `bounds` has the first and last position of each in turn, in four bytes. */
export interface PackedStretches extends PackedBases {
  readonly bounds: Buffer;
}

export interface Tile {
  /** Gene listings, as JSON. */
  readonly genes: string;
  readonly transcripts: PackedModels;
  readonly exons: PackedStretches;
}

export interface TileDocument extends Partial<Tile> {
  readonly _id: string;
}

export const tileAt = (site: Site): number => Math.floor(coordinateOf(site) / TILE_LENGTH);

export const tilesOf = (region: Region): number[] => binsOf(region, TILE_LENGTH);

export function regionOfTile(tile: number): Region {
  return regionOfSpan({ from: tile * TILE_LENGTH, to: (tile + 1) * TILE_LENGTH - 1 });
}

/** Raise this when a tile's bytes, or the way that they are worked out, change. */
const ENCODING = 1;

/**
 * Differs whenever the tiles would, and starts each tile's id, so that an outdated one is never found. A store has no
 * tiles unless it has the transcripts of a whole chromosome.
 */
export function tileStampOf({ imports }: Meta): string | undefined {
  if (!imports.some((entry) => isInForce(entry) && entry.transcriptSpans?.some(({ end }) => end >= MAX_POSITION)))
    return undefined;
  const states = imports
    .filter(({ kind }) => kind === 'reference' || kind === 'genes' || kind === 'aliases')
    .map((entry) => [entry.generation, Number(entry.startedAt), isInForce(entry), entry.spans.length]);
  return createHash('sha256').update(`${ENCODING} ${states}`).digest('hex').slice(0, 16);
}

export const tileId = (stamp: string, tile: number): string => `${stamp} ${String(tile).padStart(4, '0')}`;

/** A read that follows on the last one is of a sorted file, and takes so many further tiles with it. */
const TILES_AHEAD = 16;

interface TileRead {
  readonly tiles: readonly number[];
  readonly byId: Promise<ReadonlyMap<string, Partial<Tile>>>;
}

export class TileReader {
  /** Without one, it finds no tile. */
  readonly stamp: string | undefined;
  readonly #tiles: Collection<TileDocument>;
  readonly #lastReads = new Map<keyof Tile, TileRead>();

  constructor(tiles: Collection<TileDocument>, stamp: string | undefined) {
    this.#tiles = tiles;
    this.stamp = stamp;
  }

  async read<Part extends keyof Tile>(part: Part, tiles: readonly number[]): Promise<(Tile[Part] | undefined)[]> {
    const { stamp } = this;
    if (stamp === undefined || tiles.length === 0) return tiles.map(() => undefined);
    const last = this.#lastReads.get(part);
    const isRead = last && tiles.every((tile) => last.tiles.includes(tile));
    const byId = await (isRead ? last : this.#find(stamp, part, tiles, last)).byId;
    return tiles.map((tile) => byId.get(tileId(stamp, tile))?.[part]);
  }

  #find(stamp: string, part: keyof Tile, asked: readonly number[], last: TileRead | undefined): TileRead {
    const follows = asked.length < TILES_AHEAD && last?.tiles.includes((asked[0] as number) - 1);
    const ahead = Array.from({ length: follows ? TILES_AHEAD : 0 }, (_, at) => (asked.at(-1) as number) + 1 + at);
    const tiles = [...asked, ...ahead];
    const ids = tiles.map((tile) => tileId(stamp, tile));
    const byId = findAll(this.#tiles, { _id: { $in: ids } }, { projection: { [part]: 1 } }).then(
      (found) => new Map(found.map((document) => [document._id, document])),
    );
    byId.catch(() => this.#lastReads.delete(part));
    const read = { tiles, byId };
    this.#lastReads.set(part, read);
    return read;
  }
}
