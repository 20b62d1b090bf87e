import { claimsOf, type Derived, INTERGENIC } from '../../consequence/derive.ts';
import { describe } from '../../consequence/predictor/change.ts';
import { effectOf, substitutionName, transcriptName } from '../../consequence/predictor/effect.ts';
import { genomicName } from '../../consequence/predictor/genomic-name.ts';
import { alongStrand, type Placement, place } from '../../consequence/predictor/placement.ts';
import { type Zone, ZoneFinder } from '../../consequence/quiet-zones.ts';
import type { Annotated, Column } from '../../fields/columns/column.ts';
import type { VectorBuilder } from '../../fields/columns/vector.ts';
import { FIELD, type Value, type Values } from '../../fields/fields.ts';
import type { Flags } from '../../fields/summary.ts';
import type { GeneIndex } from '../../genome/gene-index.ts';
import type { Genome } from '../../genome/genome.ts';
import { isKnownAs, UNKNOWN_BASE } from '../../genome/reference.ts';
import type { Transcript } from '../../genome/transcripts/transcript.ts';
import { type Assembly, type Chromosome, chromosomeLength } from '../../variant/chromosomes.ts';
import type { Region } from '../../variant/region.ts';
import { regionHolds } from '../../variant/region.ts';
import type { Site, Variant } from '../../variant/variant.ts';
import type { VariantRecord } from '../documents/codec.ts';
import type { PredictedRecord } from './predicted-record.ts';

// Nine in ten of a genome's variants lie between genes or deep in an intron, where their records differ only in their
// names. Merging one record and renaming it for the rest makes a genome about twice as quick. A test holds the two ways equal.

/** Stands on both sides of a transcript's index, in place of the name on it. JSON leaves this control character as it is. */
export const MARK = '\x7f';
const HGVSG = FIELD.hgvsg.slot;
/** So many bases are read after an indel. One that is half as long, or slides further, is left to the predictor. */
const FLANK = 64;
/** Most indels are placed within so many, which are read without a call into Buffer. */
const SHORT_FLANK = 9;

/** A variant whose record is a pattern's, with its own names. */
export class Renamed {
  readonly variant: Variant;
  readonly pattern: Pattern;
  /** Absent for an SNV. */
  readonly placement: Placement | undefined;

  constructor(variant: Variant, pattern: Pattern, placement: Placement | undefined) {
    this.variant = variant;
    this.pattern = pattern;
    this.placement = placement;
  }
}

/** Few results have a column that reads the flags or the genes, so they are worked out only then. */
class PatternRecord implements Annotated {
  variant: Variant;
  readonly values: Values;
  readonly #merged: VariantRecord;
  #flags: Flags | undefined;
  #genes: readonly string[] | undefined;

  constructor(merged: VariantRecord) {
    this.variant = merged.variant;
    this.values = merged.values;
    this.#merged = merged;
  }

  get flags(): Flags {
    this.#flags ??= this.#merged.flags;
    return this.#flags;
  }

  get genes(): readonly string[] {
    this.#genes ??= this.#merged.genes;
    return this.#genes;
  }
}

/** The merged record of a zone's variants, with marks for their names. */
export class Pattern {
  readonly transcripts: readonly Transcript[];
  readonly claimedGenes: readonly string[];
  readonly #record: PatternRecord;
  readonly #assembly: Assembly;

  constructor(record: PredictedRecord, transcripts: readonly Transcript[], assembly: Assembly) {
    this.claimedGenes = record.claimedGenes;
    this.#record = new PatternRecord(record);
    this.transcripts = transcripts;
    this.#assembly = assembly;
  }

  /** Whether a column has one value for a pattern, but for the c. names. The others read the variant, as the counts do its kind. */
  static gives({ reads }: Column): boolean {
    return reads.length > 0 && !reads.includes('flags') && !reads.includes(HGVSG);
  }

