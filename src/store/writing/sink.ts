// One process writes at a time, under a lease that expires after 30 s, or at once if its holder is known to be dead.
// For each batch of 4,000 variants it marks their positions dirty on the affected roots, writes the variants, and
// updates the nodes from the leaves up. Readers count dirty bins live, so counts are exact whenever no write is in
// flight, also after a crash. Every write is journalled before the next, which costs an import about 5%.

import type { GeneListing } from '../../genome/gene-index.ts';
import type { TranscriptModel } from '../../genome/transcripts/model.ts';
import type { Region } from '../../variant/region.ts';
import { keepChanges, type Update } from '../change-documents.ts';
import { type Collections, prepareCollections } from '../collections.ts';
import { FirstLoadCopy } from '../copy/first-load.ts';
import { CopyUpkeep } from '../copy/upkeep.ts';
import { decodeCoordinates, encodeCoordinates, geneOfRoot, nodeId, ROOT } from '../counts/node.ts';
import { CountSource } from '../counts/source.ts';
import { recountAt, TreeUpdate } from '../counts/update.ts';
import { geneDocument, geneTableGenerations, listingGenerations } from '../genes/gene-listings.ts';
import type { ChainDocument } from '../genome/chain-document.ts';
import { packRegion, referenceSpans, writeReference } from '../genome/reference.ts';
import { completeTiles } from '../genome/tile-upkeep.ts';
import { ofGenerations, writeTranscripts } from '../genome/transcript-documents.ts';
import type { Meta } from '../meta.ts';
import type { MetaStorage } from '../meta-document.ts';
import type { PanelDocument } from '../panels/panel-document.ts';
import { ChunkStore } from '../tracks/chunk-store.ts';
import type { ChangeSet, DeltasByTree } from './changes.ts';
import type { Lease } from './lease.ts';
import { type Reclassification, type ReclassificationLog, storedLog } from './reclassification-log.ts';

/** Every write to the store's data. It cannot be made without the lease, and keeps the counts true at every step. */
export class Sink {
  readonly reclassifications: ReclassificationLog;
  readonly tracks: ChunkStore;
  readonly copy: CopyUpkeep;
  readonly #collections: Collections;
  readonly #metaStorage: MetaStorage;
  readonly #counts: CountSource;
  readonly #renewLease: () => Promise<void>;
  #prepared: Promise<void> | undefined;

