import { listedBy } from '../fields/columns/column.ts';
import { FIELD } from '../fields/fields.ts';
import { normalise } from '../genome/normalise.ts';
import { type Contribution, isWithdrawal, withoutTrackRows } from '../merge/contribution.ts';
import { joinContributions } from '../merge/history.ts';
import type { FullRecord } from '../store/documents/codec.ts';
import { keyOf } from '../store/documents/keys.ts';
import type { Sweep } from '../store/meta.ts';
import type { Store } from '../store/store.ts';
import { type Change, ChangeSet } from '../store/writing/changes.ts';
import type { SweepStep } from '../store/writing/store-view.ts';
import type { Writer } from '../store/writing/writer.ts';
import { regionHolds, uniteRegions } from '../variant/region.ts';
import { RegionSet } from '../variant/region-set.ts';
import type { Variant } from '../variant/variant.ts';
import { settleMissingTranscripts } from './missing-transcripts.ts';
import type { ImportListener } from './report.ts';
import { answersAlike, RecordBuilder, VARIANTS_PER_WRITE } from './variants/record-builder.ts';

const WATCHED_FIELDS = ['clnsig', 'cohort_af'] as const;

/** How many variants are left without a value that they had. */
export type Losses = Record<(typeof WATCHED_FIELDS)[number], number>;

export function isSpared({ key, variant }: Pick<FullRecord, 'key' | 'variant'>, removal: Sweep['removal']): boolean {
  return Boolean(removal?.sparedKeys?.includes(key) || removal?.spared.some((site) => regionHolds(site, variant)));
}

/** The contributions that still keep a variant in the lists after a sweep. */
export function survivors(
  record: FullRecord,
  all: readonly Contribution[],
  { removal, generations }: Sweep,
): readonly Contribution[] {
  const contributions = withoutTrackRows(all);
  if (!removal) return contributions;
  const rows = contributions.filter((row) => !isWithdrawal(row));
  let isGivenAgain = false;
  const kept = rows.flatMap((row): Contribution | [] => {
    const { generation } = row;
    const takeover = removal.takeovers?.find(({ old, heir }) => generation === old || generation === heir);
    const leaves = takeover
      ? generation === takeover.old && contributions.some((other) => other.generation === takeover.heir)
      : generations?.includes(generation);
    if (leaves) return [];
    isGivenAgain ||= takeover !== undefined || generation >= removal.successor;
    return takeover ? { ...row, generation: takeover.final } : row;
  });
  return !isGivenAgain && isSpared(record, removal) ? rows : kept.sort((a, b) => a.generation - b.generation);
}

/** A new reference may move an indel to the left of all that its import covered. The coverage then follows it. */
async function followMoves(writer: Writer, moves: readonly { record: FullRecord; variant: Variant }[]): Promise<void> {
  for (const entry of moves.length > 0 ? writer.meta.imports : []) {
    const { generation, covers } = entry;
    if (!covers) continue;
    const strays = moves
      .filter(({ record }) => record.contributions.some((contribution) => contribution.generation === generation))
      .filter(({ variant }) => !RegionSet.of(covers).holds(variant))
      .map(({ variant: { chromosome, position } }) => ({ chromosome, start: position, end: position }));
    if (strays.length === 0) continue;
    writer.edit.updateImport(entry, { covers: uniteRegions([...covers, ...strays]) });
    await writer.edit.save();
  }
}

/** Normalises and merges records again. One whose key changes joins the record that is already there. */
async function remerge(writer: Writer, records: readonly FullRecord[], sweep: Sweep, losses: Losses): Promise<void> {
  const reference = writer.genome().reference;
  const steps = await Promise.all(
    records.map(async (record) => {
      const variant = await normalise(record.variant, reference);
      return { record, variant, key: keyOf(variant), kept: survivors(record, record.contributions, sweep) };
    }),
  );
  const staying = steps.filter(({ kept }) => kept.length > 0);
  await followMoves(
    writer,
    staying.filter(({ record, key }) => key !== record.key),
  );
  const builder = await RecordBuilder.of(
    writer,
    staying.map(({ variant }) => variant),
  );
  const swept = new Map(records.map((record) => [record.key, record]));
  const targets = await writer.read(staying.map(({ key }) => key).filter((key) => !swept.has(key)));

  const after = new Map<string, FullRecord>();
  for (const { variant, key, kept } of staying) {
    const held = (after.get(key) ?? targets.get(key))?.contributions;
    after.set(key, builder.build(variant, held ? joinContributions(held, kept) : kept, key));
  }
  const changes: Change[] = records.filter(({ key }) => !after.has(key)).map((before) => ({ before }));
  for (const [key, record] of after) {
    const before = swept.get(key) ?? targets.get(key);
    if (!before || listedBy(before).join() !== listedBy(record).join() || !answersAlike(before, record))
      changes.push({ before, after: record });
  }
  const written = new ChangeSet(builder.geneNames);
  for (const change of changes) written.add(change);
  await writer.sink?.commit(written);
  for (const name of WATCHED_FIELDS) {
    const { slot } = FIELD[name];
    losses[name] += changes.filter(
      ({ before, after }) => after && before?.values[slot] !== undefined && after.values[slot] === undefined,
    ).length;
  }
}

/** Runs the queued sweeps, and resumes one that was interrupted. A dry run only drops them. */
export async function finishSweeps(writer: Writer, { onProgress }: ImportListener): Promise<Losses> {
  const losses = { clnsig: 0, cohort_af: 0 };
  for (let sweep = writer.meta.sweeps[0]; sweep; sweep = writer.meta.sweeps[0]) {
    const shareBefore = await writer.shareOf(sweep.regions);
    let done = 0;
    let { after } = sweep;
    do {
      onProgress?.('merging', done, after === undefined ? 0 : shareBefore(after));
      const step: SweepStep = writer.sink
        ? await writer.readSweep({ ...sweep, after }, VARIANTS_PER_WRITE)
        : { records: [] };
      await remerge(writer, step.records, sweep, losses);
      ({ after } = step);
      writer.edit.advanceSweep(after);
      await writer.edit.save();
      done += step.records.length;
    } while (after !== undefined);
  }
  return losses;
}

/** Call before any change to a store. It first finishes what an interrupted writer left. */
export async function beginWriting(writer: Writer, listener: ImportListener): Promise<void> {
  await writer.begin();
  await finishSweeps(writer, listener);
}

/** Finishes what an interrupted writer left, and builds what the column copy lacks, or with `rebuildsCopy` all of it. */
export function repairStore(store: Store, listener: ImportListener, rebuildsCopy = false): Promise<void> {
  return store.write('migrate', async (writer) => {
    const { sink, meta } = writer;
    if (rebuildsCopy) await sink.deleteCopies();
    if (meta.writing) {
      await beginWriting(writer, listener);
      await settleMissingTranscripts(writer);
      await writer.edit.save();
      await finishSweeps(writer, listener);
      return writer.end(listener.onProgress);
    }
    // The data does not change, so the store keeps its revision.
    await sink.repair();
    await writer.completeCopy(listener.onProgress);
  });
}
