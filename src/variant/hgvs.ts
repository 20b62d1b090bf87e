import { quote, UserError } from '../errors.ts';
import type { Chromosome } from './chromosomes.ts';
import type { Edit } from './edit.ts';
import { COORDINATE } from './region.ts';
import { parsePosition } from './variant.ts';

const RANGE = new RegExp(`^(${COORDINATE})(?:_(${COORDINATE}))?([A-Z].*)$`);
const COMPLEMENT: Record<string, string> = { A: 'T', C: 'G', G: 'C', T: 'A', N: 'N' };
const COMPLEMENT_CODES = Buffer.from(
  Array.from({ length: 256 }, (_, code) => COMPLEMENT[String.fromCharCode(code)] ?? 'N').join(''),
);

/** Both are character codes. */
export const complementOf = (base: number): number => COMPLEMENT_CODES[base] as number;

const FEW_BASES = 12;

/** A long string that grows by one base at a time takes 32 bytes for each, so such a one is made at once. */
export function reverseComplement(bases: string): string {
  if (bases.length <= FEW_BASES) {
    let turned = '';
    for (let at = bases.length - 1; at >= 0; at--) turned += String.fromCharCode(complementOf(bases.charCodeAt(at)));
    return turned;
  }
  const turned = Buffer.from(bases, 'latin1').reverse();
  for (let at = 0; at < turned.length; at++) turned[at] = complementOf(turned[at] as number);
  return turned.toString('latin1');
}

/** What an HGVS change does, apart from where. */
export interface Operation {
  readonly kind: 'substitution' | 'del' | 'dup' | 'ins' | 'inv';
  /** The bases that it acts on, or their number, where either is written out. */
  readonly stated?: string | undefined;
  readonly count?: number | undefined;
  /** A deletion with new bases is a delins. */
  readonly inserted: string;
}

/** Reads the upper-case text after the positions. */
export function parseOperation(text: string): Operation | undefined {
  const [, from, to] = /^([ACGTN]+)>([ACGTN]+)$/.exec(text) ?? [];
  if (from && to) return { kind: 'substitution', stated: from, inserted: to };
  const [, insertion] = /^INS([ACGTN]+)$/.exec(text) ?? [];
  if (insertion) return { kind: 'ins', inserted: insertion };
  const [, word, stated, count, inserted = ''] =
    /^(DEL|DUP|INV)(?:([ACGTN]+)|(\d+))?(?:INS([ACGTN]+))?$/.exec(text) ?? [];
  if (!word || (inserted && word !== 'DEL')) return undefined;
  return { kind: word.toLowerCase() as Operation['kind'], stated, count: count ? Number(count) : undefined, inserted };
}

/** An operation on the forward strand of a range. `refuse` makes the error for one that does not fit it. */
export function editOf(
  { kind, stated, count, inserted }: Operation,
  range: Pick<Edit, 'chromosome' | 'start' | 'length'>,
  refuse: (reason: string) => UserError,
): Edit {
  if (kind === 'ins') {
    if (range.length !== 2) throw refuse('must name the two adjacent bases that the insertion lies between');
    return { ...range, start: range.start + 1, length: 0, deleted: '', inserted };
  }
  if (count !== undefined && count !== range.length)
    throw refuse(`gives a length of ${count} for a range of ${range.length}`);
  if (kind === 'dup') return { ...range, deleted: stated, inserted: (bases) => bases + bases };
  return { ...range, deleted: stated, inserted: kind === 'inv' ? reverseComplement : inserted };
}

/** Reads what follows `g.`: a substitution, del, dup, ins, delins or inv. */
export function parseGenomicChange(chromosome: Chromosome, description: string): Edit {
  const [, first, last, change = ''] = RANGE.exec(description.toUpperCase().replace(/\s/g, '')) ?? [];
  const refuse = (reason: string): UserError =>
    new UserError('invalid_variant', `the HGVS change ${quote(description)} ${reason}`);
  if (!first) throw refuse('is not a substitution, del, dup, ins, delins or inv at exact positions');
  const start = parsePosition(first);
  const operation = parseOperation(change);
  if (!operation) throw refuse('is not a substitution, del, dup, ins, delins or inv');
  const unranged = operation.kind === 'substitution' ? (operation.stated as string).length : 1;
  const length = last ? parsePosition(last) - start + 1 : unranged;
  if (length < 1) throw refuse('ends before it starts');
  return editOf(operation, { chromosome, start, length }, refuse);
}
