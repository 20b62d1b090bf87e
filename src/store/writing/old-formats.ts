import { UNKNOWN_BASE } from '../../genome/reference.ts';
import type { Region } from '../../variant/region.ts';
import { type Collections, prepareCollections } from '../collections.ts';
import { CHUNK_LENGTH } from '../genome/loaded-bases.ts';
import { packBases } from '../genome/packed-bases.ts';
import { writeChunks } from '../genome/reference.ts';
import { FORMAT_VERSION, type Meta, oldFormatOf, requireKnownFormat, type Sweep } from '../meta.ts';
import type { MetaStorage } from '../meta-document.ts';

// Only migration reads what formats 1 and 2 stored.

/** Its intervals were in the document itself, and it queued a sweep for each region. */
interface Format2Meta extends Meta {
  readonly sweeps: readonly (Sweep & { region?: Region })[];
  /** Set while a migration from format 1 was unfinished. */
  readonly migratedTo?: number;
}

const FORMAT_1_TALLY_WIDTH = 38;

function fromFormat2({ migratedTo, sweeps, ...meta }: Format2Meta): Meta {
  return {
    ...meta,
    format: migratedTo ?? meta.format,
    sweeps: sweeps.map(({ region, ...sweep }) => (region ? { ...sweep, regions: [region] } : sweep)),
  };
}

/** The meta document of any known format, in today's shape. Saving it moves its intervals to their own collection. */
export async function readMetaToMigrate(storage: MetaStorage): Promise<Meta> {
  const stored = await storage.document();
  const meta =
    stored.format <= 2 ? fromFormat2(stored as unknown as Format2Meta) : await storage.read(requireKnownFormat);
  const from = oldFormatOf(meta);
  return from ? { ...meta, format: FORMAT_VERSION, migration: meta.migration ?? { from, done: [] } } : meta;
}

export async function storeTallyWidths({ counts }: Collections): Promise<void> {
  await counts.updateMany({ width: { $exists: false } }, { $set: { width: FORMAT_1_TALLY_WIDTH } });
}

export async function dropSignificanceIndex({ variants }: Collections): Promise<void> {
  if (await variants.indexExists('significance')) await variants.dropIndex('significance');
}

/** Its chunks are of no more use, and a collection keeps the size of pages that it was made with. */
export async function dropColumnCopy(collections: Collections): Promise<void> {
  await collections.copyHeaders.deleteMany({});
  await collections.copyColumns.drop();
  await prepareCollections(collections);
}

/** A backup holds no indexes, and the release that reads format 2 needs this one. */
export async function restoreOldIndexes({ variants }: Collections, format: number): Promise<void> {
  const options = { name: 'significance', partialFilterExpression: { t16: { $exists: true } } };
  if (format === 2) await variants.createIndex({ t16: 1, _id: 1 }, options);
}

/** Format 2 kept the reference as text, in this collection and in chunks of this many bases. */
export const TEXT_REFERENCE = 'reference';
const TEXT_CHUNK_LENGTH = 2_048;
const PACKED_PER_WRITE = 250;

export async function packReference(
  { reference }: Collections,
  beforeWrite: (bases: number, share: number) => Promise<void>,
): Promise<void> {
  const old = reference.db.collection<{ _id: number; bases: string }>(TEXT_REFERENCE);
  const letters = new Map<number, Buffer>();
  const chunks = await old.estimatedDocumentCount();
  let done = 0;
  const flush = async (): Promise<void> => {
    await beforeWrite(done * TEXT_CHUNK_LENGTH, done / Math.max(done, chunks, 1));
    if (letters.size > 0)
      await writeChunks(
        reference,
        Array.from(letters, ([_id, own]) => ({ _id, ...packBases(own) })),
      );
    letters.clear();
  };
  for await (const { _id, bases } of old.find({}, { sort: { _id: 1 }, batchSize: 4_000 })) {
    const coordinate = _id * TEXT_CHUNK_LENGTH;
    const id = Math.floor(coordinate / CHUNK_LENGTH);
    if (!letters.has(id)) {
      if (letters.size >= PACKED_PER_WRITE) await flush();
      letters.set(id, Buffer.alloc(CHUNK_LENGTH, UNKNOWN_BASE));
    }
    letters.get(id)?.write(bases, coordinate % CHUNK_LENGTH, 'latin1');
    done++;
  }
  await flush();
  await old.drop();
}
