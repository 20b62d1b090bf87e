import { baseName, namePrefix } from '../../consequence/predictor/effect.ts';
import type { Placement } from '../../consequence/predictor/placement.ts';
import type { Coverage } from '../../coverage/coverage.ts';
import { escapedInInfo } from '../../formats/output/info-writer.ts';
import { type LineBuilder, wordsOf } from '../../formats/output/line-builder.ts';
import type { Transcript } from '../../genome/transcripts/transcript.ts';
import { MARK, type Pattern, type Renamed, type Renamer } from '../../store/finding/patterns.ts';
import type { Chromosome } from '../../variant/chromosomes.ts';
import { coordinateOf, siteAt } from '../../variant/coordinates.ts';
import { complementOf } from '../../variant/hgvs.ts';
import type { Variant } from '../../variant/variant.ts';
import { countNotLoaded, type Tally } from '../tally.ts';
import type { Block, Shortcut } from './shortcut.ts';

const [PLUS, MINUS, FULL_STOP, GREATER_THAN] = [43, 45, 46, 62];
const ESCAPED_MARK = escapedInInfo(MARK);
const NO_IMPORTS: readonly number[] = [];

/** A pattern's INFO, as texts with the index of a transcript between each two. */
interface Template {
  readonly pattern: Pattern;
  readonly notLoaded: string | undefined;
  readonly texts: readonly { readonly words: DataView; readonly length: number }[];
  readonly indexes: readonly number[];
  lines: number;
}

/** A stretch of coordinates whose SNVs have one template. */
interface Run {
  readonly from: number;
  readonly to: number;
  readonly chromosome: Chromosome;
  /** The coordinate before the chromosome's first. */
  readonly origin: number;
  readonly template: Template;
}

/** What `substitutionName` gives in an intron, without making the string. */
function writeIntronicName(text: LineBuilder, transcript: Transcript, { position, ref, alt }: Variant): void {
  const { base, offset } = transcript.locate(position);
  const isForward = transcript.model.strand === 1;
  text.text(namePrefix(transcript));
  text.text(baseName(transcript, base));
  text.character(offset > 0 ? PLUS : MINUS);
  text.count(Math.abs(offset));
  text.character(isForward ? ref.charCodeAt(0) : complementOf(ref.charCodeAt(0)));
  text.character(GREATER_THAN);
  text.character(isForward ? alt.charCodeAt(0) : complementOf(alt.charCodeAt(0)));
}

/** Each base is a miss of the processor's cache. In a short loop of their own, it waits for several at once. */
function confirmedSnvs({ records, indexes, coordinates }: Block, renamer: Renamer): Uint8Array {
  const isConfirmed = new Uint8Array(indexes.length);
  for (let site = 0; site < indexes.length; site++) {
    const ref = records.snvRefAt(indexes[site] as number);
    if (ref !== undefined && ref === renamer.baseAt(siteAt(coordinates[site] as number))) isConfirmed[site] = 1;
  }
  return isConfirmed;
}

/** Writes the lines that are not stored and have a pattern, which are nine in ten of a genome's. */
export class QuietLines implements Shortcut {
  readonly #block: Block;
  readonly #renamer: Renamer;
  readonly #coverage: Coverage;
  readonly #templates = new Map<Pattern, Template[]>();
  /** By site, 1 for an SNV whose REF the reference has. */
  readonly #isConfirmed: Uint8Array;
  #run: Run | undefined;

  constructor(block: Block, renamer: Renamer, coverage: Coverage) {
    this.#block = block;
    this.#renamer = renamer;
    this.#coverage = coverage;
    this.#isConfirmed = confirmedSnvs(block, renamer);
  }

  write(site: number): boolean {
    const { records, indexes, coordinates, reader } = this.#block;
    const index = indexes[site] as number;
    const coordinate = coordinates[site] as number;
    const last = this.#run;
    const run = last && coordinate >= last.from && coordinate <= last.to ? last : undefined;
    if (run && this.#isConfirmed[site]) {
      const snv = records.snvAt(index, run.chromosome, (coordinate - run.origin) | 0) as Variant;
      this.#writeLine(index, run.template, snv, undefined);
      return true;
    }
    const variant = reader.soleVariantOf(records.at(index));
    const renamed = variant && this.#renamer.of(variant);
    if (!renamed) return false;
    this.#run = run?.template.pattern === renamed.pattern ? run : this.#runFrom(renamed);
    this.#writeLine(index, this.#run.template, variant, renamed.placement);
    return true;
  }

  addTo(tally: Tally): void {
    for (const { lines, notLoaded } of [...this.#templates.values()].flat()) {
      countNotLoaded(tally, notLoaded, lines);
      tally.rows.predicted += lines;
      tally.refs.checked += lines;
    }
  }

  #runFrom(renamed: Renamed): Run {
    const { pattern, variant } = renamed;
    const { chromosome, position } = variant;
    const coverage = this.#coverage;
    const notLoaded = coverage.namesNotLoadedAt(variant, NO_IMPORTS);
    const known = this.#templates.get(pattern) ?? [];
    const template = known.find((each) => each.notLoaded === notLoaded) ?? this.#templateOf(renamed, notLoaded);
    if (template.lines === 0) this.#templates.set(pattern, [...known, template]);
    // The area of the consequences is among the sources', and the genome is loaded all through it.
    const isLoaded = coverage.consequences.holds(variant);
    const last = isLoaded ? Math.min(this.#renamer.sameUpTo(chromosome), coverage.sameUpTo(variant)) : 0;
    const origin = coordinateOf(variant) - position;
    return { from: origin + position, to: origin + last, chromosome, origin, template };
  }

  #writeLine(index: number, template: Template, variant: Variant, placement: Placement | undefined): void {
    const { records, words, text } = this.#block;
    const infoStart = records.infoStartAt(index);
    const infoEnd = records.infoEndAt(index);
    const { pattern, texts, indexes } = template;
    const first = texts[0] as Template['texts'][number];
    const isEmpty = infoEnd === infoStart || (infoEnd === infoStart + 1 && records.bytes[infoStart] === FULL_STOP);
    const isReplaced = isEmpty && first.length > 0;
    text.copy(words, records.startAt(index), isReplaced ? infoStart : infoEnd);
    text.copy(first.words, Number(isReplaced), first.length);
    for (let at = 0; at < indexes.length; at++) {
      const next = texts[at + 1] as Template['texts'][number];
      if (placement) text.text(pattern.nameOn(indexes[at] as number, variant, placement));
      else writeIntronicName(text, pattern.transcripts[indexes[at] as number] as Transcript, variant);
      text.copy(next.words, 0, next.length);
    }
    text.copy(words, infoEnd, records.endAt(index) + 1);
    template.lines++;
  }

  #templateOf({ pattern, variant }: Renamed, notLoaded: string | undefined): Template {
    const record = pattern.recordOf(variant);
    let info = '';
    for (const { name, read } of this.#block.keys) {
      const value = read(record);
      if (value !== undefined) info += `;${name}=${escapedInInfo(String(value))}`;
    }
    const parts = info.split(ESCAPED_MARK);
    const texts = parts
      .filter((_, at) => at % 2 === 0)
      .map((part) => ({ words: wordsOf(part), length: Buffer.byteLength(part) }));
    return { pattern, notLoaded, texts, indexes: parts.filter((_, at) => at % 2 === 1).map(Number), lines: 0 };
  }
}
