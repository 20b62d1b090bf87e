import { isDeepStrictEqual } from 'node:util';
import { messageOf, UserError } from '../../errors.ts';
import type { VcfHeader } from '../../formats/vcf/vcf.ts';
import {
  assemblyOfVcf,
  chromosomeCodesOf,
  hasHg19Mitochondrion,
  ON_HG19_MITOCHONDRION,
} from '../../formats/vcf/vcf-assembly.ts';
import type { VcfRecord } from '../../formats/vcf/vcf-record.ts';
import { FIXED_COLUMNS } from '../../formats/vcf/vcf-record.ts';
import type { Chromosome } from '../../variant/chromosomes.ts';
import { chromosomeOfContig, parseChromosome } from '../../variant/chromosomes.ts';
import type { Variant } from '../../variant/variant.ts';
import { makeVariant } from '../../variant/variant.ts';
import { type Query, withRsid } from '../query.ts';
import { isSampled } from '../rsid-check.ts';
import type { Samples } from '../samples/samples.ts';
import { type Assemblies, assemblyBelow } from './assemblies.ts';
import { queriesOfCells } from './table-queries.ts';

/** A valid VCF has eight columns, but five name the variants. */
const COLUMNS_NEEDED = 5;

/** The furthest that any of a line's symbolic alleles reaches, by END or SVLEN. */
function endOf({ info, position }: VcfRecord): number | undefined {
  const numbersOf = (key: string): number[] =>
    new RegExp(`(?:^|;)${key}=([^;]*)`).exec(info)?.[1]?.split(',').map(Number).filter(Number.isFinite) ?? [];
  const ends = [...numbersOf('END'), ...numbersOf('SVLEN').map((length) => Number(position) + Math.abs(length))];
  return ends.length > 0 ? Math.max(...ends) : undefined;
}

/** Files that were joined share one header in the result, and one meaning of each column. */
export function requireSameSamples(first: VcfHeader, later: VcfHeader, line: number): void {
  if (!isDeepStrictEqual(first.samples, later.samples))
    throw new UserError('unreadable_file', `line ${line} starts another VCF, with other samples`);
}

/** Turns a VCF's records into queries, one for each ALT. */
export class VcfQueries {
  /** Where the header does not state the assembly, the lines' rsIDs can show it. */
  readonly #needsRsids: boolean;
  readonly #isHg19: boolean;
  readonly #codes: ReadonlyMap<string, string> | undefined;
  /** Set if the lines have to be lifted. */
  readonly #assembly: Query['assembly'];
  #last: { readonly contig: string; readonly chromosome: Chromosome | undefined } = {
    contig: '',
    chromosome: undefined,
  };
  readonly #withCalls: (queries: Query[], record: VcfRecord) => Query[];

  /** With `samples`, each query has its line's calls. */
  constructor(header: VcfHeader, assemblies: Assemblies, samples?: Samples) {
    const assembly = assemblyBelow(header, assemblies);
    this.#withCalls = (queries, record) =>
      samples?.withCalls(queries, record, this.#codes?.get(record.contig) ?? record.contig, assembly) ?? queries;
    this.#needsRsids = assemblyOfVcf(header) === undefined;
    this.#isHg19 = hasHg19Mitochondrion(header);
    this.#codes = chromosomeCodesOf(header);
    this.#assembly = assembly === assemblies.expected ? undefined : assembly;
  }

  /** The queries with the line's own words, which a table shows and a batch stores. */
  asWritten(record: VcfRecord): Query[] {
    return this.#withCalls(this.#queriesOf(record), record);
  }

  #queriesOf(record: VcfRecord): Query[] {
    const { line, contig } = record;
    try {
      record.requireColumns(COLUMNS_NEEDED);
    } catch (error) {
      return [{ line, input: record.text.trim(), problem: messageOf(error) }];
    }
    const cells = [
      this.#codes?.get(contig) ?? contig,
      String(record.position),
      record.ref,
      record.alts.join(),
    ] as const;
    const ofAlts = queriesOfCells(line, cells, 'vcf');
    const queries = cells[3].includes('<') ? ofAlts.map((query) => ({ ...query, end: endOf(record) })) : ofAlts;
    if (this.#isHg19 && chromosomeOfContig(contig) === 'MT')
      return queries.map(({ input }) => ({ line, input, problem: `the variant is ${ON_HG19_MITOCHONDRION}` }));
    if (this.#needsRsids) return withRsid(queries, record.id);
    return this.#assembly ? queries.map((query) => ({ ...query, assembly: this.#assembly })) : queries;
  }

  /** For a result that does not show the line's words. Not making them spares a genome millions of strings. */
  withoutText(record: VcfRecord): Query[] {
    const variant = this.soleVariantOf(record);
    if (!variant) return this.asWritten(record);
    return this.#withCalls([{ line: record.line, input: '', variant, assembly: this.#assembly }], record);
  }

  /** Whether `withoutText` would lose an rsID that is wanted. `index` is the line's place among those read with it. */
  needsRsid(line: number, index: number): boolean {
    return this.#needsRsids && isSampled(line, index);
  }

  /** Whether the lines are of another assembly than the store's. */
  get needsLifting(): boolean {
    return this.#assembly !== undefined;
  }

  /** The chromosome of a line that needs nothing more to be placed. An accession states an assembly, and hg19's MT is another. */
  plainChromosomeOf({ contig }: VcfRecord): Chromosome | undefined {
    if (contig !== this.#last.contig)
      this.#last = { contig, chromosome: this.#codes ? undefined : parseChromosome(contig) };
    return this.#last.chromosome === 'MT' ? undefined : this.#last.chromosome;
  }

  /** The variant of a plain line with one ALT. */
  soleVariantOf(record: VcfRecord): Variant | undefined {
    try {
      const chromosome = this.plainChromosomeOf(record);
      const { position, alt } = record;
      if (!chromosome || typeof position !== 'number' || position === 0 || record.columns < FIXED_COLUMNS)
        return undefined;
      return alt.length > 1 && alt.includes(',') ? undefined : makeVariant(chromosome, position, record.ref, alt);
    } catch (error) {
      // The query that keeps the line's words is refused with the reason.
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }
}
