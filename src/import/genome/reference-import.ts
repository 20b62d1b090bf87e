import { UserError } from '../../errors.ts';
import { NOTHING_IN_REGIONS } from '../../formats/input/indexed/faidx.ts';
import { hullsOf, type Region } from '../../variant/region.ts';
import type { ReferenceFile, Sequence } from '../readers/genome/fasta.ts';
import { inside } from '../regions.ts';
import { type ImportReport, OUTSIDE } from '../report.ts';
import type { ImportRun } from '../run.ts';
import { sweepAfterReference } from '../sweep-rules.ts';
import { ReferenceCheck } from './assembly-checks.ts';

/** Stores sequences, each while the next is read. */
class SequenceWriter {
  readonly #run: ImportRun;
  readonly #unlisted: Region[] = [];
  #writing: Promise<void> = Promise.resolve();

  constructor(run: ImportRun) {
    this.#run = run;
  }

  /** Resolves once the sequence's bases are no longer needed. */
  async add({ region, bases }: Sequence): Promise<void> {
    await this.settled();
    const { spans } = await this.#run.entry();
    const write = await this.#run.writer.sink?.packReference(region, bases);
    this.#writing = Promise.resolve(write?.()).then(async () => {
      // Each save writes the whole list, so saving as it doubles keeps the time linear in the slices.
      if (this.#unlisted.push(region) > spans.length && !this.#run.options.wholeOrNothing) await this.publish();
    });
    // A failure is thrown where it is next awaited.
    this.#writing.catch(() => undefined);
  }

  settled(): Promise<void> {
    return this.#writing;
  }

  /** Records the stored stretches as loaded, together with the sweeps that they call for. */
  async publish(): Promise<void> {
    const entry = await this.#run.entry();
    const { writer } = this.#run;
    const slices = this.#unlisted.splice(0);
    writer.edit.updateImport(entry, { spans: [...entry.spans, ...slices] });
    writer.edit.queue(...hullsOf(slices).flatMap((hull) => sweepAfterReference(writer.meta, hull)));
    await this.#run.save();
  }
}

function stretchesOf({ region: whole, bases, assembly }: Sequence, regions: readonly Region[] | undefined): Sequence[] {
  return inside([whole], regions).map((region) => ({
    region,
    bases: bases.subarray(region.start - whole.start, region.end - whole.start + 1),
    assembly,
  }));
}

async function readSequences(
  run: ImportRun,
  file: ReferenceFile,
  check: ReferenceCheck,
  stored: SequenceWriter,
): Promise<void> {
  // The mitochondrion says nothing of the assembly, so it waits until the other sequences have been admitted.
  const mitochondria: Sequence[] = [];
  let bases = 0;
  run.options.onProgress?.('packing', bases);
  for await (const sequence of file.sequences) {
    const stretches = typeof sequence === 'string' ? [] : stretchesOf(sequence, run.options.regions);
    for (const stretch of stretches) {
      if (stretch.region.chromosome === 'MT') mitochondria.push({ ...stretch, bases: Buffer.from(stretch.bases) });
      else {
        await stored.settled();
        run.admitAssemblyOrName(stretch.assembly);
        await check.admit(stretch);
        await stored.add(stretch);
      }
    }
    const skips = stretches.length > 0 ? [] : [typeof sequence === 'string' ? sequence : OUTSIDE];
    run.account({ line: 0, text: '', skips }, stretches.length > 0);
    for (const stretch of stretches) bases += stretch.bases.length;
    run.options.onProgress?.('packing', bases);
  }
  for (const sequence of mitochondria) await stored.add(sequence);
}

async function storeSequences(run: ImportRun, file: ReferenceFile): Promise<void> {
  const { rows } = run.report;
  const check = new ReferenceCheck(run);
  const stored = new SequenceWriter(run);
  // No write may outlast the lease.
  await readSequences(run, file, check, stored).finally(() => stored.settled());
  if (rows.loaded === 0 && run.regions) throw new UserError('refused', NOTHING_IN_REGIONS);
  if (rows.loaded === 0)
    throw new UserError('unreadable_file', 'no sequence in the FASTA file is named as a chromosome, such as >chr17');
  await stored.publish();
  check.conclude();
}

/** Stores a reference, and moves the indels that were stored before it to their left-aligned keys. A row is a sequence. */
export async function importReference(run: ImportRun, file: ReferenceFile): Promise<ImportReport> {
  try {
    await storeSequences(run, file);
  } catch (error) {
    const isFilesFault = error instanceof UserError && error.code !== 'store_unavailable';
    if (isFilesFault && run.options.wholeOrNothing && run.hasBegun) {
      run.writer.edit.dropImport(await run.entry());
      await run.writer.sink?.prune(run.writer.meta);
      await run.writer.end();
    }
    throw error;
  }
  return run.finish();
}
