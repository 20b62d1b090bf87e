// A migration is the list `STEPS`, and a change of what is stored adds one entry to it. The process that gets the
// lease first raises the format, which locks older releases out. It then runs each step that is newer than the store,
// merges again whatever variants the steps have queued, and builds the column copy and the tiles. `meta` names the
// steps that are done, so after a kill the next process goes on from there; the interrupted step must be safe to run
// again. Other processes wait until the migration is over.
//
// Format 2 added the width of tallies, the further fields, transcripts, score tracks, constraint, panels and chains.
// Format 3 moved intervals to a collection of their own, packed the reference, kept reclassifications and coverage,
// and put a new column copy in place of the index `significance`.

import { setTimeout as sleep } from 'node:timers/promises';
import { type Collections, prepareCollections } from '../store/collections.ts';
import { isUnauthorised } from '../store/failures.ts';
import { FORMAT_VERSION, migrationNeeded } from '../store/meta.ts';
import type { Store } from '../store/store.ts';
import { StoreHeld } from '../store/writing/lease.ts';
import {
  dropColumnCopy,
  dropSignificanceIndex,
  packReference,
  readMetaToMigrate,
  storeTallyWidths,
} from '../store/writing/old-formats.ts';
import type { LiveWriter } from '../store/writing/writer.ts';
import { settleMissingTranscripts } from './missing-transcripts.ts';
import { recordCoverage } from './old-coverage.ts';
import type { ImportListener } from './report.ts';
import { finishSweeps } from './sweep.ts';

interface MigrationStep {
  /** The meta document lists the steps that are done by their names, so a released name never changes. */
  readonly name: string;
  /** The step runs on stores of any format before this one. */
  readonly format: number;
  /** It may be killed at any point, and is then run again. Its edits of the meta document are saved when it returns. */
  run(writer: LiveWriter, collections: Collections, listener: ImportListener): Promise<void> | void;
}

/** Format 1 did not record --keep, but the variants show which extras each import gave. */
async function recordKeptColumns(writer: LiveWriter): Promise<void> {
  const keeps = new Map(
    writer.meta.imports.filter(({ columns }) => !columns).map((entry) => [entry, [] as [string, string][]]),
  );
  for (const { name, slot } of keeps.size > 0 ? writer.meta.extras : []) {
    const givers = new Set<number>();
    for await (const { generation } of writer.valuesOfExtra(slot)) givers.add(generation);
    for (const [{ generation }, keep] of keeps) if (givers.has(generation)) keep.push([name, name]);
  }
  for (const [entry, keep] of keeps) writer.edit.updateImport(entry, { columns: { map: [], keep } });
}

/**
 * The steps run in this order. Merging reads every part of the store in today's layout, so a step that needs the variants
 * merged again only queues a sweep. The sweeps run after the last step, and the column copy is built after them.
 */
const STEPS: readonly MigrationStep[] = [
  { name: 'tally widths', format: 2, run: (_writer, collections) => storeTallyWidths(collections) },
  { name: 'further fields', format: 2, run: ({ edit }) => edit.queueFullSweep() },
  {
    name: 'packed reference',
    format: 3,
    run: ({ edit }, collections, { onProgress }) =>
      packReference(collections, (bases, share) => {
        onProgress?.('packing', bases, share);
        // The save renews the lease.
        return edit.save();
      }),
  },
  { name: 'kept columns', format: 3, run: recordKeptColumns },
  { name: 'significance index', format: 3, run: (_writer, collections) => dropSignificanceIndex(collections) },
  { name: 'column copy', format: 3, run: (_writer, collections) => dropColumnCopy(collections) },
  { name: 'coverage', format: 3, run: (writer, _collections, listener) => recordCoverage(writer, listener) },
  { name: 'genes without transcripts', format: 3, run: settleMissingTranscripts },
  { name: 'consequence in each gene', format: 3, run: ({ edit }) => edit.queueFullSweep() },
];

const WAIT_BETWEEN_TRIES_MS = 250;

async function runSteps(writer: LiveWriter, collections: Collections, listener: ImportListener): Promise<void> {
  const { edit, sink, meta } = writer;
  // Another process has finished it since this one looked.
  if (!meta.migration) return;
  const { from } = meta.migration;
  const done = [...meta.migration.done];
  listener.onNotice?.(`migrating the store from format ${from} to ${FORMAT_VERSION}, which older releases cannot open`);
  // This save raises the format, which locks older releases out before any data changes.
  await edit.save();
  await prepareCollections(collections);
  for (const { name, run } of STEPS.filter(({ name, format }) => format > from && !done.includes(name))) {
    await run(writer, collections, listener);
    done.push(name);
    edit.set({ migration: { from, done } });
    await edit.save();
  }
  await sink.repair();
  await finishSweeps(writer, listener);
  await writer.completeCopy(listener.onProgress);
  edit.set({ migration: undefined });
  await edit.save();
}

/** Brings a store of an earlier format to today's. While another process holds the store, it waits. */
export async function migrate(store: Store, listener: ImportListener): Promise<void> {
  let holder: string | undefined;
  for (let format = await store.oldFormat(); format; format = await store.oldFormat()) {
    try {
      await store.write('migrate', (writer) => runSteps(writer, store.written, listener), readMetaToMigrate);
    } catch (error) {
      if (isUnauthorised(error))
        throw migrationNeeded(format, "MONGODB_URI's user may not write, and that takes the role readWrite");
      if (!(error instanceof StoreHeld)) throw error;
      if (error.holder !== holder) listener.onNotice?.(`the store has to be migrated; waiting for ${error.holder}`);
      holder = error.holder;
      await sleep(WAIT_BETWEEN_TRIES_MS);
    }
  }
}
