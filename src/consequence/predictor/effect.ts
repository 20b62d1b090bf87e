import { UNKNOWN_BASE } from '../../genome/reference.ts';
import type { Interval } from '../../genome/transcripts/model.ts';
import type { Transcript } from '../../genome/transcripts/transcript.ts';
import { reverseComplement } from '../../variant/hgvs.ts';
import type { Variant } from '../../variant/variant.ts';
import { type Change, describe, extentStart, isNamedWithin } from './change.ts';
import { decayOf } from './decay.ts';
import type { Messenger } from './messenger.ts';
import { add, type Overlap } from './overlap.ts';
import type { Effect } from './prediction.ts';
import { type ProteinChange, proteinChange } from './protein-change.ts';
import { type Splicing, splicingOf } from './splicing.ts';
import { bySeverity, impactOf, REACH, type Term } from './terms.ts';

// Positions in this file are those of `alongStrand`: they rise from 5' to 3' on either strand.

/** From this length on, a change counts as a structural variant. */
const SHORTEST_STRUCTURAL = 50;

/** Whether `effectOf` could ask for the transcript's sequence. */
export function touchesCodingExon(transcript: Transcript, { start: named, end, slack }: Change): boolean {
  const { strand, coding } = transcript.model;
  if (!coding) return false;
  const start = named - slack;
  const [low, high] = coding.bounds;
  if (strand === 1 ? start > high || end < low : start > -low || end < -high) return false;
  const exon = transcript.exons[transcript.exonAtOrBefore(Math.max(named, end) * strand)];
  return exon !== undefined && Math.min(start, end - slack) <= exon.last * strand + 1;
}

export function isInReach({ model, start, end }: Transcript, change: Change): boolean {
  return model.strand === 1
    ? start - change.end <= REACH && extentStart(change) - end <= REACH
    : -end - change.end <= REACH && extentStart(change) + start <= REACH;
}

/** Of a transcript that `isInReach`. `messenger` is needed where `touchesCodingExon`. */
export function effectOf(transcript: Transcript, change: Change, messenger: Messenger | undefined): Effect {
  const { model, exons, coding } = transcript;
  const { start, end, deleted, inserted } = change;
  const first = model.strand === 1 ? transcript.start : -transcript.end;
  const last = model.strand === 1 ? transcript.end : -transcript.start;
  const isNamed = change.isCertain && !model.differsFromGenome;
  const hgvsc = isNamed && isNamedWithin(change, first, last) ? transcriptName(transcript, change) : undefined;
  if (end < first) return { transcript, terms: ['upstream_gene_variant'] };
  if (extentStart(change) > last) return { transcript, terms: ['downstream_gene_variant'] };
  if (start <= first && end >= last && inserted.length < deleted.length) {
    return { transcript, terms: ['transcript_ablation'], hgvsc };
  }
  if (change.isDuplication && start - change.slack <= first && end >= last && inserted.length > last - first) {
    const part = coding ? 'coding_sequence_variant' : 'non_coding_transcript_exon_variant';
    return { transcript, terms: ['transcript_amplification', part], hgvsc };
  }

  const splicing = splicingOf(transcript, change);
  const { overlap, edit, sparedSites, copy } = splicing;
  const { terms, from, to } = overlap;
  let protein: ProteinChange | undefined;
  if (!coding) add(terms, from < 0 ? 'non_coding_transcript_variant' : 'non_coding_transcript_exon_variant');
  else if (from >= 0) {
    const isInsertion = from === to;
    if (from < coding[0] - (isInsertion ? 0 : 1)) add(terms, '5_prime_UTR_variant');
    if (to > coding[1] - (isInsertion ? 1 : 0)) add(terms, '3_prime_UTR_variant');
    if (messenger && touchesCoding(overlap, coding)) {
      protein = codingChange(messenger, change, splicing, coding);
      for (const term of protein.terms) add(terms, term);
    }
  } else if (terms.length === 0) {
    const { base } = transcript.locate(start * model.strand);
    add(terms, base >= coding[0] && base <= coding[1] ? 'coding_sequence_variant' : 'coding_transcript_variant');
  }
  // The gene is lost either way, and other tools and ClinVar know such a frameshift by the site.
  if (sparedSites && terms.includes('frameshift_variant')) terms.push(...sparedSites);
  if (model.biotype === 'nonsense_mediated_decay') add(terms, 'NMD_transcript_variant');
  if (copy && !terms.some(isGrave)) {
    const isLarge = protein !== undefined && inserted.length >= SHORTEST_STRUCTURAL;
    if (isLarge || overlap.introns.length > 0) terms.push('feature_elongation');
  }
  return {
    transcript,
    terms: terms.length > 1 ? inOrder(terms) : terms,
    exon: numbering(overlap.exons, exons.length),
    intron: numbering(overlap.introns, exons.length - 1),
    hgvsc,
    hgvsp: isNamed ? protein?.name : undefined,
    nmd: edit && protein?.newStop && decayOf(transcript, edit, protein.newStop.growth, protein.newStop.at),
    grantham: isNamed ? protein?.grantham : undefined,
  };
}

