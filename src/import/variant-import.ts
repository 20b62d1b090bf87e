import type { ImportEntry } from '../store/meta.ts';
import { completeCohortFrequency } from '../variant/frequencies.ts';
import { canShiftLeft, normalise, trim } from '../variant/normalise.ts';
import { kindOf } from '../variant/variant.ts';
import { BATCH_SIZE, mergeBatch } from './merger.ts';
import type { ReadAllele, ReadRow, VariantFile } from './readers/variant-file.ts';
import { countSkip, type ImportReport } from './report.ts';
import { clinicalSweeps, settleCohort } from './rules.ts';
import type { ImportRun } from './run.ts';
import { Survey } from './survey.ts';

interface PendingAllele extends ReadAllele {
  readonly line: number;
}

/** Takes a file's variants into the store, a batch at a time. */
export class VariantImport {
  readonly #run: ImportRun;
  readonly #survey = new Survey();

  constructor(run: ImportRun) {
    this.#run = run;
  }

  async load(file: VariantFile): Promise<ImportReport> {
    this.#run.admitAssembly(file.assembly);
    let batch: PendingAllele[] = [];
    // The next batch is parsed while MongoDB writes this one.
    let writing: Promise<void> = Promise.resolve();
    try {
      for await (const rows of file.rows) {
        for (const row of rows) {
          this.#take(row, batch);
          if (batch.length < BATCH_SIZE) continue;
          await writing;
          writing = this.#write(batch);
          writing.catch(() => undefined);
          batch = [];
        }
        this.#run.options.onProgress?.('reading', this.#run.report.rows.read);
      }
    } finally {
      await writing;
    }
    if (batch.length > 0) await this.#write(batch);
    return this.#run.finish((entry) => this.#settle(entry));
  }

  #take({ line, text, alleles, skips, problem }: ReadRow, batch: PendingAllele[]): void {
    const { report, options } = this.#run;
    report.rows.read++;
    if (problem !== undefined) {
      report.rows.rejected++;
      options.onRejection?.({ line, reason: problem, text });
      return;
    }
    for (const reason of skips) countSkip(report, reason);
    report.rows[alleles.length > 0 ? 'loaded' : 'skipped']++;
    for (const { variant, values, transcriptRank } of alleles) {
      const trimmed = trim(variant);
      completeCohortFrequency(values);
      // Noted before left-alignment, so that a span does not depend on when the reference was loaded.
      this.#survey.notePosition(trimmed);
      this.#survey.noteValues(values);
      batch.push({ line, variant: trimmed, values, transcriptRank });
    }
  }

  async #write(batch: readonly PendingAllele[]): Promise<void> {
    const { writer, report } = this.#run;
    const entry = await this.#run.entry();
    // What the rules depend on is saved before the variants that depend on it.
    this.#survey.writeTo(entry);
    if (entry.blocks.includes('cohort')) writer.meta.cohortSource ??= entry.source;
    await this.#run.save();

    const incoming = batch.map(({ line, variant, values, transcriptRank }) => ({
      variant,
      // Only an indel can later turn out to be another row's variant.
      contribution: {
        generation: entry.generation,
        line: kindOf(variant) === 'SNV' ? 0 : line,
        transcriptRank,
        values,
      },
    }));
    const reference = writer.reference();
    await Promise.all(
      incoming
        .filter(({ variant }) => canShiftLeft(variant))
        .map(async (each) => {
          each.variant = await normalise(each.variant, reference);
        }),
    );
    await mergeBatch(writer, incoming, report.variants);
  }

  #settle(entry: ImportEntry): void {
    const { meta } = this.#run.writer;
    const { onNotice } = this.#run.options;
    this.#survey.writeTo(entry);
    if (entry.kind === 'clinvar') meta.sweeps.push(...clinicalSweeps(meta, entry.spans));
    const previousCohort = meta.cohortSource;
    settleCohort(meta);
    if (meta.cohortSource !== previousCohort) {
      onNotice?.(`cohort_* and filter_status now come from "${meta.cohortSource}", not "${previousCohort}"`);
    } else if (entry.blocks.includes('cohort') && meta.cohortSource !== entry.source) {
      onNotice?.(`cohort_* and filter_status still come from "${meta.cohortSource}", not from this file`);
    }
  }
}
