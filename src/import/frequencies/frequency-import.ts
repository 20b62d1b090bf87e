// The plain import's reader reads each line, less VEP's lists, and the row comes back from `deriver` as a contribution
// that is marked `isFromTrack`. So one `merge` serves both ways of loading. A stored variant keeps a copy of such
// rows, for `SOURCE.*` and coverage. `withTrackRows` renews the copies at each merge, and they keep no variant in a
// list.
//
// The file is cut into pieces of 2 MB of bgzip blocks, which threads inflate, read and encode. The main thread only
// aligns the indels that may shift, and writes batches in order. After each it saves a checkpoint in the import's
// entry: the block at which to go on, and what the lines so far cover. Indels that came before the reference are
// aligned at lookup, up to 1,000 bases. gnomAD's keys come in the header's order, so where the first 50 lines bear
// that out, the reader searches past long runs of unwanted keys.

import { createHash } from 'node:crypto';
import { formatCount, UserError } from '../../errors.ts';
import type { Input } from '../../formats/input/input.ts';
import type { Bytes } from '../../formats/input/peek.ts';
import { joinWatcher } from '../../formats/vcf/vcf.ts';
import { canShiftLeft, normaliseAll } from '../../genome/normalise.ts';
import { columnPrefixOf } from '../../merge/source-counts.ts';
import { nameOfList } from '../../store/interval-lists.ts';
import { type Checkpoint, type ImportEntry, type TrackEntry, tracksInForce } from '../../store/meta.ts';
import type { FrequencyRow } from '../../store/tracks/frequencies/chunk.ts';
import { chunksOf, type PlacedChunk, partsOf } from '../../store/tracks/frequencies/documents.ts';
import { hullsOf } from '../../variant/region.ts';
import { RegionSet } from '../../variant/region-set.ts';
import type { Variant } from '../../variant/variant.ts';
import { requireVariantsFit } from '../genome/assembly-checks.ts';
import type { VariantFile } from '../readers/variant-file.ts';
import { requireAlike } from '../readers/vcf/joined.ts';
import { inside } from '../regions.ts';
import { countSkip, type ImportReport, OUTSIDE } from '../report.ts';
import type { ImportRun } from '../run.ts';
import { sweepsOverTrack } from '../sweep-rules.ts';
import { CoverageSurvey } from '../variants/coverage-survey.ts';
import { requireOwnColumns } from '../variants/lab-cohort.ts';
import { openPieces } from './open-pieces.ts';
import type { OpenLine, PieceResult } from './piece-reader.ts';
import { readPieces, type ThreadData } from './piece-threads.ts';

export type CountedVcf = VariantFile & Required<Pick<VariantFile, 'vcf'>>;

/** A batch is written after so many pieces, or sooner if it has so many chunks. */
const BATCH = { pieces: 32, chunks: 512 };
/** A checkpoint saves all that the file covers so far, and may take a twentieth of the time. */
const WORK_PER_CHECKPOINT = 20;
const FEWEST_ROWS_PER_CHUNK = 8;

const digestOf = (parts: unknown): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, 20);

/** Stores a VCF's counts and frequencies as a track. They count only once all of it is stored. */
export class FrequencyImport {
  readonly #run: ImportRun;
  readonly #file: CountedVcf;
  readonly #input: Input;
  readonly #options: ThreadData['options'];
  readonly #reading: string | undefined;
  readonly #coverage: CoverageSurvey;
  /** How many variants went without a value, for each reason. */
  readonly #dropped = new Map<string, number>();
  /** The import of the same file that this one goes on from. */
  #earlier: TrackEntry | undefined;
  #track = { id: 0, batches: 0, chunks: 0, columns: [] };
  #largestAlleleNumber: number | undefined;
  #hasUnaligned = false;
  #firstVariants: readonly Variant[] = [];
  #nextCheckpointAt = 0;

