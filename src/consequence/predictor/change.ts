import { reverseComplement } from '../../variant/hgvs.ts';
import type { Variant } from '../../variant/variant.ts';

/** A variant without the bases that its alleles share, as read along one strand. */
export interface Change {
  /** The first and last base replaced. An insertion lies between `end` and `start`, so its `end` is the lower. */
  readonly start: number;
  readonly end: number;
  readonly deleted: string;
  readonly inserted: string;
  /** The inserted bases repeat those before them. */
  readonly isDuplication: boolean;
  /** How many bases further 5' it could as well be written. */
  readonly slack: number;
  /** No unknown base leaves its place or its bases in doubt. */
  readonly isCertain: boolean;
}

/** On the forward strand, where the variant is written. */
export function changeOf({ position, ref, alt }: Variant): Change {
  const shortest = Math.min(ref.length, alt.length);
  let leading = 0;
  while (leading < shortest && ref[leading] === alt[leading]) leading++;
  let trailing = 0;
  while (leading + trailing < shortest && ref.at(-1 - trailing) === alt.at(-1 - trailing)) trailing++;
  return {
    start: position + leading,
    end: position + ref.length - trailing - 1,
    deleted: ref.slice(leading, ref.length - trailing),
    inserted: alt.slice(leading, alt.length - trailing),
    isDuplication: false,
    slack: 0,
    isCertain: true,
  };
}

/** Only a plain insertion or deletion can be written in more than one place. */
export function canSlide({ deleted, inserted }: Change): boolean {
  return deleted === '' || inserted === '';
}

export function rotate(bases: string, by: number): string {
  return by === 0 || bases === '' ? bases : bases.slice(by % bases.length) + bases.slice(0, by % bases.length);
}

/** The same insertion or deletion, written some bases of its slack further 5'. */
export function movedBack(change: Change, by: number): Change {
  const { start, end, deleted, inserted, slack } = change;
  const turned = (bases: string): string => bases && rotate(bases, bases.length - (by % bases.length));
  const bases = { deleted: turned(deleted), inserted: turned(inserted) };
  return { ...change, ...bases, start: start - by, end: end - by, slack: slack - by };
}

/** The bases that a duplication copies, as if they were deleted. */
export function copiedBy(change: Change): Change {
  const { start, inserted, slack } = change;
  return { ...change, start: start - inserted.length, deleted: inserted, inserted: '', slack: slack - inserted.length };
}

/** Where the change starts, with the bases that a duplication copies. */
export function extentStart({ start, inserted, isDuplication }: Change): number {
  return isDuplication ? start - inserted.length : start;
}

/** The change as HGVS writes it after `g.`, `c.` or `n.`, given how that kind of name writes a position. */
export function describe(change: Change, label: (position: number) => string): string {
  const { start, end, deleted, inserted, isDuplication } = change;
  if (deleted.length === 1 && inserted.length === 1) return `${label(start)}${deleted}>${inserted}`;
  if (deleted === '' && !isDuplication) return `${label(end)}_${label(start)}ins${inserted}`;
  const first = extentStart(change);
  const range = first === end ? label(end) : `${label(first)}_${label(end)}`;
  if (isDuplication) return `${range}dup`;
  if (inserted === '') return `${range}del`;
  const isInversion = deleted.length === inserted.length && inserted === reverseComplement(deleted);
  return isInversion ? `${range}inv` : `${range}delins${inserted}`;
}

/** Whether every position that `describe` writes lies in this range. */
export function isNamedWithin({ start, end, inserted, isDuplication }: Change, low: number, high: number): boolean {
  if (isDuplication) return start - inserted.length >= low && end <= high;
  return Math.min(start, end) >= low && Math.max(start, end) <= high;
}

/** Whether it alters a base of this range, or is inserted between two of them. */
export function touches({ start, end, deleted, inserted }: Change, low: number, high: number): boolean {
  if (start > high || end < low || low > high) return false;
  if (deleted.length === 1 || deleted.length !== inserted.length) return true;
  const from = Math.max(0, low - start);
  const to = high - start + 1;
  return deleted.slice(from, to) !== inserted.slice(from, to);
}
