import { FIELD, textAt, type Values } from '../fields/fields.ts';
import type { GeneIndex } from '../genome/gene-index.ts';
import { geneKey, genesInInfo } from '../genome/genes.ts';
import { memoise } from '../memoise.ts';
import { sortFew } from '../variant/sort-few.ts';
import { compareText } from '../variant/variant.ts';
import { termOfClass } from './classes.ts';
import { type GeneClaim, TRANSCRIPT_RANK } from './gene-claim.ts';
import { TERM_NAMES } from './predictor/terms.ts';
import { isCodingOrSplice, severityOf } from './severity.ts';

export interface ConsequenceClaim extends GeneClaim {
  readonly source: string;
  readonly generation?: number | undefined;
  /** Worked out from the transcripts and not imported. It wins ties. */
  readonly isComputed?: boolean;
}

/** ANNOVAR and FAVOR give one class for a list of transcripts, and it need not be the MANE transcript's. */
const MANE_AMONG_OTHERS = (TRANSCRIPT_RANK.canonical + TRANSCRIPT_RANK.mane) / 2;

const ACCESSION = /\b(?:ENST|[NX][MR]_)\d+/g;

const namesOf = (values: Values): string | undefined => textAt(values, FIELD.genecode_comprehensive_info);
const detailsOf = (values: Values): string | undefined => textAt(values, FIELD.genecode_comprehensive_exonic_info);

export function classifies(values: Values): boolean {
  return (
    values[FIELD.genecode_comprehensive_category.slot] !== undefined ||
    values[FIELD.genecode_comprehensive_exonic_category.slot] !== undefined
  );
}

const severityOfClaim = ({ values }: GeneClaim): number =>
  severityOf(
    textAt(values, FIELD.genecode_comprehensive_category),
    textAt(values, FIELD.genecode_comprehensive_exonic_category),
  );

const GRAVITY = new Map<string | undefined, number>(TERM_NAMES.map((term, rank) => [term, TERM_NAMES.length - rank]));
GRAVITY.set('splice_site_variant', GRAVITY.get('splice_donor_variant') as number);

/** Higher is graver, in Sequence Ontology's order. Only this tells a splice region from the rest of an intron. */
export function gravityOf(values: Values): number {
  const terms =
    textAt(values, FIELD.consequence) ??
    termOfClass(
      textAt(values, FIELD.genecode_comprehensive_category),
      textAt(values, FIELD.genecode_comprehensive_exonic_category),
    );
  const end = terms?.indexOf('&') ?? -1;
  return GRAVITY.get(end < 0 ? terms : terms?.slice(0, end)) ?? 0;
}

/** A claim with what its text says. */
interface Reading<Claim> {
  readonly claim: Claim;
  readonly severity: number;
  readonly names: readonly string[];
  readonly transcripts: readonly string[];
  /** The genes whose MANE transcript it lists. */
  readonly owners: readonly string[];
}

/** A claim as it competes within one gene. */
interface Entrant<Claim> extends Reading<Claim> {
  readonly rank: number;
  /** Absent from a claim that does not say which gene it is about. */
  readonly gene: { readonly key: string; readonly name: string } | undefined;
}

function accessionsAmong(text: string): readonly string[] {
  const found = text.match(ACCESSION) ?? [];
  return found.length > 1 ? [...new Set(found)] : found;
}

const accessionsInName = memoise(accessionsAmong);

function accessionsIn({ values, isComputed }: ConsequenceClaim): readonly string[] {
  const [names = '', details] = [namesOf(values), detailsOf(values)];
  // A splice site's transcripts stand in brackets after the gene.
  const named = accessionsInName(names);
  if (details === undefined) return named;
  // Our own details name one transcript, and differ for each variant.
  if (isComputed && named.length === 0) return accessionsInName(textAt(values, FIELD.transcript) ?? '');
  return accessionsAmong(`${names},${details}`);
}

function read<Claim extends ConsequenceClaim>(claim: Claim, genes: GeneIndex): Reading<Claim> {
  const transcripts = accessionsIn(claim);
  const owners: string[] = [];
  for (const transcript of transcripts) {
    const owner = genes.geneOfMane(transcript);
    if (owner !== undefined && !owners.includes(owner)) owners.push(owner);
  }
  return { claim, severity: severityOfClaim(claim), names: genesInInfo(namesOf(claim.values)), transcripts, owners };
}

/** Gives one key to a gene that the claims call by both its former and its present name. */
function keying(readings: readonly Reading<GeneClaim>[], genes: GeneIndex): (name: string) => string {
  return (name) => {
    const key = geneKey(name);
    if (genes.isSymbol(key)) return key;
    const renaming = readings.findLast(
      ({ names, owners }) => owners.length === 1 && new Set(names).size === 1 && geneKey(names[0] as string) === key,
    );
    if (renaming) return geneKey(renaming.owners[0] as string);
    let present: string | undefined;
    for (const { names, owners } of readings)
      for (const other of names.concat(owners).map(geneKey))
        if (genes.isFormerName(key, other) && (present === undefined || other < present)) present = other;
    return present ?? key;
  };
}

