import { UserError } from '../../errors.ts';
import { placeOf } from '../../family/genotype.ts';
import type { Model } from '../../family/inheritance.ts';
import type { Family, Member } from '../../family/pedigree.ts';
import { PedigreeCheck } from '../../family/pedigree-check.ts';
import { REPORT } from '../../fields/columns/columns.ts';
import { FIELD } from '../../fields/fields.ts';
import { CallReader } from '../../formats/vcf/calls.ts';
import { FIXED_COLUMNS, type VcfRecord } from '../../formats/vcf/vcf-record.ts';
import type { Assembly } from '../../variant/chromosomes.ts';
import { chromosomeOfContig } from '../../variant/chromosomes.ts';
import type { Query } from '../query.ts';
import type { LineCalls } from './allele-call.ts';
import { CALL_FILTER, CallColumns } from './call-columns.ts';

/** Whose alleles a result is to keep. */
export interface SampleChoice {
  readonly names?: readonly string[] | undefined;
  readonly families?: readonly Family[] | undefined;
  /** One of these must fit. */
  readonly models?: readonly Model[] | undefined;
  readonly dropsDoubtful?: boolean | undefined;
}

const given = (cell: string): string | undefined => (cell === '.' || cell === '' ? undefined : cell);

/** The samples of one VCF, and what is asked about them. */
export class Samples {
  readonly columns: CallColumns;
  readonly choice: SampleChoice;
  /** Those that are chosen by name. */
  readonly named: readonly Member[];
  readonly families: readonly Family[];
  readonly check: PedigreeCheck;
  readonly #reader: CallReader;
  readonly #members: readonly Member[];

  /** `names` are the VCF's samples, and are absent for any other kind of file. */
  constructor(names: readonly string[] | undefined, choice: SampleChoice = {}) {
    this.choice = choice;
    this.families = choice.families ?? [];
    const inFamilies = this.families.flatMap(({ members }) => members);
    const sexOf = (sample: number): Member['sex'] => inFamilies.find((member) => member.sample === sample)?.sex;
    this.columns = new CallColumns(names, sexOf);
    this.named = [...new Set(choice.names)].map((name) => {
      const sample = this.columns.sampleNamed(name);
      return { name, sample, sex: sexOf(sample), isAffected: true, parents: [] };
    });
    this.#members = [...this.named, ...inFamilies];
    for (const { name } of this.#members) this.columns.named(`${name}:gt`);
    this.check = new PedigreeCheck(this.families);
    this.#reader = new CallReader(names ?? []);
  }

  /** Whether they decide which alleles are kept. */
  get areChosen(): boolean {
    return this.#members.length > 0;
  }

  /** The default columns of a table of their alleles. */
  get tableFields(): string[] {
    const ofMembers = this.#members.flatMap(({ name }) => ['zygosity', 'dp', 'gq'].map((field) => `${name}:${field}`));
    return [FIELD.variant_vcf.name, REPORT, CALL_FILTER, ...ofMembers];
  }

  /** Gives each of a line's queries its calls. A line whose calls cannot be read is unreadable as a whole. */
  withCalls(queries: Query[], record: VcfRecord, contig: string, assembly: Assembly): Query[] {
    if (queries.length !== record.alts.length || record.columns < FIXED_COLUMNS) return queries;
    try {
      const line = this.#callsOf(record, contig, assembly);
      for (const [index, query] of queries.entries()) Object.assign(query, { call: { line, allele: index + 1 } });
      return queries;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return queries.map((query) => ({ line: query.line, input: query.input, problem: error.message }));
    }
  }

  #callsOf(record: VcfRecord, contig: string, assembly: Assembly): LineCalls {
    const { samples, usesLine } = this.columns;
    const { format, calls = [] } = samples.size > 0 ? this.#reader.read(record, samples) : {};
    const chromosome = chromosomeOfContig(contig);
    const position = Number(record.position);
    const quality = usesLine ? Number(given(record.quality)) : Number.NaN;
    const place = chromosome ? placeOf({ chromosome, position }, assembly) : 'autosome';
    if (chromosome) this.check.add(calls, place);
    return {
      calls,
      format,
      place,
      contig: chromosome ?? contig,
      position,
      filter: usesLine ? given(record.filter) : undefined,
      quality: Number.isFinite(quality) ? quality : undefined,
    };
  }
}
