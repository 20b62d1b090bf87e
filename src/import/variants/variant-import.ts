// An import of variants parses one group, reads the genome for the one before and merges a third, while MongoDB stores
// earlier ones. A record is turned into BSON as soon as it is merged. A sorted file's load into an empty store is
// merged in groups that are far smaller than a commit, so that the garbage collector has few rows to move. A group waits
// for a commit only if they share a variant. On two cores mongod needs the second, so worker threads that also merged
// gained a tenth, and receiving a parsed row from a worker costs about as much as parsing it.

import { setImmediate as nextTurn } from 'node:timers/promises';
import { formatCount, UserError } from '../../errors.ts';
import { slotsOfBlock } from '../../fields/fields.ts';
import { columnPrefixOf } from '../../merge/source-counts.ts';
import type { ImportEntry } from '../../store/meta.ts';
import { settleCohort } from '../cohort-source.ts';
import type { ReadRow, VariantFile } from '../readers/variant-file.ts';
import { KnownLines } from '../replacing/known-lines.ts';
import type { ImportReport } from '../report.ts';
import type { ImportRun } from '../run.ts';
import { clinicalSweeps } from '../sweep-rules.ts';
import { AssemblyFilter } from './assembly-filter.ts';
import { CoverageSurvey, lendColumns } from './coverage-survey.ts';
import { FileSurvey } from './file-survey.ts';
import { GroupCutter } from './group-cutter.ts';
import { GroupWriter } from './group-writer.ts';
import { type PreparedAllele, RowPreparer } from './row-preparer.ts';

/** Reads a file's variants, gathers them into groups, and reads on while each group is written. */
export class VariantImport {
  readonly #run: ImportRun;
  readonly #file: VariantFile;
  readonly #survey: FileSurvey;
  readonly #coverage: CoverageSurvey;
  readonly #preparer: RowPreparer;
  readonly #assemblies: AssemblyFilter;
  readonly #groups: GroupWriter;
  readonly #lines: KnownLines | undefined;
  /** How many variants went without a value, for each reason. */
  readonly #dropped = new Map<string, number>();
  #endsInRejection = false;

  constructor(run: ImportRun, file: VariantFile) {
    this.#run = run;
    this.#file = file;
    this.#survey = new FileSurvey(run.options.regions);
    const leftOut = run.options.counts === false ? slotsOfBlock('cohort') : [];
    const slots = file.slots?.filter((slot) => !leftOut.includes(slot));
    this.#coverage = new CoverageSurvey(file.kind, run.options, slots);
    this.#preparer = new RowPreparer(run, this.#survey, this.#coverage);
    this.#assemblies = new AssemblyFilter(run);
    const keepsDigests = file.rowsByDigest && run.writer.sink && !run.options.observedOnly;
    this.#lines = keepsDigests && file.vcf ? new KnownLines(run, file.vcf.header) : undefined;
    this.#groups = new GroupWriter(run, file, this.#survey, this.#lines);
  }

