import { type Call, type Genotype, genotypeOf, isDoubtful } from '../../family/genotype.ts';
import { type Genotypes, MODELS, type Model, modelFinder } from '../../family/inheritance.ts';
import type { Family, Member } from '../../family/pedigree.ts';
import type { ColumnHead } from '../../fields/columns/column.ts';
import { type Vector, VectorBuilder } from '../../fields/columns/vector.ts';
import { formatVariant } from '../../variant/variant.ts';
import type { Row } from '../row.ts';
import { VERDICT, type Verdicts } from '../verdicts.ts';
import type { AlleleCall } from './allele-call.ts';
import { type Candidate, type Extent, Pairing } from './pairing.ts';
import type { Samples } from './samples.ts';

const textColumn = (name: string, description: string): ColumnHead => ({
  key: `result ${name}`,
  name,
  type: 'text',
  description,
});

const INHERITANCE = textColumn('inheritance', 'The models of inheritance that the genotypes fit.');
const PARTNERS = textColumn('partners', 'The other alleles of the compound heterozygotes that this one is in.');
export const DOUBT = textColumn('doubt', 'The samples whose call is missing or weak.');
const FAMILIES = textColumn('families', 'The families that the allele is kept for, each with its models.');

export const FAMILY_COLUMNS: readonly ColumnHead[] = [INHERITANCE, PARTNERS, DOUBT, FAMILIES];

/** Those of them that belong to the report. */
export function reportedColumns({ families }: Samples): readonly ColumnHead[] {
  return families.length > 1
    ? FAMILY_COLUMNS
    : FAMILY_COLUMNS.filter((column) => families.length > 0 && column !== FAMILIES);
}

/** The genes in which a row passes the filters. They are not all known where no transcript or gene table is loaded. */
export interface PassingGenes {
  readonly keys: ReadonlySet<string>;
  readonly areKnown: boolean;
}

/** What an allele is in one family that has an affected carrier. */
interface Finding {
  readonly family: Family;
  readonly models: readonly Model[];
  readonly doubt: readonly string[];
  readonly candidate: Candidate | undefined;
  mayHaveUnseenPartner: boolean;
}

/** A finding once its partners are known. */
interface Outcome extends Pick<Finding, 'family' | 'models' | 'doubt'> {
  readonly partners: readonly string[];
  readonly verdict: number;
}

interface RowFindings {
  /** Among the samples that are chosen by name. */
  readonly doubt: readonly string[];
  readonly inFamilies: readonly Finding[];
}

/** A step's findings by row, which wait until the genes of their candidates have been read. */
export type Findings = ReadonlyMap<number, RowFindings>;

const genotypesOf = (members: readonly Member[], { line, allele }: AlleleCall): Genotypes =>
  members.map(({ sample, sex }) => genotypeOf(line.calls[sample] as Call, allele, line.place, sex));

/** Many rows wait for partners, and most of their lists are empty. */
const NONE: readonly never[] = [];

function doubtIn(members: readonly Member[], genotypes: Genotypes, { line }: AlleleCall): readonly string[] {
  let names: readonly string[] = NONE;
  for (let index = 0; index < members.length; index++) {
    const { name, sex } = members[index] as Member;
    if (isDoubtful(genotypes[index] as Genotype, line.place, sex)) names = [...names, name];
  }
  return names;
}

/** Whether an affected member carries the allele, as a verdict. */
function carriage(members: readonly Member[], genotypes: Genotypes): number {
  let verdict: number = VERDICT.notCarried;
  for (let index = 0; index < members.length; index++) {
    if (!members[index]?.isAffected) continue;
    const { carries, zygosity } = genotypes[index] as Genotype;
    if (carries) return VERDICT.passed;
    if (zygosity === undefined) verdict = VERDICT.missing;
  }
  return verdict;
}

/** Each text once. No list has one twice. */
function united(lists: readonly (readonly string[])[]): readonly string[] {
  const filled = lists.filter(({ length }) => length > 0);
  return filled.length > 1 ? [...new Set(filled.flat())] : (filled[0] ?? []);
}