  constructor(run: ImportRun, file: CountedVcf, input: Input, options: ThreadData['options']) {
    const { regions, columns } = run.options;
    this.#run = run;
    this.#file = file;
    this.#input = input;
    this.#options = options;
    this.#reading =
      input.resumption && digestOf([input.resumption.version, regions && nameOfList(regions), columns, this.#head]);
    this.#coverage = new CoverageSurvey(file.kind, run.options, file.slots);
  }

  /** `bytes` are the file's from its start. */
  async load(bytes: Bytes): Promise<ImportReport> {
    const run = this.#run;
    run.admitAssemblyOrName(this.#file.assembly);
    requireOwnColumns(run);
    if (run.options.onlyChecks) return run.report;
    const earlier = this.#resume();
    if (earlier?.finishedAt) {
      run.options.onNotice?.('the file has not changed since it was loaded, so it is not read again');
      if (!run.options.replacement && !run.options.setUp) return run.finishEarlier();
    } else await this.#read(bytes, earlier?.frequencies?.checkpoint);
    if (this.#largestAlleleNumber === undefined)
      throw new UserError('unreadable_file', 'no line of the file has an allele count or frequency, so it is no track');
    for (const [what, count] of this.#dropped) run.options.onNotice?.(`in ${formatCount(count)} variants, ${what}`);
    if (run.report.rows.loaded > 10_000 && run.report.rows.loaded < this.#track.chunks * FEWEST_ROWS_PER_CHUNK)
      run.options.onNotice?.(
        'the file seems not to be sorted; sorted, it would take far less disk and be quicker to read',
      );
    await this.#begin();
    const report = await run.finish((entry) => this.#settle(entry as TrackEntry));
    await run.writer.sink?.prune(run.writer.meta);
    return report;
  }

  get #head(): string {
    const { header, sample } = this.#file.vcf;
    return `${[...header.lines, ...sample.map(({ text }) => text)].join('\n')}\n`;
  }

  /** Takes over what an earlier import of the same file found. */
  #resume(): TrackEntry | undefined {
    const { writer, report, options } = this.#run;
    const earlier = writer.meta.imports.findLast(
      (entry): entry is TrackEntry =>
        Boolean(entry.track && this.#reading && entry.frequencies?.reading === this.#reading) &&
        Boolean(entry.finishedAt ?? entry.frequencies?.checkpoint) &&
        !entry.retired &&
        entry.source === report.source,
    );
    if (!earlier || options.dryRun) return undefined;
    this.#earlier = earlier;
    this.#track = { ...earlier.track, columns: [] };
    this.#largestAlleleNumber = earlier.largestAlleleNumber;
    this.#hasUnaligned = Boolean(earlier.frequencies?.hasUnaligned);
    this.#coverage.noteSurvey(earlier.covers ?? [], earlier.gives ?? []);
    Object.assign(report.rows, earlier.rows);
    if (!earlier.finishedAt)
      options.onNotice?.(`resuming an interrupted import after its first ${formatCount(earlier.rows.read)} rows`);
    return earlier;
  }

  async #read(bytes: Bytes, from: Checkpoint | undefined): Promise<void> {
    const run = this.#run;
    const { kind, vcf } = this.#file;
    const options = this.#options;
    const { regions, pieceBytes } = run.options;
    const { pieces, endsMidLine } = await openPieces(this.#input, bytes, from, pieceBytes);
    const reading = { kind, read: vcf.read, extras: options.extras, regions };
    const onOther = joinWatcher(vcf.header, requireAlike);
    const rowsBefore = run.report.rows.read;
    let lines = from?.lines ?? 0;
    let batch: PlacedChunk[] = [];
    let piecesInBatch = 0;
    let isCutShort = false;
    const data = { head: this.#head, options, regions };
    for await (const { piece, result } of readPieces(pieces, Math.max(0, vcf.headerLine - lines), reading, data)) {
      for (const [text, line] of result.others) onOther(text, lines + line);
      for (const row of result.rejected) run.account({ ...row, line: lines + row.line }, false);
      lines += result.lines;
      this.#take(result);
      batch = batch.concat(result.chunks, await this.#align(result.open));
      run.options.onProgress?.('reading', run.report.rows.read - rowsBefore);
      if (result.lines > 0) isCutShort = result.endsInRejection;
      if (piece.isLast) this.#checkEnd(isCutShort, result.endsMidLine || Boolean(endsMidLine?.()));
      else if (++piecesInBatch < BATCH.pieces && batch.length < BATCH.chunks) continue;
      await this.#write(batch);
      if (!piece.isLast && run.hasBegun) await this.#saveCheckpoint({ lines, block: piece.packed?.next });
      [batch, piecesInBatch] = [[], 0];
    }
  }

  #take(result: PieceResult): void {
    const { report } = this.#run;
    report.rows.read += result.loaded + result.skipped;
    report.rows.loaded += result.loaded;
    report.rows.skipped += result.skipped;
    for (const [reason, count] of result.skips) countSkip(report, reason, count);
    for (const [reason, count] of result.dropped) this.#dropped.set(reason, (this.#dropped.get(reason) ?? 0) + count);
    for (const extra of this.#options.extras) if (result.textSlots.includes(extra.slot)) extra.type = 'text';
    this.#coverage.noteSurvey(result.reach, result.gives);
    if (result.largestAlleleNumber !== undefined)
      this.#largestAlleleNumber = Math.max(this.#largestAlleleNumber ?? 0, result.largestAlleleNumber);
    if (this.#firstVariants.length === 0) this.#firstVariants = result.firstVariants;
  }

  /** Left-aligns the indels that the threads could not place, and makes chunks of them. */
  async #align(lines: readonly OpenLine[]): Promise<PlacedChunk[]> {
    if (lines.length === 0) return [];
    const run = this.#run;
    const written = lines.flatMap(({ rows }) => rows.map(({ variant }) => variant));
    const aligned = (await normaliseAll(written, run.reference)).values();
    const kept: FrequencyRow[] = [];
    for (const { rows, hasLoaded } of lines) {
      const before = kept.length;
      for (const { values } of rows) {
        const variant = aligned.next().value as Variant;
        this.#coverage.noteSite(variant);
        if (run.regions && !run.regions.holds(variant)) countSkip(run.report, OUTSIDE);
        else kept.push({ variant, values });
      }
      run.account({ line: 0, text: '', skips: [] }, hasLoaded || kept.length > before);
    }
    this.#hasUnaligned ||= kept.some(({ variant }) => canShiftLeft(variant));
    return chunksOf(kept, this.#coverage.gives);
  }

  /** A VCF line that is cut inside its INFO still looks whole. */
  #checkEnd(endsInRejection: boolean, endsMidLine: boolean): void {
    const { replacement, onNotice } = this.#run.options;
    if (replacement && (endsInRejection || (endsMidLine && replacement.goesBeyond(this.#coverage.reach))))
      throw new UserError(
        'unreadable_file',
        'the last line is malformed or has no line end, so the file may be cut short; --replace removed nothing',
      );
    if (endsMidLine) onNotice?.('the last line has no line end; if the file was cut short, import the whole one again');
  }

  async #write(chunks: readonly PlacedChunk[]): Promise<void> {
    // Until a count has been seen, the file may still be refused.
    if (chunks.length === 0 && this.#largestAlleleNumber === undefined) return;
    await this.#begin();
    const parts = partsOf(chunks);
    const { id, batches } = this.#track;
    if (parts.length === 0) return;
    await this.#run.writer.sink?.tracks.write(id, batches, parts);
    this.#track = { ...this.#track, batches: batches + 1, chunks: this.#track.chunks + parts.length };
  }

  /** Adds the import's entry, which takes over the earlier one's chunks. */
  async #begin(): Promise<void> {
    const run = this.#run;
    const earlier = this.#earlier;
    if (run.hasBegun) return;
    const { edit, sink } = run.writer;
    await requireVariantsFit(run, this.#firstVariants);
    const entry = await run.entry();
    if (!earlier) this.#track.id = entry.generation;
    this.#describe(entry, earlier?.frequencies?.checkpoint);
    for (const other of edit.meta.imports) {
      const isAbandoned = !other.finishedAt && (other === earlier || other.file === entry.file);
      if (other !== entry && other.source === entry.source && isAbandoned) edit.retire(other);
    }
    await run.save();
    // What was written after the checkpoint is read again.
    await sink?.tracks.truncate(this.#track.id, this.#track.batches);
  }

  #describe(entry: ImportEntry, checkpoint: Checkpoint | undefined): void {
    const { writer, options } = this.#run;
    const { reach, gives } = this.#coverage;
    writer.edit.updateImport(entry, {
      spans: inside(hullsOf(reach), options.regions),
      covers: reach,
      gives,
      blocks: ['cohort'],
      largestAlleleNumber: this.#largestAlleleNumber,
      track: this.#track,
      frequencies: { kind: this.#file.kind, hasUnaligned: this.#hasUnaligned, reading: this.#reading, checkpoint },
    });
  }

  async #saveCheckpoint(checkpoint: Checkpoint): Promise<void> {
    const run = this.#run;
    const startedAt = performance.now();
    if (startedAt < this.#nextCheckpointAt) return;
    this.#describe(await run.entry(), checkpoint);
    await run.save();
    await run.writer.sink?.pruneIntervals();
    this.#nextCheckpointAt = startedAt + WORK_PER_CHECKPOINT * (performance.now() - startedAt);
  }

  #settle(entry: TrackEntry): void {
    const { writer, options } = this.#run;
    this.#describe(entry, undefined);
    writer.edit.updateImport(entry, { covers: this.#coverage.covers });
    // The digest of a file that was read in two runs is not known.
    if (this.#earlier) writer.edit.updateImport(entry, { checksum: this.#earlier.checksum });
    // A replacement takes effect when it removes the old data.
    if (options.replacement) return;
    const covered = RegionSet.of(entry.covers ?? []);
    const siblings = tracksInForce(writer.meta).filter((other) => other !== entry && other.source === entry.source);
    const repeated = siblings.filter(
      (other) =>
        other.track.id === entry.track.id ||
        (Boolean(other.checksum) &&
          other.checksum === entry.checksum &&
          (other.gives ?? []).every((slot) => entry.gives?.includes(slot)) &&
          (other.covers ?? []).every((span) => covered.contains(span))),
    );
    for (const other of repeated) writer.edit.retire(other);
    const rival = siblings.find(
      ({ file, covers = [] }) => file !== entry.file && covers.some((span) => covered.overlaps(span)),
    );
    if (rival)
      options.onNotice?.(
        `"${entry.source}" already has ${rival.file} for the same places. Where both list a variant, this file's counts are shown, and the two are not added up. To keep only this one, import it with --replace`,
      );
    if (!options.setUp && siblings.length === 0)
      options.onNotice?.(
        `a track adds no variant to any list. Its counts are ${columnPrefixOf(entry.source)}.af and so on`,
      );
    writer.edit.queue(...sweepsOverTrack(writer.meta, entry.spans));
  }
}
