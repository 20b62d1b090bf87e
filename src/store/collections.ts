import { type Collection, type Db, type Document, MongoServerError, ReadPreference } from 'mongodb';
import { UserError } from '../errors.ts';
import { FIELD } from '../fields/fields.ts';
import type { Job, Recipient } from './batches/job.ts';
import type { ChangeDocument } from './change-documents.ts';
import type { ChunkHeader, ColumnDocument } from './copy/layout.ts';
import type { CountDocument } from './counts/node.ts';
import { documentKeyOf, type VariantDocument } from './documents/codec.ts';
import type { GeneDocument } from './genes/gene-listings.ts';
import type { ChainDocument } from './genome/chain-document.ts';
import type { ReferenceChunk } from './genome/reference.ts';
import type { TileDocument } from './genome/tiles.ts';
import type { TranscriptDocument } from './genome/transcript-documents.ts';
import type { IntervalsDocument } from './interval-lists.ts';
import { emptyMeta, requireKnownFormat } from './meta.ts';
import type { MetaDocument } from './meta-document.ts';
import type { PanelDocument } from './panels/panel-document.ts';
import type { ProcessIdentity } from './process-identity.ts';
import type { ChunkDocument } from './tracks/chunk.ts';
import type { ReclassificationDocument } from './writing/reclassification-log.ts';

export interface LeaseDocument extends ProcessIdentity {
  _id: string;
  holder: string;
  purpose: string;
  since: Date;
  renewedAt: Date;
}

/** Some of the lines that an import loaded, at 8 bytes each. */
export interface LineDigestsDocument {
  import: number;
  digests: Buffer;
}

export interface Collections {
  readonly meta: Collection<MetaDocument>;
  readonly intervals: Collection<IntervalsDocument>;
  readonly leases: Collection<LeaseDocument>;
  readonly variants: Collection<VariantDocument>;
  readonly counts: Collection<CountDocument>;
  readonly copyHeaders: Collection<ChunkHeader>;
  readonly copyColumns: Collection<ColumnDocument>;
  readonly reference: Collection<ReferenceChunk>;
  readonly genes: Collection<GeneDocument>;
  readonly transcripts: Collection<TranscriptDocument>;
  readonly tiles: Collection<TileDocument>;
  readonly tracks: Collection<ChunkDocument>;
  readonly panels: Collection<PanelDocument>;
  readonly chains: Collection<ChainDocument>;
  readonly batches: Collection<Job>;
  readonly recipients: Collection<Recipient>;
  readonly changes: Collection<ChangeDocument>;
  readonly reclassifications: Collection<ReclassificationDocument>;
  /** By the digest of a cohort's samples, a fingerprint of each. */
  readonly samples: Collection<{ _id: string; fingerprints: Buffer }>;
  readonly lineDigests: Collection<LineDigestsDocument>;
}

/** Whoever writes on the strength of what it has read must not read a secondary, which may lag. */
export const ON_PRIMARY = { readPreference: ReadPreference.primary };

export function collectionsOf(db: Db): Collections {
  return {
    meta: db.collection('meta'),
    intervals: db.collection('intervals'),
    leases: db.collection('leases', ON_PRIMARY),
    variants: db.collection('variants'),
    counts: db.collection('counts'),
    copyHeaders: db.collection('copy_headers'),
    copyColumns: db.collection('copy_columns'),
    reference: db.collection('bases'),
    genes: db.collection('genes'),
    transcripts: db.collection('transcripts'),
    tiles: db.collection('tiles'),
    tracks: db.collection('tracks'),
    panels: db.collection('panels'),
    chains: db.collection('chains'),
    batches: db.collection('batches', ON_PRIMARY),
    recipients: db.collection('recipients', ON_PRIMARY),
    changes: db.collection('changes'),
    reclassifications: db.collection('reclassifications'),
    samples: db.collection('samples'),
    lineDigests: db.collection('line_digests'),
  };
}

/** Kind and flags are in the indexes, so that counting fetches no document. */
export const VARIANT_INDEX = {
  byKey: { name: '_id_', key: { _id: 1 } },
  byKind: { name: 'kind', key: { k: 1, _id: 1, f: 1 } },
  byGene: { name: 'gene', key: { g: 1, k: 1, _id: 1, f: 1 } },
  byRsid: { name: 'rsid', key: { r: 1 }, sparse: true },
  byClinvarId: { name: 'clinvar', key: { [documentKeyOf(FIELD.clinvar_id.slot)]: 1 }, sparse: true },
} as const;

