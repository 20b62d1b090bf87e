import type { Exon, Transcript } from '../../genome/transcripts/transcript.ts';
import { type Change, canSlide, copiedBy, movedBack } from './change.ts';
import { add, followsIntron, isSpliceSite, type Overlap, overlapAt, SPLICE_SITE } from './overlap.ts';
import type { Term } from './terms.ts';

// Positions in this file are those of `alongStrand`: they rise from 5' to 3' on either strand.

/** A delins with more new bases than this could bring back an exon or intron that it removes. */
const LONGEST_FILLER = 20;

/** A change of the spliced sequence: the bases from index `from` up to `to` become `inserted`. */
export interface SplicedEdit {
  readonly from: number;
  readonly to: number;
  readonly inserted: string;
  /** If set, what is inserted is instead a copy of the spliced bases from this index up to `to`. */
  readonly copiedFrom?: number | undefined;
  /** The indexes of the exons in or after which it starts and ends. */
  readonly firstExon: number;
  readonly lastExon: number;
}

/** Where a change lies, and what it leaves of the spliced transcript. */
export interface Splicing {
  readonly overlap: Overlap;
  /** Absent where no exon changes, and where the new splicing is unknown. */
  readonly edit?: SplicedEdit | undefined;
  /** There are now two copies of a splice site, and `edit` holds only if the one nearer the intron is used. */
  readonly isInDoubt?: boolean;
  /** The splice sites on which a repeat lets the change be written, though it leaves them whole. */
  readonly sparedSites?: readonly Term[];
  /** Set for a duplication: that of exons inside the transcript, or one that reaches out of it. */
  readonly copy?: 'inside' | 'outside';
}

/** The place between two bases. */
interface Cut {
  /** A place at an exon's edge is in the exon. One is in an intron if it splits no splice site. */
  readonly kind: 'exon' | 'intron' | 'site' | 'outside';
  /** The index of the exon that it is in or after. */
  readonly exon: number;
  /** How many spliced bases lie before it. */
  readonly at: number;
}

function cutAfter(transcript: Transcript, position: number): Cut {
  const { strand } = transcript.model;
  const index = transcript.exonAtOrBefore((position + 1) * strand);
  if (index < 0) return { kind: 'outside', exon: index, at: 0 };
  const { last, before, length } = transcript.exons[index] as Exon;
  const past = position - last * strand;
  if (past <= 0) return { kind: 'exon', exon: index, at: before + length + past };
  const next = transcript.exons[index + 1];
  if (!next) return { kind: 'outside', exon: index, at: before + length };
  const isClear = past >= SPLICE_SITE && next.first * strand - position > SPLICE_SITE;
  return { kind: isClear && followsIntron(transcript, index + 1) ? 'intron' : 'site', exon: index, at: next.before };
}

/** Whether joining the sequence before one cut to that after the other leaves each exon with its splice sites. */
const canJoin = (a: Cut, b: Cut): boolean => a.kind === b.kind && (a.kind === 'exon' || a.kind === 'intron');

const editBetween = (left: Cut, right: Cut, inserted: string): SplicedEdit => ({
  from: left.at,
  to: right.at,
  inserted: left.kind === 'exon' ? inserted : '',
  firstExon: left.exon,
  lastExon: right.exon,
});

export function splicingOf(transcript: Transcript, change: Change): Splicing {
  const { start, end, deleted, inserted, slack, isDuplication } = change;
  const overlap = overlapAt(transcript, change);
  const { terms } = overlap;
  if (slack === 0 && terms.some(isSpliceSite)) terms.splice(terms.indexOf('splice_region_variant'), 1);
  if (deleted.length === inserted.length) return substituted(transcript, change, overlap);

  const left = cutAfter(transcript, start - 1 - slack);
  const right = cutAfter(transcript, end);
  const isPlain = canJoin(left, right) && left.exon === right.exon;
  if (isDuplication) {
    const splicing = isPlain ? undefined : duplicated(transcript, change);
    if (splicing) return splicing;
    if (overlapAt(transcript, copiedBy(change)).terms.includes('splice_region_variant'))
      add(terms, 'splice_region_variant');
  }
  if (isPlain && left.kind === 'intron') return { overlap };
  if (isPlain) return { overlap, edit: editInExon(overlap, inserted) };
  return canSlide(change) ? slid(transcript, change, overlap) : replaced(change, overlap, left, right);
}

function editInExon({ from, to, exons }: Overlap, inserted: string): SplicedEdit {
  const exon = (exons[0] as number) - 1;
  return { from, to, inserted, firstExon: exon, lastExon: exon };
}

const withoutExons = (overlap: Overlap, terms: Term[]): Overlap => ({ ...overlap, terms, exons: [], from: -1, to: -1 });

/** Base is replaced by base, so those in the exons can be read whatever becomes of the others. */
function substituted(transcript: Transcript, { start, deleted, inserted }: Change, overlap: Overlap): Splicing {
  const { from, to, terms } = overlap;
  if (from < 0 || terms.some(isSpliceSite)) return { overlap };
  if (to - from === deleted.length) return { overlap, edit: editInExon(overlap, inserted) };
  const { strand } = transcript.model;
  const exonic = (bases: string): string =>
    overlap.exons
      .map((number) => {
        const { first, last } = transcript.exons[number - 1] as Exon;
        return bases.slice(Math.max(0, first * strand - start), last * strand - start + 1);
      })
      .join('');
  const before = exonic(deleted);
  const after = exonic(inserted);
  if (before === after) return { overlap: withoutExons(overlap, terms) };
  let first = 0;
  let end = after.length;
  while (before[first] === after[first]) first++;
  while (before[end - 1] === after[end - 1]) end--;
  const changed = { ...overlap, from: from + first, to: from + end };
  return { overlap: changed, edit: editInExon(changed, after.slice(first, end)) };
}

