import { formatCount, UserError } from '../../errors.ts';
import { trim } from '../../genome/normalise.ts';
import { type ImportEntry, isInForce, type ScoreColumn, type TrackEntry, tracksInForce } from '../../store/meta.ts';
import { TrackBatch } from '../../store/tracks/batch.ts';
import { type Alleles, BASES, codeOf, NOT_AN_SNV } from '../../store/tracks/chunk.ts';
import { TrackWriter } from '../../store/tracks/chunk-store.ts';
import { RegionSet } from '../../variant/region-set.ts';
import type { Variant } from '../../variant/variant.ts';
import type { TrackFile, TrackRows } from '../readers/tracks/track-file.ts';
import { countSkip, type ImportReport, OUTSIDE } from '../report.ts';
import type { ImportRun } from '../run.ts';
import { sweepsOverTrack } from '../sweep-rules.ts';
import { CoverageSurvey } from '../variants/coverage-survey.ts';
import { FileSurvey } from '../variants/file-survey.ts';
import { requireVariantsFit, VARIANTS_COMPARED } from './assembly-checks.ts';

function variantAt({ chromosome, positions, codes, others }: TrackRows, row: number): Variant {
  const code = codes[row] as number;
  const [ref, alt] =
    code === NOT_AN_SNV ? (others.get(row) as Alleles) : [BASES.charAt(code >> 2), BASES.charAt(code & 3)];
  return trim({ chromosome, position: positions[row] as number, ref, alt });
}

/** Whether the later import of one file gave all that the earlier did. */
function repeats(later: TrackEntry, earlier: TrackEntry): boolean {
  const covered = RegionSet.of(later.covers ?? []);
  return (
    later.checksum === earlier.checksum &&
    (earlier.covers ?? []).every((span) => covered.contains(span)) &&
    earlier.track.columns.every(({ slot }) => later.track.columns.some((column) => column.slot === slot))
  );
}

class TrackImport {
  readonly #run: ImportRun;
  readonly #file: TrackFile;
  readonly #survey: FileSurvey;
  readonly #coverage: CoverageSurvey;
  readonly #batch: TrackBatch;
  readonly #firstVariants: Variant[] = [];
  #chunks: TrackWriter | undefined;
  /** The next batch is read while MongoDB writes this one. */
  #writing: Promise<void> | undefined;