/** Each claim once for each gene that it is about, the best first, and the key of any gene's name. */
function entrantsOf<Claim extends ConsequenceClaim>(
  claims: readonly Claim[],
  genes: GeneIndex,
): { entrants: Entrant<Claim>[]; keyOf: (name: string) => string } {
  const readings = claims.map((claim) => read(claim, genes));
  const keyOf = keying(readings, genes);
  const entrants: Entrant<Claim>[] = [];
  for (const { claim, severity, names, transcripts, owners } of readings) {
    const about = names.length > 0 ? names : owners;
    if (about.length === 0)
      entrants.push({ claim, severity, names, transcripts, owners, rank: claim.transcriptRank, gene: undefined });
    const listed = transcripts.length > owners.length ? MANE_AMONG_OTHERS : TRANSCRIPT_RANK.mane;
    for (const name of about) {
      const key = keyOf(name);
      const isMane = owners.some((owner) => owner === key || geneKey(owner) === key);
      const rank = isMane ? Math.max(listed, claim.transcriptRank) : claim.transcriptRank;
      entrants.push({ claim, severity, names, transcripts, owners, rank, gene: { key, name } });
    }
  }
  return { entrants: sortFew(entrants, withinGene), keyOf };
}

type Comparison = (a: Entrant<ConsequenceClaim>, b: Entrant<ConsequenceClaim>) => number;

const preferring =
  (score: (entrant: Entrant<ConsequenceClaim>) => number | boolean): Comparison =>
  (a, b) =>
    Number(score(b)) - Number(score(a));

const byRank = preferring(({ rank }) => rank);
const bySeverity = preferring(({ severity }) => severity);
const byComputed = preferring(({ claim }) => claim.isComputed ?? false);
const byNaming = preferring(({ names }) => names.length > 0);
const byEnsembl = preferring(({ transcripts }) => transcripts[0]?.startsWith('ENS') ?? false);
const byTieBreak: Comparison = (a, b) =>
  byComputed(a, b) || byRank(a, b) || byNaming(a, b) || compareText(a.claim.source, b.claim.source) || byEnsembl(a, b);

/** Both put the winner first. */
const withinGene: Comparison = (a, b) => byRank(a, b) || bySeverity(a, b) || byTieBreak(a, b);
const byGravity = preferring(({ claim }) => gravityOf(claim.values));
const amongGenes: Comparison = (a, b) => byGravity(a, b) || bySeverity(a, b) || byTieBreak(a, b);

function shareGene(a: GeneClaim, b: GeneClaim): boolean {
  for (const own of genesInInfo(namesOf(a.values)))
    for (const other of genesInInfo(namesOf(b.values)))
      if (own === other || geneKey(own) === geneKey(other)) return true;
  return false;
}

/**
 * ClinVar's MC speaks only where nothing else classifies, a bare gene name only where not even that does, and the lack
 * of a transcript last of all. But a neighbour's transcripts say nothing of a gene whose own are not loaded.
 */
function standingOf(claim: ConsequenceClaim, claims: readonly ConsequenceClaim[]): number {
  const { values, transcriptRank } = claim;
  if (transcriptRank === TRANSCRIPT_RANK.absent) return 0;
  if (!classifies(values)) return 1;
  if (transcriptRank !== TRANSCRIPT_RANK.clinvar) return 3;
  for (const other of claims) {
    const isRival = other.transcriptRank > transcriptRank && classifies(other.values);
    if (isRival && (!other.isComputed || shareGene(claim, other))) return 2;
  }
  return genesInInfo(namesOf(values)).length > 0 ? 3 : 2;
}

/** Those of the highest standing. */
function admitted<Claim extends ConsequenceClaim>(claims: readonly Claim[]): readonly Claim[] {
  let highest = -1;
  let best: Claim[] = [];
  for (const claim of claims) {
    const standing = standingOf(claim, claims);
    if (standing === highest) best.push(claim);
    else if (standing > highest) {
      highest = standing;
      best = [claim];
    }
  }
  return best;
}

