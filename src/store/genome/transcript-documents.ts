import type { Collection } from 'mongodb';
import { geneKey } from '../../genome/genes.ts';
import { accessionKey, accessionKeys } from '../../genome/transcripts/mane.ts';
import { regionOfModel, type TranscriptModel } from '../../genome/transcripts/model.ts';
import { inGroups } from '../../in-groups.ts';
import { binsOf, siteAt } from '../../variant/coordinates.ts';
import type { Region } from '../../variant/region.ts';
import { findAll } from '../find-all.ts';

/** The number of a bin, an accession's key, or a gene's. */
export type TranscriptKey = number | string;

export interface TranscriptDocument {
  /** Its import's generation × IDS_PER_IMPORT, plus its place in that import. */
  _id: number;
  /** All that it is found by. */
  keys: TranscriptKey[];
  start: number;
  end: number;
  /** As JSON, which stays unparsed until a variant comes near. */
  model: string;
}

const IDS_PER_IMPORT = 2 ** 24;
const BIN_WIDTH = 2 ** 18;
const DOCUMENTS_PER_WRITE = 5_000;

export const generationOf = (id: number): number => Math.floor(id / IDS_PER_IMPORT);
export const GENE_PREFIX = 'gene ';
export const keyOfGene = (name: string): TranscriptKey => GENE_PREFIX + geneKey(name);
export const modelOf = (json: string): TranscriptModel => JSON.parse(json);

export const binKeysOf = (region: Region): TranscriptKey[] => binsOf(region, BIN_WIDTH);

/** Matches the documents of these imports. */
export function ofGenerations(generations: readonly number[]): { _id: { $gte: number; $lt: number } }[] {
  return generations.map((it) => ({ _id: { $gte: it * IDS_PER_IMPORT, $lt: (it + 1) * IDS_PER_IMPORT } }));
}

function documentOf(_id: number, model: TranscriptModel): TranscriptDocument {
  const region = regionOfModel(model);
  const keys = [...new Set([...binKeysOf(region), keyOfGene(model.gene), ...accessionKeys(model)])];
  return { _id, keys, start: region.start, end: region.end, model: JSON.stringify(model) };
}

export async function writeTranscripts(
  transcripts: Collection<TranscriptDocument>,
  generation: number,
  models: readonly TranscriptModel[],
  beforeEachWrite: () => Promise<void>,
): Promise<void> {
  let id = generation * IDS_PER_IMPORT;
  for (const some of inGroups(models, DOCUMENTS_PER_WRITE)) {
    await beforeEachWrite();
    await transcripts.insertMany(some.map((model) => documentOf(id++, model)));
  }
}

/** Where each transcript of these imports lies, and the keys of its gene and accessions. No model is read. */
export async function outlinesOf(
  transcripts: Collection<TranscriptDocument>,
  generations: readonly number[],
): Promise<{ region: Region; keys: TranscriptKey[] }[]> {
  const found = transcripts.find({ $or: ofGenerations(generations) }, { projection: { model: 0 }, batchSize: 20_000 });
  return (await found.toArray()).map(({ keys, start, end }) => ({
    region: { chromosome: siteAt(Number(keys[0]) * BIN_WIDTH).chromosome, start, end },
    keys: keys.filter((key) => typeof key === 'string'),
  }));
}

/** The documents of these imports under any of the keys. */
async function find(
  transcripts: Collection<TranscriptDocument>,
  generations: readonly number[],
  keys: readonly TranscriptKey[],
): Promise<TranscriptDocument[]> {
  const found = await findAll(transcripts, { keys: { $in: [...keys] } });
  return found.filter(({ _id }) => generations.includes(generationOf(_id)));
}

/** As `find`, without those that a later import gives again on their chromosome, in whatever place and gene. */
export async function findCurrent(
  transcripts: Collection<TranscriptDocument>,
  generations: readonly number[],
  keys: readonly TranscriptKey[],
): Promise<TranscriptDocument[]> {
  const found = await find(transcripts, generations, keys);
  const last = Math.max(...generations);
  const older = found.filter(({ _id }) => generationOf(_id) < last);
  if (older.length === 0) return found;
  const identityOf = (json: string): string => {
    const { chromosome, id } = modelOf(json);
    return `${chromosome} ${id}`;
  };
  const latest = new Map<string, number>();
  const accessions = older.map(({ model }) => accessionKey(modelOf(model).id));
  for (const { _id, model } of await find(transcripts, generations, accessions)) {
    const identity = identityOf(model);
    latest.set(identity, Math.max(generationOf(_id), latest.get(identity) ?? 0));
  }
  return found.filter(({ _id, model }) => generationOf(_id) >= (latest.get(identityOf(model)) ?? 0));
}