const isGrave = (term: Term): boolean => impactOf(term) === 'HIGH' || impactOf(term) === 'MODERATE';

/** The gravest first. A codon that cannot be read may be graver than a splice region, and must not pass for LOW. */
function inOrder(terms: Term[]): Term[] {
  terms.sort(bySeverity);
  if (terms[0] !== 'splice_region_variant' || !terms.includes('coding_sequence_variant')) return terms;
  return ['coding_sequence_variant', ...terms.filter((term) => term !== 'coding_sequence_variant')];
}

function touchesCoding({ from, to }: Pick<Overlap, 'from' | 'to'>, [first, last]: Interval): boolean {
  return from < last && to >= first;
}

function codingChange(messenger: Messenger, change: Change, splicing: Splicing, coding: Interval): ProteinChange {
  const { overlap, edit, isInDoubt } = splicing;
  if (!edit) return change.isDuplication ? UNREAD : acrossEdge(messenger, overlap);
  if (!touchesCoding(edit, coding)) return UNREAD;
  const { from, to, copiedFrom } = edit;
  const inserted = copiedFrom === undefined ? edit.inserted : messenger.bases.slice(copiedFrom, to);
  const growth = inserted.length - (to - from);
  if (growth !== 0 && change.slack === 0) {
    if (inserted === UNKNOWN_BASE && from < to) return ofUnknownLength(-(to - from));
    if (change.deleted === UNKNOWN_BASE && inserted !== '') return ofUnknownLength(inserted.length);
  }
  const protein = proteinChange(messenger, from, to, inserted, change.isDuplication);
  if (isInDoubt) return { terms: protein.terms };
  // Copied exons in another frame nearly always hold a stop, which is the frameshift's own.
  const isShifted = copiedFrom !== undefined && protein.terms.includes('frameshift_variant');
  return isShifted ? { ...protein, terms: ['frameshift_variant'] } : protein;
}

const UNREAD: ProteinChange = { terms: ['coding_sequence_variant'] };

/** A lone N is one base, or none as Sniffles writes it. `growth` is for none, and the frame is known if both shift it. */
function ofUnknownLength(growth: number): ProteinChange {
  if (Math.abs(growth) % 3 === 2) return { terms: ['frameshift_variant'] };
  return { terms: [growth < 0 ? 'feature_truncation' : 'feature_elongation', 'coding_sequence_variant'] };
}

/** What is spliced or transcribed after a change that breaks an exon's edge is unknown, so the protein has no name. */
function acrossEdge(messenger: Messenger, { from, to }: Overlap): ProteinChange {
  const { hasStart, origin, codingEnd, protein } = messenger;
  const terms: Term[] = [];
  if (hasStart && from < origin + 3) terms.push('start_lost');
  if (protein.endsWith('*') && to > Math.min(codingEnd, origin + protein.length * 3) - 3) terms.push('stop_lost');
  return terms.length > 0 ? { terms } : UNREAD;
}

function numbering(numbers: readonly number[], total: number): string | undefined {
  if (numbers.length === 0) return undefined;
  return numbers.length === 1 ? `${numbers[0]}/${total}` : `${numbers[0]}-${numbers.at(-1)}/${total}`;
}

/** An exonic base as a name counts it. */
export function baseName({ coding }: Transcript, base: number): string {
  if (!coding) return `${base}`;
  return base > coding[1] ? `*${base - coding[1]}` : `${base - coding[0] + (base < coding[0] ? 0 : 1)}`;
}

function positionName(transcript: Transcript, position: number): string {
  const { base, offset } = transcript.locate(position);
  return baseName(transcript, base) + (offset === 0 ? '' : offset > 0 ? `+${offset}` : `${offset}`);
}

export const namePrefix = ({ coding }: Transcript): string => (coding ? 'c.' : 'n.');

export function transcriptName(transcript: Transcript, change: Change): string {
  const { strand } = transcript.model;
  return namePrefix(transcript) + describe(change, (position) => positionName(transcript, position * strand));
}

/** The name of an SNV within a transcript, which needs no placing. */
export function substitutionName(transcript: Transcript, { position, ref, alt }: Variant): string {
  const change =
    transcript.model.strand === 1 ? `${ref}>${alt}` : `${reverseComplement(ref)}>${reverseComplement(alt)}`;
  return namePrefix(transcript) + positionName(transcript, position) + change;
}
