import type { ImportEntry } from '../store/meta.ts';
import type { Writer } from '../store/writer.ts';
import type { Assembly } from '../variant/chromosomes.ts';
import { completeCohortFrequency } from '../variant/frequencies.ts';
import { trim } from '../variant/normalise.ts';
import { kindOf } from '../variant/variant.ts';
import { admitAssembly, makeRoom } from './admission.ts';
import { BATCH_SIZE, mergeBatch } from './merger.ts';
import type { ReadAllele, ReadRow, VariantFile } from './readers/variant-file.ts';
import { countSkip, type ImportListener, type ImportReport } from './report.ts';
import { clinicalSweeps, settleCohort } from './rules.ts';
import { Survey } from './survey.ts';
import { finishSweeps } from './sweep.ts';

export interface ImportOptions extends ImportListener {
  readonly source?: string | undefined;
  readonly assembly?: Assembly | undefined;
}

export interface FileIdentity {
  readonly name: string;
  /** Asked once the file has been read to its end. */
  checksum(): string | undefined;
}

interface PendingAllele extends ReadAllele {
  readonly line: number;
}

/** One file's way into the store. Nothing is written until it has given a variant. */
export class VariantImport {
  readonly report: ImportReport;
  readonly #writer: Writer;
  readonly #file: VariantFile;
  readonly #identity: FileIdentity;
  readonly #options: ImportOptions;
  readonly #survey = new Survey();
  #assembly: Assembly | undefined;
  #entry: ImportEntry | undefined;

  constructor(writer: Writer, file: VariantFile, identity: FileIdentity, options: ImportOptions) {
    this.#writer = writer;
    this.#file = file;
    this.#identity = identity;
    this.#options = options;
    this.report = {
      format: file.format,
      source: options.source ?? file.source,
      release: file.release,
      rows: { read: 0, loaded: 0, skipped: 0, rejected: 0 },
      variants: { added: 0, changed: 0, unchanged: 0 },
      skips: new Map(),
      unusedColumns: file.unusedColumns,
    };
  }

  async run(): Promise<ImportReport> {
    this.#assembly = admitAssembly(this.#writer.meta, this.#file.assembly, this.#options.assembly);
    let batch: PendingAllele[] = [];
    // The next batch is parsed while MongoDB writes this one.
    let writing: Promise<void> = Promise.resolve();
    try {
      for await (const rows of this.#file.rows) {
        for (const row of rows) {
          this.#take(row, batch);
          if (batch.length < BATCH_SIZE) continue;
          await writing;
          writing = this.#write(batch);
          writing.catch(() => undefined);
          batch = [];
        }
        this.#options.onProgress?.('reading', this.report.rows.read);
      }
    } finally {
      await writing;
    }
    if (batch.length > 0) await this.#write(batch);
    if (this.#entry) await this.#finish(this.#entry);
    return this.report;
  }

  #take({ line, text, alleles, skips, problem }: ReadRow, batch: PendingAllele[]): void {
    const { rows } = this.report;
    rows.read++;
    if (problem !== undefined) {
      rows.rejected++;
      this.#options.onRejection?.({ line, reason: problem, text });
      return;
    }
    for (const reason of skips) countSkip(this.report, reason);
    rows[alleles.length > 0 ? 'loaded' : 'skipped']++;
    for (const { variant, values, transcriptRank } of alleles) {
      const trimmed = trim(variant);
      completeCohortFrequency(values);
      this.#survey.notePosition(trimmed);
      this.#survey.noteValues(values);
      batch.push({ line, variant: trimmed, values, transcriptRank });
    }
  }

  async #start(): Promise<ImportEntry> {
    const { kind, release } = this.#file;
    await makeRoom(this.#writer, kind === 'demo', this.#options);
    const { meta } = this.#writer;
    const entry: ImportEntry = {
      generation: meta.nextGeneration++,
      source: this.report.source,
      kind,
      release,
      file: this.#identity.name,
      startedAt: new Date(),
      rows: this.report.rows,
      spans: [],
      blocks: [],
    };
    meta.imports.push(entry);
    return entry;
  }

  /** What the rules depend on is saved before the variants that depend on it. */
  async #record(entry: ImportEntry): Promise<void> {
    const { meta } = this.#writer;
    this.#survey.writeTo(entry);
    if (entry.spans.some(({ chromosome }) => chromosome !== 'MT')) meta.assembly ??= this.#assembly ?? 'GRCh38';
    meta.assembly ??= this.#options.assembly;
    if (entry.blocks.includes('cohort')) meta.cohortSource ??= entry.source;
    await this.#writer.saveMeta();
  }

  async #write(batch: readonly PendingAllele[]): Promise<void> {
    this.#entry ??= await this.#start();
    const { generation } = this.#entry;
    await this.#record(this.#entry);
    const incoming = batch.map(({ line, variant, values, transcriptRank }) => ({
      variant,
      // Only an indel can later turn out to be another row's variant.
      contribution: { generation, line: kindOf(variant) === 'SNV' ? 0 : line, transcriptRank, values },
    }));
    await mergeBatch(this.#writer, incoming, this.report.variants);
  }

  async #finish(entry: ImportEntry): Promise<void> {
    const { meta } = this.#writer;
    this.#survey.writeTo(entry);
    entry.finishedAt = new Date();
    entry.checksum = this.#identity.checksum();
    if (entry.kind === 'clinvar') meta.sweeps.push(...clinicalSweeps(meta, entry.spans));
    const previousCohort = meta.cohortSource;
    settleCohort(meta);
    if (meta.cohortSource !== previousCohort) {
      this.#options.onNotice?.(
        `cohort_* and filter_status now come from "${meta.cohortSource}", not "${previousCohort}"`,
      );
    } else if (entry.blocks.includes('cohort') && meta.cohortSource !== entry.source) {
      this.#options.onNotice?.(`cohort_* and filter_status still come from "${meta.cohortSource}", not from this file`);
    }
    await this.#writer.saveMeta();
    await finishSweeps(this.#writer, (count) => this.#options.onProgress?.('merging', count));
    await this.#writer.end();
  }
}
