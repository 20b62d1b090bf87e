import type { Collection } from 'mongodb';
import type { Track } from '../meta.ts';
import type { ChunkDocument, EncodedChunk } from './chunk.ts';

/** A chunk of either kind of track. */
type Stored = Pick<EncodedChunk, 'bin' | 'digest'>;

/** Writes and deletes the chunks of tracks, a batch at a time, so that no command outlasts the lease. */
export class ChunkStore {
  readonly #chunks: Collection<ChunkDocument>;
  readonly #renew: () => Promise<void>;

  constructor(chunks: Collection<ChunkDocument>, renew: () => Promise<void>) {
    this.#chunks = chunks;
    this.#renew = renew;
  }

  /** Whether a stored batch is exactly these chunks. */
  async holds(track: number, batch: number, chunks: readonly EncodedChunk[]): Promise<boolean> {
    const { missing, stale } = await this.#compare(track, batch, chunks);
    return missing.length + stale.length === 0;
  }

  /** Makes a stored batch these chunks. Those that it has already are not written again. */
  async write(track: number, batch: number, chunks: readonly Stored[]): Promise<void> {
    const { missing, stale } = await this.#compare(track, batch, chunks);
    await this.#renew();
    if (stale.length > 0) await this.#chunks.deleteMany({ _id: { $in: stale } });
    if (missing.length > 0) await this.#chunks.insertMany(missing, { ordered: false });
  }

  async copy(from: number, to: number, batch: number): Promise<void> {
    await this.write(to, batch, await this.#chunks.find({ track: from, batch }).toArray());
  }

  /** Deletes a track's batches from this one on. */
  async truncate(track: number, first: number): Promise<void> {
    for (const batch of await this.#chunks.distinct('batch', { track, batch: { $gte: first } })) {
      await this.#renew();
      await this.#chunks.deleteMany({ track, batch });
    }
  }

  async keepOnly(tracks: readonly number[]): Promise<void> {
    for (const track of await this.#chunks.distinct('track'))
      if (!tracks.includes(track)) await this.truncate(track, 0);
  }

  async #compare(
    track: number,
    batch: number,
    chunks: readonly Stored[],
  ): Promise<{ missing: ChunkDocument[]; stale: string[] }> {
    const held = await this.#chunks.find({ track, batch }, { projection: { _id: 1 } }).toArray();
    const wanted = new Map(chunks.map((chunk) => [`${track} ${batch} ${chunk.digest}`, chunk]));
    const stale: string[] = [];
    for (const { _id } of held) if (!wanted.delete(_id)) stale.push(_id);
    return { stale, missing: [...wanted].map(([_id, chunk]) => ({ ...chunk, _id, track, batch }) as ChunkDocument) };
  }
}

/**
 * Writes one file's batches in turn. While they equal those of a finished import, nothing is written, and a file that
 * equals it to the end shares its chunks.
 */
export class TrackWriter {
  readonly #store: ChunkStore;
  readonly #id: number;
  #model: Track | undefined;
  #batches = 0;
  #chunks = 0;

  constructor(store: ChunkStore, id: number, model?: Track) {
    this.#store = store;
    this.#id = id;
    this.#model = model;
  }

  async write(chunks: readonly EncodedChunk[]): Promise<void> {
    if (!this.#model || !(await this.#store.holds(this.#model.id, this.#batches, chunks))) {
      await this.#leaveModel();
      await this.#store.write(this.#id, this.#batches, chunks);
    }
    this.#batches++;
    this.#chunks += new Set(chunks.map(({ digest }) => digest)).size;
  }

  /** Says where the chunks are. */
  async end(): Promise<Omit<Track, 'columns'>> {
    const batches = this.#batches;
    const chunks = this.#chunks;
    if (this.#model?.batches === batches) return { id: this.#model.id, batches, chunks };
    await this.#leaveModel();
    // An interrupted import of a longer file may have left more.
    await this.#store.truncate(this.#id, batches);
    return { id: this.#id, batches, chunks };
  }

  async #leaveModel(): Promise<void> {
    for (let batch = 0; this.#model && batch < this.#batches; batch++)
      await this.#store.copy(this.#model.id, this.#id, batch);
    this.#model = undefined;
  }
}
