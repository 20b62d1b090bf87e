// A chunk has up to 256 rows, and a directory for each 1,048,576 positions lists a batch's chunks. These chunks have a
// codec of their own, since an exome wants one row from each of 50,000 chunks, and inflating fifty columns for it
// would take a minute. Each row is a few bit codes that can be read alone. It tells only the values that differ from
// their column's usual one. A frequency that is AC over AN at the file's precision takes no room, and a group's is a
// small count over nearly that group's usual number of alleles. The encoder tries each such spelling, and lists the
// value itself where it is not exact.

import { exactScale, POWERS_OF_TEN } from '../../../fields/decimal.ts';
import { FIELD, FIELDS, type Value, type Values } from '../../../fields/fields.ts';
import { bitLength, zigzag } from './bits.ts';
import { CODE, type ColumnCode, expectedAlleles, IMPLIED, quotient, UNROUNDED, WHOLE_SHARE } from './column-codes.ts';

/** A column's code for one chunk, with the rows that do not have the usual value. */
export interface ColumnPlan extends ColumnCode {
  readonly rows: readonly number[];
  /** For each of those rows, its distance from the origin. NaN where the value is taken from the list. */
  readonly distances: readonly number[];
  /** For each of those rows, a quotient's numerator. */
  readonly counts: readonly number[];
}

const [AC, AN, AF] = [FIELD.cohort_ac.slot, FIELD.cohort_an.slot, FIELD.cohort_af.slot];
const FREQUENCY_SLOTS = new Set(FIELDS.filter(({ name }) => /^(?:af|tg)_|_af$/.test(name)).map(({ slot }) => slot));
/** gnomAD and bcftools print six. */
const USUAL_DIGITS = [6, UNROUNDED, 5, 4, 3, 7, 8];
const SAMPLED = 15;
const SAMPLE = new Float64Array(SAMPLED);
const MOST_COUNTS_TRIED = 100;
/** Keeps every distance within the whole numbers that a double holds. */
const LARGEST = 2 ** 48;
const ONE_RSID = /^rs[1-9]\d{0,13}$/;

/** Of a sample, and leaving out NaN. */
function median(numbers: readonly number[]): number | undefined {
  const step = Math.ceil(numbers.length / SAMPLED);
  let length = 0;
  for (let at = 0; at < numbers.length; at += step) {
    const number = numbers[at] as number;
    if (!Number.isNaN(number)) SAMPLE[length++] = number;
  }
  return SAMPLE.subarray(0, length).sort()[length >> 1];
}

/** To how many significant digits the rows give their frequencies. */
export function digitsOf(rows: readonly Values[]): number {
  const sample = rows.filter((values) => values[AC] && values[AN]).slice(0, SAMPLED);
  let best = { digits: UNROUNDED, fits: -1 };
  for (const digits of USUAL_DIGITS) {
    const fits = sample.filter((values) => quotient(values[AC] as number, values[AN] as number, digits) === values[AF]);
    if (fits.length > best.fits) best = { digits, fits: fits.length };
    if (best.fits === sample.length) break;
  }
  return best.digits;
}

/** The most frequent of a missing value, zero, and the winner of a majority vote. */
function usualOf(cells: Values): Value | undefined {
  let missing = 0;
  let zeros = 0;
  let lead = 0;
  let winning = 0;
  let winner: Value | undefined;
  for (let row = 0; row < cells.length; row++) {
    const value = cells[row];
    if (value === undefined) missing++;
    else if (value === 0) zeros++;
    else if (lead > 0 && value !== winner) lead--;
    else {
      winning = lead++ === 0 ? 1 : winning + 1;
      winner = value;
    }
  }
  if (winning > Math.max(missing, zeros, 1)) return winner;
  return zeros > missing ? 0 : undefined;
}

type Spelling = Pick<ColumnPlan, 'code' | 'decimals' | 'origin' | 'distances' | 'counts'>;

const LISTED: Spelling = { code: CODE.listed, decimals: 0, origin: 0, distances: [], counts: [] };

function aroundMedian(code: number, decimals: number, wholes: readonly number[]): Spelling {
  const origin = median(wholes) ?? 0;
  return { code, decimals, origin, distances: wholes.map((whole) => whole - origin), counts: [] };
}

