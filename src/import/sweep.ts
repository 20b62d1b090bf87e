import type { FullRecord } from '../store/codec.ts';
import { keyOf } from '../store/keys.ts';
import type { Change, Writer } from '../store/writer.ts';
import { joinContributions } from '../variant/contribution.ts';
import { normalise } from '../variant/normalise.ts';
import { BATCH_SIZE, RecordBuilder, showsTheSame } from './merger.ts';
import { rulesOf } from './rules.ts';

/** Normalises and merges records again. One whose key changes joins the record that is already there. */
async function remerge(writer: Writer, records: readonly FullRecord[]): Promise<void> {
  const builder = new RecordBuilder(rulesOf(writer.meta));
  const reference = writer.reference();
  const moves = await Promise.all(
    records.map(async (record) => {
      const variant = await normalise(record.variant, reference);
      return { record, variant, key: keyOf(variant) };
    }),
  );
  const moved = moves.filter(({ record, key }) => key !== record.key);
  const before = new Map([
    ...(await writer.read(moved.map(({ key }) => key))),
    ...records.map((record) => [record.key, record] as const),
  ]);

  const after = new Map<string, FullRecord>();
  for (const { record, variant, key } of moves) {
    const held = (after.get(key) ?? before.get(key))?.contributions ?? [];
    after.set(key, builder.build(variant, joinContributions(held, record.contributions)));
  }
  const changes: Change[] = moved.map(({ record }) => ({ before: record }));
  for (const [key, record] of after) {
    const old = before.get(key);
    if (!old || old.contributions.length !== record.contributions.length || !showsTheSame(old, record)) {
      changes.push({ before: old, after: record });
    }
  }
  await writer.commit(changes, builder.geneNames);
}

/** Works off the store's queued re-merges. Each batch saves its place, so an interrupted sweep resumes. */
export async function finishSweeps(writer: Writer, onProgress: (variants: number) => void): Promise<void> {
  let done = 0;
  for (let sweep = writer.meta.sweeps[0]; sweep; sweep = writer.meta.sweeps[0]) {
    const records = await writer.readSweep(sweep, BATCH_SIZE);
    await remerge(writer, records);
    const last = records[BATCH_SIZE - 1];
    if (last) sweep.after = last.key;
    else writer.meta.sweeps.shift();
    await writer.saveMeta();
    done += records.length;
    onProgress(done);
  }
}