  /** Its texts have marks for the names. It is good until the next call. */
  recordOf(variant: Variant): Annotated {
    this.#record.variant = variant;
    return this.#record;
  }

  /** Adds the variant's consequence to the values that it has from tracks. */
  complete(values: Values, renamed: Renamed): Values {
    const own = this.#record.values;
    for (let slot = 0; slot < own.length; slot++) {
      const value = own[slot];
      if (value !== undefined) values[slot] ??= hasMark(value) ? this.#named(value.split(MARK), renamed) : value;
    }
    values[HGVSG] = this.#shiftedName(renamed);
    return values;
  }

  /** Sets a column for those of a batch's rows that have this pattern. */
  fill(column: Column, vector: VectorBuilder, rows: readonly number[], renamedAt: (row: number) => Renamed): void {
    const { reads, read } = column;
    const record = this.recordOf(renamedAt(rows[0] as number).variant);
    if (!Pattern.gives(column)) {
      const isName = reads.includes(HGVSG);
      for (const row of rows) {
        if (isName) record.values[HGVSG] = this.#shiftedName(renamedAt(row));
        const value = read(this.recordOf(renamedAt(row).variant));
        if (value !== undefined) vector.set(row, value);
      }
      return;
    }
    const value = read(record);
    if (hasMark(value)) {
      const parts = value.split(MARK);
      for (const row of rows) vector.setDistinct(row, this.#named(parts, renamedAt(row)));
    } else if (value !== undefined) vector.fill(rows, value);
  }

  /** The parts are texts and the indexes of transcripts, in turn. */
  #named(parts: readonly string[], { variant, placement }: Renamed): string {
    let text = parts[0] as string;
    for (let at = 1; at < parts.length; at += 2)
      text += this.nameOn(Number(parts[at]), variant, placement) + parts[at + 1];
    return text;
  }

  nameOn(index: number, variant: Variant, placement?: Placement): string {
    const transcript = this.transcripts[index] as Transcript;
    return placement
      ? transcriptName(transcript, alongStrand(placement, transcript.model.strand))
      : substitutionName(transcript, variant);
  }

  #shiftedName({ variant, placement }: Renamed): string | undefined {
    return placement && genomicName(variant, this.#assembly, describe(alongStrand(placement, 1), String));
  }
}

const hasMark = (value: Value | undefined): value is string => typeof value === 'string' && value.includes(MARK);

/** What is needed to merge a record. */
export interface Merging {
  readonly genome: Genome;
  readonly indexAt: (site: Site) => GeneIndex;
  /** With `renamed`, the consequence is its pattern's. */
  readonly merged: (variant: Variant, derived: Derived, renamed?: Renamed) => PredictedRecord;
}

/** Makes the patterns of one step. Zones that differ in nothing that a record shows share one. */
class Patterns {
  readonly #merging: Merging;
  readonly #byKey = new Map<string, Pattern>();
  #last: { readonly zone: Zone; readonly region: Region; readonly pattern: Pattern } | undefined;

  constructor(merging: Merging) {
    this.#merging = merging;
  }

  /** Up to here, the zone's variants have the pattern that was given last. */
  get sameUpTo(): number {
    return this.#last?.region.end ?? 0;
  }