const hasOnlyRef = ({ alleles }: Call): boolean => alleles.every((allele) => allele === 0);

function modelsAmong(outcomes: readonly Outcome[]): readonly Model[] {
  if (outcomes.length === 1) return (outcomes[0] as Outcome).models;
  return MODELS.filter((model) => outcomes.some(({ models }) => models.includes(model)));
}

const isInDoubt = ({ doubt }: Outcome): boolean => doubt.length > 0;

const nameWithModels = ({ family, models }: Outcome): string =>
  models.length > 0 ? `${family.name}:${models.join('&')}` : family.name;

function extentOf({ query: { call, end } }: Row): Extent | undefined {
  if (!call || Number.isNaN(call.line.position)) return undefined;
  const { contig, position } = call.line;
  return { contig, start: position, end: Math.max(position, end ?? position) };
}

function idOf({ variant, query }: Row): string {
  const known = variant ?? query.variant;
  return known ? formatVariant(known) : query.input;
}

/** Keeps the alleles that the chosen samples carry, and judges each in each family. */
export class FamilyFilter {
  readonly #samples: Samples;
  readonly #pairing = new Pairing();
  readonly #modelFinders: readonly ReturnType<typeof modelFinder>[];
  readonly #listsFamilies: boolean;
  #reached: Extent | undefined;

  /** `columns` are those of the result. */
  constructor(samples: Samples, columns: readonly ColumnHead[]) {
    this.#samples = samples;
    this.#modelFinders = samples.families.map(modelFinder);
    this.#listsFamilies = columns.includes(FAMILIES);
  }

  /** Whether the calls alone rule out every allele of a row's line, since those who matter have only its REF. */
  rulesOutLineOf({ query: { call } }: Row): boolean {
    const { named, families } = this.#samples;
    if (!call?.line.format?.gives('genotype')) return false;
    const lacks = ({ isAffected, sample }: Member): boolean =>
      !isAffected || hasOnlyRef(call.line.calls[sample] as Call);
    return (
      (named.length > 0 && named.every(lacks)) ||
      (families.length > 0 && families.every(({ members }) => members.every(lacks)))
    );
  }