export const TRACK_INDEX = {
  byBin: { name: 'bin_1', key: { bin: 1 } },
  byBatch: { name: 'batch', key: { track: 1, batch: 1, _id: 1 } },
} as const;

const ZSTD = 'block_compressor=zstd';
/** A page then holds one column of a chunk. In pages of the usual size, an exome unpacks four times what it reads. */
const SMALL_PAGES = 'allocation_size=512B,leaf_page_max=8KB,memory_page_image_max=8KB';
/** To open an index, MongoDB unpacks every page below its root. Under a root of the usual size, that is all of ClinVar's 65 MB. */
const SMALL_ROOT = 'internal_page_max=4KB';
const NAMESPACE_EXISTS = 48;
const DUPLICATE_KEY = 11000;
// Hosted MongoDB often forbids choosing the compressor.
const OPTION_FORBIDDEN = [72, 8000];

export function isDuplicateKey(error: unknown): boolean {
  return error instanceof MongoServerError && error.code === DUPLICATE_KEY;
}

const storedAs = (configString: string): Document => ({ storageEngine: { wiredTiger: { configString } } });

async function createCompressed(
  { db, collectionName }: Pick<Collection, 'db' | 'collectionName'>,
  config = ZSTD,
): Promise<void> {
  try {
    await db.createCollection(collectionName, {
      ...storedAs(config),
      indexOptionDefaults: storedAs(`${ZSTD},${SMALL_ROOT}`),
    });
  } catch (error) {
    const code = error instanceof MongoServerError ? Number(error.code) : 0;
    if (code !== NAMESPACE_EXISTS && !OPTION_FORBIDDEN.includes(code)) throw error;
  }
}

/** Creates whichever collections and indexes are missing. */
export async function prepareCollections(collections: Collections): Promise<void> {
  const { variants, counts, copyColumns, genes, transcripts, tracks, batches, recipients } = collections;
  await Promise.all([
    ...[variants, counts, transcripts].map((collection) => createCompressed(collection)),
    createCompressed(copyColumns, `${ZSTD},${SMALL_PAGES}`),
  ]);
  const { byKind, byGene, byRsid, byClinvarId } = VARIANT_INDEX;
  await Promise.all([
    variants.createIndexes([byKind, byGene, byRsid, byClinvarId]),
    counts.createIndex({ isDirty: 1 }, { sparse: true }),
    copyColumns.createIndex({ chunk: 1 }),
    genes.createIndexes([
      { key: { keys: 1 } },
      { key: { transcripts: 1 }, sparse: true },
      { key: { 'loci.chromosome': 1, 'loci.start': 1, 'loci.end': 1 } },
    ]),
    transcripts.createIndex({ keys: 1 }),
    tracks.createIndexes(Object.values(TRACK_INDEX)),
    batches.createIndexes([
      { key: { status: 1, createdAt: 1 } },
      { key: { 'mail.dueAt': 1 }, sparse: true },
      { key: { cleanUpAt: 1 } },
    ]),
    recipients.createIndex({ forgetAt: 1 }, { expireAfterSeconds: 0 }),
  ]);
}

/** Makes an empty database a store. One that already is a store is only checked, never written to. */
export async function initialise(db: Db, mayCreate = true): Promise<void> {
  const { meta, variants } = collectionsOf(db);
  // Read before the meta document: another process that is filling a new store writes that one first.
  const holdsVariants = await variants.findOne({}, { projection: { _id: 1 } });
  const existing = await meta.findOne({ _id: 'store' });
  if (existing) return requireKnownFormat(existing);
  if (holdsVariants) {
    throw new UserError(
      'store_unavailable',
      `the database "${db.databaseName}" holds data that is not vargate's; name another one in MONGODB_URI`,
    );
  }
  if (!mayCreate) return;
  await prepareCollections(collectionsOf(db));
  await meta.insertOne(emptyMeta<string>()).catch((error: unknown) => {
    if (!isDuplicateKey(error)) throw error;
  });
}