  of(variant: Variant, zone: Zone): Pattern {
    if (this.#last?.zone === zone && regionHolds(this.#last.region, variant)) return this.#last.pattern;
    const { region, keys: spanning } = this.#merging.indexAt(variant).spanningAt(variant);
    const { position } = variant;
    const key = zone.transcripts.reduce(
      (text, { model, start, end }) =>
        `${text} ${model.chromosome} ${model.id} ${start} ${Number(position >= start) + Number(position > end)}`,
      spanning,
    );
    const pattern = this.#byKey.get(key) ?? this.#patternOf(variant, zone);
    this.#byKey.set(key, pattern);
    this.#last = { zone, region, pattern };
    return pattern;
  }

  #patternOf({ chromosome, position }: Variant, { transcripts }: Zone): Pattern {
    // Any SNV stands for the zone's variants.
    const variant = { chromosome, position, ref: 'A', alt: 'C' };
    const placement = place(variant, variant.ref, true) as Placement;
    const effects = transcripts.map((transcript, index) => {
      const effect = effectOf(transcript, alongStrand(placement, transcript.model.strand), undefined);
      return effect.hgvsc ? { ...effect, hgvsc: `${MARK}${index}${MARK}` } : effect;
    });
    const claims = effects.length > 0 ? claimsOf(variant, effects) : [INTERGENIC];
    return new Pattern(this.#merging.merged(variant, { claims }), transcripts, this.#merging.genome.assembly);
  }
}

const isShortIndel = ({ ref, alt }: Variant): boolean =>
  Math.min(ref.length, alt.length) === 1 && ref[0] === alt[0] && ref.length + alt.length <= FLANK / 2;

/** Finds the patterns of variants whose surroundings have been read. It is quickest for variants that come in order. */
export class Renamer {
  readonly #genome: Genome;
  readonly #basesOf: (region: Region) => string;
  readonly #zones: ZoneFinder;
  readonly #patterns: Patterns;

  private constructor(merging: Merging, basesOf: (region: Region) => string, zones: ZoneFinder) {
    this.#genome = merging.genome;
    this.#basesOf = basesOf;
    this.#zones = zones;
    this.#patterns = new Patterns(merging);
  }

  /** It can be asked about any variant whose position is in one of the regions. */
  static async over(regions: readonly Region[], merging: Merging): Promise<Renamer> {
    const { reference, transcripts } = merging.genome;
    const [basesOf, transcriptsIn] = await Promise.all([
      reference.load(regions.map(({ chromosome, start, end }) => ({ chromosome, start, end: end + FLANK }))),
      transcripts.load(regions.map(ZoneFinder.surroundingsOf)),
    ]);
    return new Renamer(merging, basesOf, new ZoneFinder(transcriptsIn));
  }

  /** Up to this position, an SNV that follows the last renamed variant has its pattern, if the genome is loaded and has its REF. */
  sameUpTo(chromosome: Chromosome): number {
    const lastButOne = Math.min(this.#zones.quietUpTo, chromosomeLength(chromosome, this.#genome.assembly) - 1) - 1;
    return Math.min(lastButOne, this.#patterns.sameUpTo);
  }

  baseAt({ chromosome, position }: Site): string {
    return this.#basesOf({ chromosome, start: position, end: position });
  }

  /** It gives nothing for a variant that is near an exon, is not normalised, or is not wholly known to the reference. */
  of(variant: Variant): Renamed | undefined {
    const { reference, transcripts, assembly } = this.#genome;
    const { chromosome, position, ref, alt } = variant;
    const isSnv = ref.length + alt.length === 2;
    if (!(isSnv || isShortIndel(variant)) || !reference.covers(variant) || !transcripts.covers(variant))
      return undefined;
    const placement = isSnv ? undefined : (this.#placed(variant, SHORT_FLANK) ?? this.#placed(variant, FLANK));
    const isKnown = isSnv
      ? isKnownAs(ref, this.baseAt(variant)) && alt !== UNKNOWN_BASE
      : placement?.isLeftKnown && placement.isRightKnown;
    const end = position + ref.length + (placement?.slide ?? 0);
    if (!isKnown || end >= chromosomeLength(chromosome, assembly)) return undefined;
    const zone = this.#zones.quietZoneOf(variant, position - alt.length, end);
    return zone && new Renamed(variant, this.#patterns.of(variant, zone), placement);
  }

  #placed(variant: Variant, flank: number): Placement | undefined {
    const { chromosome, position } = variant;
    return place(variant, this.#basesOf({ chromosome, start: position, end: position + flank }), false);
  }
}
