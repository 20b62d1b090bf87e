import type { Writer } from '../store/writer.ts';
import { BATCH_SIZE, RecordBuilder, showsTheSame } from './merger.ts';
import { rulesOf } from './rules.ts';

/** Works off the store's queued re-merges. Each batch saves its place, so an interrupted sweep resumes. */
export async function finishSweeps(writer: Writer, onProgress: (variants: number) => void): Promise<void> {
  let done = 0;
  for (let sweep = writer.meta.sweeps[0]; sweep; sweep = writer.meta.sweeps[0]) {
    const records = await writer.readSweep(sweep, BATCH_SIZE);
    const builder = new RecordBuilder(rulesOf(writer.meta));
    const changes = records
      .map((before) => ({ before, after: builder.build(before.variant, before.contributions) }))
      .filter(({ before, after }) => !showsTheSame(before, after));
    await writer.commit(changes, builder.geneNames);
    const last = records[BATCH_SIZE - 1];
    if (last) sweep.after = last.key;
    else writer.meta.sweeps.shift();
    await writer.saveMeta();
    done += records.length;
    onProgress(done);
  }
}