function asNumbers(cells: readonly (Value | undefined)[]): Spelling {
  let decimals = 0;
  const wholeOf = (cell: Value | undefined): number => {
    const scale = POWERS_OF_TEN[decimals] as number;
    const whole = Math.round((cell as number) * scale);
    return whole / scale === cell && Math.abs(whole) < LARGEST ? whole : Number.NaN;
  };
  for (const cell of cells)
    if (typeof cell === 'number' && Number.isNaN(wholeOf(cell)))
      decimals = Math.max(decimals, exactScale(Math.abs(cell)));
  return aroundMedian(CODE.number, decimals, cells.map(wholeOf));
}

function asRsids(cells: readonly (Value | undefined)[]): Spelling {
  const numberOf = (cell = ''): number => (ONE_RSID.test(cell) ? Number(cell.slice(2)) : Number.NaN);
  return aroundMedian(CODE.rsid, 0, (cells as (string | undefined)[]).map(numberOf));
}

/** A count that gives the frequency over about so many alleles, or NaN. Any will do, and the true one is among them. */
function countBehind(frequency: number, alleles: number, digits: number): number {
  const nearest = Math.max(1, Math.round(frequency * alleles));
  for (let tried = 0; tried < MOST_COUNTS_TRIED; tried++) {
    const count = nearest + (tried % 2 === 0 ? tried / 2 : -(tried + 1) / 2);
    const total = Math.round(count / frequency);
    if (count > 0 && total > 0 && total < LARGEST && quotient(count, total, digits) === frequency) return count;
  }
  return Number.NaN;
}

/** Chooses the codes of columns, chunk after chunk. */
export class ColumnPlanner {
  /** By slot, a group's share of the alleles. Only a singleton shows it, and a small group has none in many a chunk. */
  readonly #shares = new Map<number, number>();

  /** `cells` are the rows' values in the slot. Gives nothing for a column without any. */
  plan(all: readonly Values[], slot: number, cells: Values, digits: number): ColumnPlan | undefined {
    if (cells.every((cell) => cell === undefined)) return undefined;
    const implied = IMPLIED.get(slot);
    const usual = implied ? undefined : usualOf(cells);
    const rows: number[] = [];
    for (let row = 0; row < cells.length; row++)
      if (cells[row] !== (implied ? implied(all[row] as Values, digits) : usual)) rows.push(row);
    const unusual = rows.map((row) => all[row] as Values);
    const { code, decimals, origin, distances, counts } = this.#spell(unusual, slot, digits);
    const usesList = distances.some(Number.isNaN);
    const typicalLength = bitLength(median(distances.map(zigzag)) ?? 0);
    return { slot, code, usual, usesList, decimals, origin, typicalLength, rows, distances, counts };
  }

  #spell(rows: readonly Values[], slot: number, digits: number): Spelling {
    if (rows.length === 0) return { ...LISTED, code: CODE.constant };
    const cells = rows.map((values) => values[slot]);
    if (slot === FIELD.rsid.slot) return asRsids(cells);
    if (!cells.some((cell) => typeof cell === 'number')) return LISTED;
    return FREQUENCY_SLOTS.has(slot) ? this.#asQuotients(rows, slot, digits) : asNumbers(cells);
  }

  /** A rare variant's frequency in a group is a small count over nearly the group's usual number of alleles. */
  #asQuotients(rows: readonly Values[], slot: number, digits: number): Spelling {
    const shares = rows
      .filter((values) => values[AC] === 1)
      .map((values) => Math.round(WHOLE_SHARE / (values[slot] as number) / (values[AN] as number)))
      .filter((share) => share > 0 && share <= WHOLE_SHARE);
    const origin = median(shares) ?? this.#shares.get(slot) ?? WHOLE_SHARE;
    this.#shares.set(slot, origin);
    const distances: number[] = [];
    const counts = rows.map((values) => {
      const frequency = values[slot] as number;
      const expected = expectedAlleles(origin, values);
      const count = frequency > 0 && frequency <= 1 ? countBehind(frequency, expected, digits) : Number.NaN;
      distances.push(Math.round(count / frequency) - expected);
      return count;
    });
    return { code: CODE.quotient, decimals: 0, origin, distances, counts };
  }
}