  constructor(run: ImportRun, file: TrackFile, rowsPerBatch: number | undefined) {
    this.#run = run;
    this.#file = file;
    this.#survey = new FileSurvey(run.options.regions);
    this.#coverage = new CoverageSurvey(
      'track',
      run.options,
      file.columns.map(({ slot }) => slot),
    );
    this.#batch = new TrackBatch(file.columns.length, rowsPerBatch);
  }

  async load(): Promise<ImportReport> {
    const run = this.#run;
    run.admitAssemblyOrName(this.#file.assembly);
    let endsBadly = false;
    try {
      for await (const rows of this.#file.rows) {
        for (const outcome of rows.outcomes) run.account(outcome, false);
        endsBadly = rows.outcomes.some(({ problem }) => problem !== undefined);
        await this.#take(rows);
        run.options.onProgress?.('reading', run.report.rows.read);
      }
      if (!this.#batch.isEmpty) await this.#flush();
    } finally {
      await this.#writing;
    }
    if (!run.hasBegun && !(run.options.regions && run.report.rows.skipped > 0))
      throw new UserError('unreadable_file', `no score could be read from the ${this.#file.format} file`);
    if (endsBadly && run.options.replacement?.goesBeyond(this.#survey.spans))
      throw new UserError(
        'unreadable_file',
        'one of the last rows is malformed, so the file may be cut short; --replace removed nothing',
      );
    for (const [what, count] of this.#file.dropped ?? [])
      run.options.onNotice?.(`in ${formatCount(count)} rows, ${what}`);
    const { covers, gives } = this.#coverage;
    // That a file has no score in the regions is worth keeping too.
    if (!run.hasBegun && covers.length > 0) await this.#begin();
    const place = (await this.#chunks?.end()) ?? { id: 0, batches: 0, chunks: 0 };
    const report = await run.finish((entry) => {
      run.writer.edit.updateImport(entry, {
        spans: this.#survey.spans,
        covers,
        gives,
        track: { ...place, columns: this.#columns },
      });
      // A replacement takes effect when it removes the old data.
      if (!run.options.replacement) this.#settle(entry as TrackEntry);
    });
    if (run.hasBegun) await run.writer.sink?.prune(run.writer.meta);
    return report;
  }

  get #columns(): ScoreColumn[] {
    return this.#file.columns.map(({ slot, isLowerWorse, labels }) => ({ slot, isLowerWorse, labels }));
  }

  async #take(rows: TrackRows): Promise<void> {
    const { chromosome, count, positions, codes, values } = rows;
    const { regions } = this.#run;
    let first = Infinity;
    let last = 0;
    let kept = 0;
    let lowest = Infinity;
    let highest = 0;
    for (let row = 0; row < count; row++) {
      let position = positions[row] as number;
      let code = codes[row] as number;
      let alleles: Alleles | undefined;
      if (code === NOT_AN_SNV) {
        const variant = variantAt(rows, row);
        [position, code] = [variant.position, codeOf(variant.ref, variant.alt)];
        if (code === NOT_AN_SNV) alleles = [variant.ref, variant.alt];
      }
      if (position < lowest) lowest = position;
      if (position > highest) highest = position;
      if (regions && !regions.holds({ chromosome, position })) continue;
      kept++;
      if (position < first) first = position;
      if (position > last) last = position;
      if (this.#firstVariants.length < VARIANTS_COMPARED) this.#firstVariants.push(variantAt(rows, row));
      this.#batch.add(chromosome, position, code, alleles, values, row);
      if (this.#batch.isFull) await this.#flush();
    }
    if (kept > 0) for (const position of [first, last]) this.#survey.notePosition({ chromosome, position });
    if (count > 0) for (const position of [lowest, highest]) this.#coverage.noteSite({ chromosome, position });
    this.#count(rows, kept);
  }

  #count({ count, lines }: TrackRows, kept: number): void {
    const { report } = this.#run;
    // A line may give several rows, and a row does not know its line, so at the edge of --region lines count in proportion.
    const loaded = kept === count ? lines : Math.ceil((lines * kept) / count);
    report.rows.read += lines;
    report.rows.loaded += loaded;
    report.rows.skipped += lines - loaded;
    if (kept < count) countSkip(report, OUTSIDE, count - kept);
  }

  async #flush(): Promise<void> {
    const chunks = this.#batch.take();
    await this.#writing;
    if (!this.#run.hasBegun) await this.#begin();
    this.#writing = this.#chunks?.write(chunks);
    this.#writing?.catch(() => undefined);
  }

  async #begin(): Promise<void> {
    const run = this.#run;
    const { writer, options } = run;
    await requireVariantsFit(run, this.#firstVariants);
    const entry = await run.entry();
    const earlier = writer.meta.imports.filter(
      ({ source, file, retired, track }) => track && !retired && source === entry.source && file === entry.file,
    );
    const interrupted = earlier.findLast(({ finishedAt }) => !finishedAt);
    const id = interrupted?.track?.id ?? entry.generation;
    if (interrupted) writer.edit.updateImport(interrupted, { track: undefined });
    writer.edit.updateImport(entry, { track: { id, batches: 0, chunks: 0, columns: this.#columns } });
    const { extras } = writer.meta;
    const added = this.#file.columns.flatMap(({ extra, slot }) =>
      extra && !extras.some((known) => known.slot === slot) ? [extra] : [],
    );
    writer.edit.set({ extras: [...extras, ...added] });
    await run.save();
    if (!writer.sink) return;
    this.#chunks = new TrackWriter(writer.sink.tracks, id, earlier.findLast(isInForce)?.track);
    if (interrupted) options.onNotice?.('resuming an interrupted import: what it stored is checked, not written again');
  }

  #settle(entry: TrackEntry): void {
    const { writer, options } = this.#run;
    const covered = new RegionSet(entry.spans);
    const siblings = tracksInForce(writer.meta).filter((other) => other !== entry && other.source === entry.source);
    for (const sibling of siblings) if (repeats(entry, sibling)) writer.edit.retire(sibling);
    const isRival = ({ release, spans }: ImportEntry): boolean =>
      release !== entry.release && spans.some((span) => covered.overlaps(span));
    if (siblings.some(isRival))
      options.onNotice?.(
        `"${entry.source}" now holds two releases, and the more damaging value of the two counts. To keep only this one, import it with --replace`,
      );
    writer.edit.queue(...sweepsOverTrack(writer.meta, entry.spans));
  }
}

/** Stores a file of scores, which count only once all of it is stored, and gives them to the stored variants. */
export function importTrack(run: ImportRun, file: TrackFile, rowsPerBatch?: number): Promise<ImportReport> {
  return new TrackImport(run, file, rowsPerBatch).load();
}