  /** Rules out what nobody carries. `genesOf` is asked for the rows that may be in a compound heterozygote. */
  judge(rows: readonly Row[], verdicts: Verdicts, genesOf: (rows: readonly number[]) => PassingGenes[]): Findings {
    const findings = new Map<number, RowFindings>();
    const mayPair: number[] = [];
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at] as Row;
      const { call } = row.query;
      if (!call?.line.format?.gives('genotype')) {
        verdicts.leaveUntested(at, ['genotype']);
        continue;
      }
      const finding = this.#findingsOf(row, call, at, verdicts);
      if (finding) findings.set(at, finding);
      if (finding?.inFamilies.some(({ candidate }) => candidate)) mayPair.push(at);
    }
    for (const [index, { keys, areKnown }] of (mayPair.length > 0 ? genesOf(mayPair) : []).entries()) {
      const at = mayPair[index] as number;
      const extent = extentOf(rows[at] as Row);
      for (const finding of findings.get(at)?.inFamilies ?? []) {
        if (!finding.candidate) continue;
        finding.mayHaveUnseenPartner = !areKnown;
        if (extent) this.#pairing.add(finding.candidate, keys, extent);
      }
    }
    const last = rows.findLast((row) => extentOf(row));
    if (last) this.#reached = { ...(extentOf(last) as Extent), end: last.query.call?.line.position as number };
    return findings;
  }

  #findingsOf(row: Row, call: AlleleCall, at: number, verdicts: Verdicts): RowFindings | undefined {
    const { named, families, choice } = this.#samples;
    const ofNamed = named.length > 0 ? genotypesOf(named, call) : NONE;
    const ofFamilies = families.map(({ members }) => genotypesOf(members, call));
    const carriages = families.map(({ members }, index) => carriage(members, ofFamilies[index] as Genotypes));
    if (named.length > 0) verdicts.lower(at, carriage(named, ofNamed));
    if (families.length > 0) verdicts.lower(at, Math.max(...carriages));
    if (!verdicts.keeps(at)) return undefined;

    const doubt = doubtIn(named, ofNamed, call);
    const findings = families.map((family, index): Finding | undefined => {
      if (carriages[index] !== VERDICT.passed) return undefined;
      const genotypes = ofFamilies[index] as Genotypes;
      const models = this.#modelFinders[index]?.(genotypes, call.line.place) ?? NONE;
      const own = doubtIn(family.members, genotypes, call);
      const mayPair = models.includes('compound-het') && !(choice.dropsDoubtful && doubt.length + own.length > 0);
      const candidate = mayPair ? { id: idOf(row), line: row.query.line, family, genotypes, genes: NONE } : undefined;
      return { family, models, doubt: own, candidate, mayHaveUnseenPartner: false };
    });
    // These wait for partners, and a list that `filter` makes has room for 17.
    const inFamilies = (findings.includes(undefined) ? findings.filter(Boolean) : findings) as Finding[];
    return { doubt, inFamilies };
  }

  /** Whether any of these findings could still gain a partner, at all or in a file that is sorted. */
  mayChange(findings: Findings, isSorted: boolean): boolean {
    const reached = this.#reached;
    for (const { inFamilies } of findings.values())
      for (const { candidate } of inFamilies)
        if (candidate?.genes.length && !(isSorted && reached && this.#pairing.isComplete(candidate, reached)))
          return true;
    return false;
  }

  /** Pairs the candidates, rules out what fits no wanted model or is doubtful, and gives the columns' vectors by key. */
  finish(findings: Findings, verdicts: Verdicts): Map<string, Vector> {
    const builders = new Map(FAMILY_COLUMNS.map((column) => [column, new VectorBuilder(true, verdicts.length)]));
    const set = (column: ColumnHead, at: number, texts: readonly string[]): void => {
      if (texts.length > 0) builders.get(column)?.set(at, texts.join());
    };
    for (const [at, { doubt, inFamilies }] of findings) {
      const judged = inFamilies.map((finding) => this.#outcomeOf(finding));
      const best =
        judged.length > 0 ? judged.reduce((most, { verdict }) => Math.max(most, verdict), 0) : VERDICT.passed;
      if (best === VERDICT.untested) verdicts.leaveUntested(at, [INHERITANCE.name]);
      else verdicts.lower(at, best);
      if (this.#samples.choice.dropsDoubtful && doubt.length > 0) verdicts.lower(at, VERDICT.doubtful);

      const shown = judged.length > 1 ? judged.filter(({ verdict }) => verdict === best) : judged;
      set(INHERITANCE, at, modelsAmong(shown));
      set(PARTNERS, at, united(shown.map(({ partners }) => partners)));
      if (doubt.length > 0 || shown.some(isInDoubt))
        set(DOUBT, at, united([doubt, ...shown.map((outcome) => outcome.doubt)]));
      if (this.#listsFamilies) set(FAMILIES, at, shown.map(nameWithModels));
    }
    return new Map([...builders].map(([{ key }, builder]) => [key, builder.build()]));
  }

  #outcomeOf({ family, models: possible, doubt, candidate, mayHaveUnseenPartner }: Finding): Outcome {
    const { models: wanted, dropsDoubtful } = this.#samples.choice;
    const partners = candidate ? this.#pairing.takePartners(candidate) : NONE;
    const models =
      partners.length > 0 || !possible.includes('compound-het')
        ? possible
        : possible.filter((model) => model !== 'compound-het');
    let verdict: number = VERDICT.passed;
    if (wanted && !models.some((model) => wanted.includes(model)))
      verdict = mayHaveUnseenPartner && wanted.includes('compound-het') ? VERDICT.untested : VERDICT.noModel;
    if (dropsDoubtful && doubt.length > 0 && (!wanted || possible.some((model) => wanted.includes(model))))
      verdict = VERDICT.doubtful;
    return { family, models, doubt, partners, verdict };
  }
}