/** The winner's block, with the names and details of further genes after its own. */
function blockOf(winner: Entrant<GeneClaim>, further: readonly Entrant<GeneClaim>[]): Values {
  if (further.length === 0 && winner.names.length > 0) return winner.claim.values;
  const values = winner.claim.values.slice();
  const join = (parts: (string | undefined)[]): string | undefined => {
    let text: string | undefined;
    for (const [at, part] of parts.entries())
      if (part !== undefined && parts.indexOf(part) === at)
        text = text ? `${text}${text.endsWith(',') ? '' : ','}${part}` : part;
    return text;
  };
  values[FIELD.genecode_comprehensive_info.slot] = join([
    winner.names.length > 0 ? namesOf(values) : (winner.gene?.name ?? namesOf(values)),
    ...further.map(({ gene }) => gene?.name),
  ]);
  values[FIELD.genecode_comprehensive_exonic_info.slot] = join(
    [winner, ...further].map(({ claim }) => detailsOf(claim.values)),
  );
  return values;
}

/** The common cases, in which no text has to be read: a lone claim, or our own on a MANE transcript and none graver. */
function clearWinner<Claim extends ConsequenceClaim>(claims: readonly Claim[]): Claim | undefined {
  const first = claims[0] as Claim;
  if (claims.length === 1) return namesOf(first.values) || !detailsOf(first.values) ? first : undefined;
  const own = claims.find(({ isComputed, transcriptRank }) => isComputed && transcriptRank === TRANSCRIPT_RANK.mane);
  const gene = own && namesOf(own.values);
  if (!own || genesInInfo(gene).length !== 1) return undefined;
  const severity = severityOfClaim(own);
  return claims.every((claim) => namesOf(claim.values) === gene && severityOfClaim(claim) <= severity)
    ? own
    : undefined;
}

/**
 * The claim on the best transcript within each gene, then the gravest among genes. A claim that names no gene competes
 * within every gene. Of the returned values, only the consequence block counts.
 */
export function chooseConsequence<Claim extends ConsequenceClaim>(
  claims: readonly Claim[],
  genes: GeneIndex,
): { winner: Claim; values: Values } | undefined {
  if (claims.length === 0) return undefined;
  const speaking = claims.length > 1 ? admitted(claims) : claims;
  const clear = clearWinner(speaking);
  if (clear) return { winner: clear, values: clear.values };

  const { entrants, keyOf } = entrantsOf(speaking, genes);
  const bestOfGenes = entrants.filter(
    ({ gene }, index) => gene && entrants.findIndex((other) => other.gene?.key === gene.key) === index,
  );
  const nameless = entrants.find(({ gene }) => !gene);
  const finalists = bestOfGenes.map((best) => (nameless && withinGene(nameless, best) < 0 ? nameless : best));
  const winner = (sortFew(finalists, amongGenes)[0] ?? nameless) as Entrant<Claim>;

  const named = [...winner.names.map(keyOf), winner.gene?.key];
  const isHitAlike = (other: Entrant<Claim>): boolean =>
    other.claim.source === winner.claim.source && other.rank === winner.rank && other.severity === winner.severity;
  const further = bestOfGenes.filter(
    (best) => !named.includes(best.gene?.key) && (isCodingOrSplice(best.severity) || isHitAlike(best)),
  );
  return { winner: winner.claim, values: blockOf(winner, sortFew(further, amongGenes)) };
}

export interface ClaimsByGene<Claim> {
  /** The genes that any claim is about, under their present names. */
  readonly names: readonly string[];
  /** It depends on nothing that is computed for another gene, unless the claim is ClinVar's and names both. */
  readonly bestFor: (gene: string) => Claim | undefined;
}

/** Holds the choice within each gene apart, where `chooseConsequence` goes on to choose among them. */
export function claimsByGene<Claim extends ConsequenceClaim>(
  claims: readonly Claim[],
  genes: GeneIndex,
): ClaimsByGene<Claim> {
  const { entrants, keyOf } = entrantsOf(claims, genes);
  // ClinVar does not say which of its genes a class is for. Once one of them is found to have it, it is not the others'.
  const isAccountedFor = ({ claim, names, severity }: Entrant<Claim>): boolean =>
    claim.transcriptRank === TRANSCRIPT_RANK.clinvar &&
    entrants.some(
      (other) =>
        other.claim.isComputed && other.severity === severity && names.map(keyOf).includes(other.gene?.key ?? ''),
    );
  const usable = entrants.filter((entrant) => !isAccountedFor(entrant));
  return {
    names: entrants
      .filter(({ gene }) => gene && geneKey(gene.name) === gene.key)
      .map(({ gene }) => gene?.name as string),
    bestFor: (name) => {
      const key = keyOf(name);
      const own = usable
        .filter(({ gene, claim }) => (gene ? gene.key === key : !claim.isComputed))
        .map(({ claim }) => claim);
      if (own.length > 0) return own.length > 1 ? admitted(own)[0] : own[0];
      // A source that gives one class for all its genes speaks for each, also for one that it does not name.
      const general = usable.filter(
        ({ claim }) => !claim.isComputed && claim.values[FIELD.transcript.slot] === undefined,
      );
      return sortFew(general, amongGenes)[0]?.claim;
    },
  };
}