  async load(): Promise<ImportReport> {
    const run = this.#run;
    run.admitAssemblyOrName(this.#file.assembly);
    await this.#lines?.readOld();
    const lastGroup = await this.#writeFullGroups();
    this.#assemblies.requireMatch();
    if (run.options.replacement) this.#requireWholeRelease();
    else if (this.#file.endsMidLine?.())
      run.options.onNotice?.('the last line has no line end; if the file was cut short, import the whole one again');
    for (const [what, count] of this.#dropped) run.options.onNotice?.(`in ${formatCount(count)} variants, ${what}`);
    const { covers, gives } = this.#coverage;
    // That a file has no variant in the regions is worth keeping too.
    const isSilent = !run.hasBegun && run.regions && covers.length > 0;
    if (lastGroup.length > 0 || run.options.replacement || isSilent) await this.#groups.write(lastGroup, true);
    await this.#groups.finish();
    if (run.hasBegun) await this.#lines?.save(await run.entry());
    for (const notice of this.#groups.disagreements.notices(run.writer.meta.extras)) run.options.onNotice?.(notice);
    return run.finish((entry) => this.#settle(entry, { covers, gives }));
  }

  /** Known lines are read in full until the file has shown all the columns and blocks that the old one gave. */
  async *#rows(): AsyncGenerator<ReadRow[]> {
    const lines = this.#lines;
    const { rows, rowsByDigest } = this.#file;
    if (!lines || !rowsByDigest) return yield* rows;
    const hasAllOf = ({ gives = [], blocks }: ImportEntry): boolean => {
      const slots = this.#coverage.gives;
      const given = this.#survey.given.blocks;
      return gives.every((slot) => slots.includes(slot)) && blocks.every((block) => given.includes(block));
    };
    let skipsKnown = false;
    for await (const some of rowsByDigest((digest) => skipsKnown && lines.has(digest))) {
      yield some;
      skipsKnown ||= lines.old !== undefined && hasAllOf(lines.old);
    }
  }

  /** Reads the whole file. Returns the variants that are left over, which wait until the file's end has been checked. */
  async #writeFullGroups(): Promise<PreparedAllele[]> {
    const run = this.#run;
    const group: PreparedAllele[] = [];
    const cutter = new GroupCutter();
    try {
      for await (const rows of this.#rows()) {
        for (const row of await this.#preparer.prepare(this.#assemblies.keepOwn(rows))) {
          // Any other import reads the store for each group, which small groups would slow.
          if (cutter.endsGroupBefore(row) && this.#groups.isFirstLoad) await this.#groups.write(group.splice(0), false);
          run.account(row, row.alleles.length > 0);
          this.#endsInRejection = row.problem !== undefined;
          for (const allele of row.alleles) {
            this.#note(allele);
            group.push(allele);
          }
          if (cutter.endsCommitWith(row)) await this.#groups.write(group.splice(0), true);
        }
        run.options.onProgress?.('reading', run.report.rows.read);
        // A write takes a dozen round trips, and would otherwise start only when the parsing is over.
        await nextTurn();
      }
    } finally {
      // No write may outlast the lease.
      await this.#groups.settled();
    }
    return group;
  }

  #note({ values, readValues, digest, dropped, variant }: PreparedAllele): void {
    if (!readValues) this.#survey.noteValues(values);
    if (digest && !dropped) this.#lines?.noteLoaded(digest, variant);
    for (const reason of dropped ?? []) this.#dropped.set(reason, (this.#dropped.get(reason) ?? 0) + 1);
  }

  #requireWholeRelease(): void {
    const { report, options } = this.#run;
    if (this.#endsInRejection)
      throw new UserError(
        'unreadable_file',
        'the last row is malformed, so the file may be cut short; --replace removed nothing',
      );
    // A VCF line that is cut inside its INFO still looks whole.
    if (this.#file.endsMidLine?.() && options.replacement?.goesBeyond(this.#survey.spans)) {
      throw new UserError(
        'unreadable_file',
        'the last line has no line end, so the file may be cut short; --replace removed nothing. If it is whole, add one',
      );
    }
    if ((options.regions ? report.rows.read : report.rows.loaded) === 0) {
      throw new UserError('refused', 'the file gives no variant, so --replace would only empty the source');
    }
  }

  #settle(entry: ImportEntry, coverage: Pick<ImportEntry, 'covers' | 'gives'>): void {
    const { writer, options } = this.#run;
    writer.edit.updateImport(entry, { ...this.#survey.given, ...coverage, spans: this.#survey.spans });
    lendColumns(writer.edit, entry);
    if (entry.kind === 'clinvar') writer.edit.queue(...clinicalSweeps(writer.meta, entry.spans));
    // A replacement settles the cohort once the old files have gone.
    if (options.replacement) return;
    settleCohort(writer.edit);
    if (entry.blocks.includes('cohort') && writer.meta.cohortSource !== entry.source) {
      options.onNotice?.(
        `cohort_* and filter_status still come from "${writer.meta.cohortSource}", not from this file${entry.largestAlleleNumber === undefined ? '' : `, whose counts are ${columnPrefixOf(entry.source)}.af and so on. To change that: vargate cohort "${entry.source}"`}`,
      );
    }
  }
}