  constructor(collections: Collections, metaStorage: MetaStorage, lease: Lease) {
    this.#collections = collections;
    this.#metaStorage = metaStorage;
    this.#counts = new CountSource(collections);
    this.#renewLease = () => lease.renew();
    this.tracks = new ChunkStore(collections.tracks, this.#renewLease);
    this.copy = new CopyUpkeep(collections, this.#renewLease);
    this.reclassifications = storedLog(collections.reclassifications);
  }

  /** Adds any missing collection or index, and recounts wherever an interrupted write left the counts dirty. */
  async repair(): Promise<void> {
    this.#prepared ??= prepareCollections(this.#collections);
    await this.#prepared;
    const roots = await this.#collections.counts.find({ isDirty: true }).toArray();
    await this.#updateCounts(
      new Map(roots.map((root) => [geneOfRoot(root._id), decodeCoordinates(root.dirty).map(recountAt)])),
    );
  }

  async writeMeta(meta: Meta): Promise<void> {
    await this.#renewLease();
    await this.#metaStorage.write(meta);
  }

  pruneIntervals(): Promise<void> {
    return this.#metaStorage.prune();
  }

  /** Marks what is derived from the variants as out of date, writes them, and then brings the counts up to date. */
  async commit({ size, writes, deltas, stale, geneNames }: ChangeSet): Promise<void> {
    if (size === 0) return;
    await this.#renewLease();
    await this.copy.markStale(stale);
    await this.#markDirty(deltas, geneNames);
    await writes.send(this.#collections.variants);
    await this.#updateCounts(deltas);
  }

  /** Gives nothing if the store holds any variant. */
  async copyOfFirstLoad(): Promise<FirstLoadCopy | undefined> {
    if (await this.#collections.variants.findOne({}, { projection: { _id: 1 } })) return undefined;
    await this.copy.clear();
    return new FirstLoadCopy();
  }

  async writeSamples(digest: string, fingerprints: Buffer): Promise<void> {
    await this.#collections.samples.replaceOne({ _id: digest }, { fingerprints }, { upsert: true });
  }

  async writeLineDigests(id: number, digests: Buffer): Promise<void> {
    await this.#collections.lineDigests.insertOne({ import: id, digests });
  }

  keepChanges(update: Update, rows: readonly Reclassification[]): Promise<void> {
    return keepChanges(this.#collections.changes, update, rows);
  }

  /** Deletes the kept reclassifications of one update, or all those of some sources. */
  async forgetChanges(of: Pick<Update, 'at'> | Pick<Update, 'sources'>): Promise<void> {
    await this.#collections.changes.deleteMany('at' in of ? of : { sources: { $in: [...of.sources] } });
  }

  async writeChain(chain: ChainDocument): Promise<void> {
    await this.#collections.chains.replaceOne({ _id: chain._id }, chain, { upsert: true });
  }

  /** Without a panel, it deletes the one of that key. */
  async writePanel(_id: string, panel: PanelDocument | undefined): Promise<void> {
    const { panels } = this.#collections;
    await (panel ? panels.replaceOne({ _id }, panel, { upsert: true }) : panels.deleteOne({ _id }));
  }

  /** Resolves once `bases` are no longer needed, to the function that stores them. */
  async packReference(region: Region, bases: Buffer): Promise<() => Promise<void>> {
    const chunks = await packRegion(this.#collections.reference, region, bases);
    return async () => {
      await this.#renewLease();
      await writeReference(this.#collections.reference, chunks);
    };
  }

  async writeGenes(
    generation: number,
    listings: readonly GeneListing[],
    models: readonly TranscriptModel[],
  ): Promise<void> {
    await writeTranscripts(this.#collections.transcripts, generation, models, this.#renewLease);
    if (listings.length > 0)
      await this.#collections.genes.insertMany(listings.map((listing) => geneDocument(generation, listing)));
  }

  completeTiles(meta: Meta): Promise<void> {
    return completeTiles(this.#collections, meta, this.#renewLease);
  }

  /** Deletes the column copy and the tiles, which can be made again from the rest. */
  async deleteCopies(): Promise<void> {
    await this.copy.clear();
    await this.#collections.tiles.deleteMany({});
  }

  /** Deletes what belongs to imports that were replaced, removed or never finished. */
  async prune(meta: Meta): Promise<void> {
    const { genes, transcripts, chains, samples, lineDigests, reference } = this.#collections;
    const generations = listingGenerations(meta);
    const kept = meta.imports.filter(({ retired }) => !retired);
    await genes.deleteMany({ generation: { $nin: geneTableGenerations(meta) } });
    await transcripts.deleteMany(generations.length > 0 ? { $nor: ofGenerations(generations) } : {});
    await chains.deleteMany({ _id: { $nin: kept.map(({ generation }) => generation) } });
    await samples.deleteMany({ _id: { $nin: kept.flatMap((entry) => entry.samples ?? []) } });
    await lineDigests.deleteMany({ import: { $nin: kept.flatMap((entry) => entry.lineDigests?.id ?? []) } });
    await this.tracks.keepOnly(kept.flatMap(({ track }) => track?.id ?? []));
    if (referenceSpans(meta).regions.length === 0) await reference.deleteMany({});
  }

  /** What is derived from the variants goes first, so that it never outlives them. */
  async deleteData(): Promise<void> {
    await this.deleteCopies();
    for (const name of ['counts', 'lineDigests', 'variants', 'reference', 'genes', 'changes', 'transcripts'] as const)
      await this.#collections[name].deleteMany({});
    await this.tracks.keepOnly([]);
  }

  async #markDirty(deltas: DeltasByTree, geneNames: ReadonlyMap<string, string>): Promise<void> {
    const marks = [...deltas].map(([gene, treeDeltas]) => {
      const dirty = encodeCoordinates(treeDeltas.map(({ coordinate }) => coordinate));
      const name = gene === undefined ? undefined : geneNames.get(gene);
      // $max picks C10orf2 over C10ORF2, whichever file came first.
      const update = { $set: { dirty, isDirty: true as const }, ...(name && { $max: { name } }) };
      return { updateOne: { filter: { _id: nodeId(gene, ROOT) }, update, upsert: true } };
    });
    if (marks.length > 0) await this.#collections.counts.bulkWrite(marks, { ordered: false });
  }

  async #updateCounts(deltas: DeltasByTree): Promise<void> {
    const plans = await Promise.all([...deltas].map(([gene, list]) => TreeUpdate.plan(this.#counts, gene, list)));
    if (plans.length > 0) await this.#collections.counts.bulkWrite(plans.flat(), { ordered: true });
  }
}
