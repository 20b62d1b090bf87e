import type { Extra } from '../../fields/extras.ts';
import { FIELD, numberAt, slotsOfBlock } from '../../fields/fields.ts';
import { isUndecoded } from '../../formats/input/decode.ts';
import type { LineChunk } from '../../formats/input/lines.ts';
import { linesOf, type Piece } from '../../formats/input/pieces.ts';
import { type VcfRecord, VcfRecords } from '../../formats/vcf/vcf-record.ts';
import { canShiftLeft, trim } from '../../genome/normalise.ts';
import { completeCohortFrequency } from '../../merge/frequencies.ts';
import type { SourceKind } from '../../merge/sources.ts';
import { ChunkEncoder, type FrequencyRow } from '../../store/tracks/frequencies/chunk.ts';
import { chunksOf, type PlacedChunk } from '../../store/tracks/frequencies/documents.ts';
import type { Region } from '../../variant/region.ts';
import { RegionSet } from '../../variant/region-set.ts';
import type { Variant } from '../../variant/variant.ts';
import { VARIANTS_COMPARED } from '../genome/assembly-checks.ts';
import type { ReadRow, RowOutcome } from '../readers/variant-file.ts';
import { OUTSIDE } from '../report.ts';
import { CoverageSurvey } from '../variants/coverage-survey.ts';

/** Rows are sorted and made into chunks in groups of so many. */
const ROWS_AT_ONCE = 512;
/** A track speaks of how often a variant is seen, and holds no copy of a classification or a consequence. */
const LEFT_OUT = [...slotsOfBlock('clinical'), ...slotsOfBlock('consequence')];

export interface PieceTask {
  readonly piece: Piece;
  /** So many of its lines are the file's header. */
  readonly headerLines: number;
}

/** A line with an indel that may lie further left. Only the reference can tell, and so whether the line is loaded. */
export interface OpenLine {
  readonly rows: FrequencyRow[];
  readonly hasLoaded: boolean;
}

/** What a piece of a file holds. Its lines are numbered from 1. */
export interface PieceResult {
  lines: number;
  /** Lines that are settled. */
  loaded: number;
  skipped: number;
  readonly rejected: RowOutcome[];
  readonly open: OpenLine[];
  /** The lines that are no records. */
  readonly others: [text: string, line: number][];
  /** How many alleles were skipped, and how many went without a value, for each reason. */
  readonly skips: Map<string, number>;
  readonly dropped: Map<string, number>;
  readonly chunks: PlacedChunk[];
  readonly firstVariants: Variant[];
  reach: readonly Region[];
  gives: readonly number[];
  /** Absent when no line had a count. */
  largestAlleleNumber: number | undefined;
  /** The slots of the extras that have turned out to hold text. */
  textSlots: number[];
  endsInRejection: boolean;
  endsMidLine: boolean;
}

export interface PieceReading {
  readonly kind: SourceKind;
  /** The reader of a plain import. */
  readonly read: (record: VcfRecord, text: string) => ReadRow;
  /** Those that the reader fills. */
  readonly extras: readonly Extra[];
  readonly regions: readonly Region[] | undefined;
}

function count(counts: Map<string, number>, reason: string): void {
  counts.set(reason, (counts.get(reason) ?? 0) + 1);
}

class PieceReader {
  readonly #result: PieceResult = {
    lines: 0,
    loaded: 0,
    skipped: 0,
    rejected: [],
    open: [],
    others: [],
    skips: new Map(),
    dropped: new Map(),
    chunks: [],
    firstVariants: [],
    reach: [],
    gives: [],
    largestAlleleNumber: undefined,
    textSlots: [],
    endsInRejection: false,
    endsMidLine: false,
  };
  readonly #reading: PieceReading;
  readonly #regions: RegionSet | undefined;
  readonly #survey: CoverageSurvey;
  readonly #encoder = new ChunkEncoder();
  readonly #rows: FrequencyRow[] = [];

  constructor(reading: PieceReading) {
    this.#reading = reading;
    this.#regions = reading.regions && RegionSet.of(reading.regions);
    this.#survey = new CoverageSurvey(reading.kind, {});
  }

  read({ piece, headerLines }: PieceTask): PieceResult {
    const result = this.#result;
    const lines = linesOf(piece);
    let next: IteratorResult<LineChunk, boolean>;
    for (next = lines.next(); !next.done; next = lines.next()) {
      result.lines += next.value.count;
      // A long line's text costs much to make, and only a rejection needs it.
      const isDecoded = !isUndecoded(next.value.bytes);
      for (const record of new VcfRecords([next.value], headerLines, (...other) => result.others.push(other)))
        this.#take(record, this.#reading.read(record, isDecoded ? '' : record.text));
    }
    this.#flush();
    result.endsMidLine = next.value;
    result.reach = this.#survey.reach;
    result.gives = this.#survey.gives;
    result.textSlots = this.#reading.extras.filter(({ type }) => type === 'text').map(({ slot }) => slot);
    return result;
  }

  #take(record: VcfRecord, { alleles, line, skips, problem }: ReadRow): void {
    const result = this.#result;
    result.endsInRejection = problem !== undefined;
    if (problem !== undefined) {
      result.rejected.push({ line, text: record.text, skips, problem });
      return;
    }
    for (const reason of skips) count(result.skips, reason);
    let hasLoaded = false;
    let shiftable: FrequencyRow[] | undefined;
    for (const { variant: written, values, dropped } of alleles) {
      const variant = trim(written as Variant);
      for (const slot of LEFT_OUT) values[slot] = undefined;
      completeCohortFrequency(values);
      this.#survey.noteValues(values);
      this.#survey.noteSite(variant);
      if ((values[FIELD.cohort_an.slot] ?? values[FIELD.cohort_ac.slot] ?? values[FIELD.cohort_af.slot]) !== undefined)
        result.largestAlleleNumber = Math.max(result.largestAlleleNumber ?? 0, numberAt(values, FIELD.cohort_an) ?? 0);
      if (canShiftLeft(variant)) shiftable = [...(shiftable ?? []), { variant, values }];
      else if (this.#regions && !this.#regions.holds(variant)) {
        count(result.skips, OUTSIDE);
        continue;
      } else {
        hasLoaded = true;
        if (this.#rows.push({ variant, values }) === ROWS_AT_ONCE) this.#flush();
      }
      if (result.firstVariants.length < VARIANTS_COMPARED) result.firstVariants.push(variant);
      if (dropped) for (const reason of dropped) count(result.dropped, reason);
    }
    if (shiftable) result.open.push({ rows: shiftable, hasLoaded });
    else if (hasLoaded) result.loaded++;
    else result.skipped++;
  }

  #flush(): void {
    for (const chunk of chunksOf(this.#rows.splice(0), this.#survey.gives, this.#encoder))
      this.#result.chunks.push(chunk);
  }
}

export const readPiece = (task: PieceTask, reading: PieceReading): PieceResult => new PieceReader(reading).read(task);