/** Undefined for a copy across one edge of one exon or none, which is judged as any insertion is. */
function duplicated(transcript: Transcript, change: Change): Splicing | undefined {
  const copied = copiedBy(change);
  const cutsAt = (shift: number): [Cut, Cut] => [
    cutAfter(transcript, copied.start - 1 - shift),
    cutAfter(transcript, copied.end - shift),
  ];
  let isInside = false;
  for (let shift = 0; shift <= copied.slack; shift++) {
    const [left, right] = cutsAt(shift);
    isInside ||= left.kind !== 'outside' && right.kind !== 'outside';
    if (!canJoin(left, right)) continue;
    if (left.exon === right.exon) return undefined;
    const overlap = overlapAt(transcript, movedBack(copied, shift));
    if (left.at === right.at || !overlap.terms.some(isSpliceSite)) continue;
    return {
      overlap: { ...overlap, terms: overlap.terms.filter((term) => term === 'intron_variant') },
      edit: { ...editBetween(left, left, ''), from: right.at, to: right.at, copiedFrom: left.at },
      copy: 'inside',
    };
  }
  const overlap = overlapAt(transcript, copied);
  if (isInside) return new Set(overlap.terms.filter(isSpliceSite)).size > 1 ? { overlap } : undefined;
  return { overlap: { ...overlap, terms: overlap.terms.filter((term) => term === 'intron_variant') }, copy: 'outside' };
}

/** An insertion or deletion at an exon's edge. Every place in its repeat gives the same sequence, so each is tried. */
function slid(transcript: Transcript, change: Change, named: Overlap): Splicing {
  const { start, end, slack } = change;
  let isInIntron = false;
  let joined: { shift: number; left: Cut; right: Cut } | undefined;
  for (let shift = 0; shift <= slack; shift++) {
    const left = cutAfter(transcript, start - 1 - shift);
    const right = cutAfter(transcript, end - shift);
    if (!canJoin(left, right)) continue;
    if (left.kind === 'intron' && left.exon === right.exon) isInIntron = true;
    else if (left.at < right.at || left.exon === right.exon) joined ??= { shift, left, right };
  }
  const sites = overlapAt(transcript, { ...change, start: start - slack }).terms.filter(isSpliceSite);
  // A gap that steps over an error in the genome has no sites, and what is read across it is unknown.
  const isAtGap = sites.length === 0 && (named.introns.length > 0 || named.exons.length > 1);
  if (isAtGap && !isInIntron) return { overlap: named };
  const others = named.terms.filter((term) => !isSpliceSite(term));
  if (!joined) {
    if (!isInIntron) return { overlap: named };
    if (named.terms.some(isSpliceSite)) add(others, 'splice_region_variant');
    add(others, 'intron_variant');
    return { overlap: withoutExons(named, others) };
  }

  const moved = movedBack(change, joined.shift);
  const edit = editBetween(joined.left, joined.right, moved.inserted);
  const overlap = joined.shift === 0 ? named : overlapAt(transcript, moved);
  if (edit.firstExon !== edit.lastExon || sites.length === 0) return { overlap, edit };
  add(others, 'splice_region_variant');
  if (isInIntron) return { overlap: { ...overlap, terms: [...sites, ...others] }, edit, isInDoubt: true };
  return { overlap: { ...overlap, terms: ['splice_region_variant'] }, edit, sparedSites: sites };
}

/** A delins that changes the length, and reaches over an exon's edge. */
function replaced(change: Change, overlap: Overlap, left: Cut, right: Cut): Splicing {
  const { deleted, inserted } = change;
  if (!overlap.terms.some(isSpliceSite)) return { overlap };
  if (canJoin(left, right))
    return inserted.length > LONGEST_FILLER ? { overlap } : { overlap, edit: editBetween(left, right, inserted) };
  const isDonor = left.kind === 'exon' && right.kind === 'intron' && left.exon === right.exon;
  const isAcceptor = left.kind === 'intron' && right.kind === 'exon' && left.exon + 1 === right.exon;
  if (!isDonor && !isAcceptor) return { overlap };

  // Callers join a substitution on one side of the site to an insertion or deletion on the other.
  const edge = isDonor ? right.at - left.at : deleted.length - (right.at - left.at);
  const site = isDonor ? edge : edge - SPLICE_SITE;
  const growth = inserted.length - deleted.length;
  const [shift, rival] = [0, growth].filter((by) => {
    const [from, to] = by === 0 ? [0, site + SPLICE_SITE] : [site, deleted.length];
    const isWhole = site + by >= 0 && inserted.startsWith(deleted.slice(site, site + SPLICE_SITE), site + by);
    return isWhole && areAlike(deleted.slice(from, to), inserted.slice(from + by, to + by));
  });
  if (shift === undefined || rival !== undefined) return { overlap };
  const exonic = isDonor ? inserted.slice(0, edge + shift) : inserted.slice(edge + shift);
  const terms: Term[] = ['splice_region_variant', 'intron_variant'];
  if (exonic === '' && left.at === right.at) return { overlap: { ...overlap, terms } };
  const exons = [(isDonor ? left : right).exon + 1];
  const changed = { ...overlap, terms, exons, from: left.at, to: right.at };
  return { overlap: changed, edit: editInExon(changed, exonic) };
}

/** Whether two runs of one length are the same but for a few substitutions. */
function areAlike(a: string, b: string): boolean {
  return [...a].filter((base, at) => base !== b[at]).length <= 1 + a.length / 4;
}
