import { quote, UserError } from '../../errors.ts';
import { type Call, NO_CALL } from '../../family/genotype.ts';
import { SampleCells } from './sample-cells.ts';
import { unquoted, type VcfRecord } from './vcf-record.ts';

/** The FORMAT keys that can give each part of a call, as GATK, DRAGEN, DeepVariant, GLnexus and freebayes write them. */
const KEYS = {
  genotype: ['GT'],
  depth: ['DP', 'MIN_DP', 'AD', 'LAD', 'AO'],
  quality: ['GQ', 'RGQ'],
  shares: ['AD', 'LAD', 'AO', 'VAF', 'AF'],
};
export type CallPart = keyof typeof KEYS;

const READ_KEYS = [
  'GT',
  'DP',
  'MIN_DP',
  'GQ',
  'RGQ',
  'AD',
  'LAD',
  'LAA',
  'AO',
  'RO',
  'VAF',
  'AF',
  'PGT',
  'PID',
  'PS',
] as const;
type Key = (typeof READ_KEYS)[number];

/** One FORMAT column. */
export class Format {
  /** Where each key stands in it, or −1. */
  readonly at: Readonly<Record<Key, number>>;
  readonly #parts: ReadonlySet<string>;

  constructor(text: string) {
    const keys = text.split(':');
    this.at = Object.fromEntries(READ_KEYS.map((key) => [key, keys.lastIndexOf(key)])) as Record<Key, number>;
    this.#parts = new Set(Object.keys(KEYS).filter((part) => KEYS[part as CallPart].some((key) => keys.includes(key))));
  }

  gives(part: CallPart): boolean {
    return this.#parts.has(part);
  }
}

const GENOTYPE = /^[|/]?(?:\d+|\.)(?:[|/](?:\d+|\.))*$/;
const NOT_CALLED = [NO_CALL];
const FEW_SAMPLES = 16;
const FORMATS_KEPT = 1_000;

const allelesIn = (genotype: string): number[] =>
  genotype
    .replace(/^[|/]/, '')
    .split(/[|/]/)
    .map((allele) => (allele === '.' ? NO_CALL : Number(allele)));

/** The reads of REF and of each ALT, with NaN for one that is not given. */
function readsOf(cells: SampleCells, { at }: Format, alts: number): number[] | undefined {
  const all = cells.numbers(at.AD);
  if (all?.length === alts + 1) return all;
  const local = cells.numbers(at.LAD);
  if (local) {
    const alleles = [0, ...(cells.numbers(at.LAA) ?? [])];
    return Array.from({ length: alts + 1 }, (_, allele) => local[alleles.indexOf(allele)] ?? 0);
  }
  const observed = cells.numbers(at.AO);
  return observed?.length === alts ? [Number(cells.text(at.RO)), ...observed] : undefined;
}

function totalOf(reads: readonly number[]): number | undefined {
  let total = 0;
  let isGiven = false;
  for (const count of reads) {
    total += count || 0;
    isGiven ||= count >= 0;
  }
  return isGiven ? total : undefined;
}

/** One way to write GT. The calls that have it share its text and alleles. */
interface WrittenGenotype {
  readonly text: string;
  readonly alleles: readonly number[];
  readonly highest: number;
  readonly isPhased: boolean;
}

/** GATK's PGT is of a sample's REF and its one ALT. It comes first, since GATK does not always order GT by it. */
function phaseOf(cells: SampleCells, { at }: Format, { alleles, highest, isPhased }: WrittenGenotype): Call['phase'] {
  const physical = cells.text(at.PGT);
  const id = (physical === '0|1' || physical === '1|0') && cells.text(at.PID);
  if (id && alleles.includes(0))
    return { set: id.replace(/_.*/, ''), alleles: allelesIn(physical).map((isAlt) => isAlt * highest) };
  // By the specification, phased genotypes without a phase set are all of one.
  return isPhased ? { set: cells.text(at.PS) ?? '', alleles } : undefined;
}

/** Reads the calls of a VCF's lines. */
export class CallReader {
  readonly #names: readonly string[];
  readonly #formats = new Map<string, Format>();
  readonly #genotypes = new Map<string, WrittenGenotype>();
  readonly #cells = new SampleCells();

  constructor(names: readonly string[]) {
    this.#names = names;
  }

  /** The calls of some samples, at their indexes. It throws if the line's columns cannot be told apart, or read. */
  read(record: VcfRecord, samples: Iterable<number>): { format: Format; calls: Call[] } {
    const columns = record.genotypes.trimEnd().split('\t');
    const formatText = columns.shift() as string;
    if (columns.length !== this.#names.length)
      throw new UserError(
        'unreadable_file',
        `the line has the calls of ${columns.length} samples, but the header names ${this.#names.length}`,
      );
    if (this.#formats.size + this.#genotypes.size > FORMATS_KEPT)
      for (const kept of [this.#formats, this.#genotypes]) kept.clear();
    const format = this.#formats.get(formatText) ?? new Format(unquoted(formatText));
    this.#formats.set(formatText, format);
    // An array that grows takes room for 17 at once, and a step's calls outlive several collections.
    const calls = new Array<Call>(Math.min(columns.length, FEW_SAMPLES));
    for (const sample of samples)
      calls[sample] = this.#callOf(unquoted(columns[sample] as string), format, record.alts.length, sample);
    return { format, calls };
  }

  #callOf(column: string, format: Format, alts: number, sample: number): Call {
    const cells = this.#cells;
    const { at } = format;
    cells.moveTo(column);
    const text = cells.text(at.GT);
    const genotype = text === undefined ? undefined : this.#genotypeOf(text);
    if (text !== undefined && !(genotype && genotype.highest <= alts))
      throw new UserError(
        'unreadable_file',
        `the genotype ${quote(text)} of ${this.#names[sample]} ${genotype ? 'names an ALT that the line lacks' : 'cannot be read'}`,
      );
    const reads = readsOf(cells, format, alts);
    const total = reads && totalOf(reads);
    const fractions = total === undefined ? (cells.numbers(at.VAF) ?? cells.numbers(at.AF)) : undefined;
    return {
      text: genotype?.text,
      alleles: genotype?.alleles ?? NOT_CALLED,
      depth: cells.number(at.DP, at.MIN_DP) ?? total,
      quality: cells.number(at.GQ, at.RGQ),
      shares:
        fractions?.length === alts ? [Number.NaN, ...fractions] : reads?.map((count) => count / (total as number)),
      phase: genotype && phaseOf(cells, format, genotype),
    };
  }

  #genotypeOf(text: string): WrittenGenotype | undefined {
    const known = this.#genotypes.get(text);
    if (known || !GENOTYPE.test(text)) return known;
    const alleles = allelesIn(text);
    const genotype = {
      text,
      alleles,
      highest: Math.max(...alleles),
      isPhased: text.includes('|') && !text.includes('/'),
    };
    this.#genotypes.set(text, genotype);
    return genotype;
  }
}
