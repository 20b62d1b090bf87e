import type { Column } from '../fields/columns/column.ts';
import { batchOfFew, type ColumnBatch } from '../fields/columns/column-batch.ts';

/**
 * What a test says of a row. `missing` is a failure that only a missing value caused. In this order, "and" is the least
 * of two outcomes and "or" the greatest.
 */
export const OUTCOME = { fail: 0, missing: 1, untested: 2, pass: 3 } as const;

/** A compiled test of variants. */
export interface RowTest {
  /** What it reads. */
  readonly columns: readonly Column[];
  /** An OUTCOME for each row of the batch, in an array that the caller may change. */
  readonly outcomes: (batch: ColumnBatch) => Uint8Array;
  /** Gives, for a row that is untested, the fields on which its outcome hangs. Absent from a test that always decides. */
  readonly untestedFields?: ((batch: ColumnBatch) => (row: number) => readonly string[]) | undefined;
}

export const outcomeOf = (holds: boolean): number => (holds ? OUTCOME.pass : OUTCOME.fail);

function outcomesOfAny(tests: readonly RowTest[], batch: ColumnBatch): Uint8Array {
  const all = new Uint8Array(batch.length).fill(OUTCOME.fail);
  for (const test of tests) {
    const own = test.outcomes(batch);
    for (let row = 0; row < all.length; row++) all[row] = Math.max(all[row] as number, own[row] as number);
  }
  return all;
}

/**
 * Once few rows of a chunk are left, the further tests are put to those alone. A first test that leaves many gives its
 * place to the next, so a scan soon starts each chunk with one that leaves few.
 */
function outcomesOfAll(tests: RowTest[], batch: ColumnBatch): Uint8Array {
  const [first, ...rest] = tests;
  if (!first) return new Uint8Array(batch.length).fill(OUTCOME.pass);
  const all = first.outcomes(batch);
  for (const test of rest) {
    const rows = batch.pick && rowsReaching(all, OUTCOME.missing);
    if (rows?.length === 0) break;
    const few = rows && batchOfFew({ batch, rows });
    const own = test.outcomes(few ?? batch);
    if (few) for (const [at, row] of rows.entries()) all[row] = Math.min(all[row] as number, own[at] as number);
    else for (let row = 0; row < all.length; row++) all[row] = Math.min(all[row] as number, own[row] as number);
    if (rows && !few && tests[0] === first) tests.push(tests.shift() as RowTest);
  }
  return all;
}

function combined(tests: readonly RowTest[], outcomesOf: typeof outcomesOfAll): RowTest {
  if (tests.length === 1) return tests[0] as RowTest;
  const order = [...tests];
  return {
    columns: tests.flatMap(({ columns }) => columns),
    outcomes: (batch) => outcomesOf(order, batch),
    untestedFields: (batch) => {
      const parts = tests.flatMap(({ outcomes, untestedFields }) =>
        untestedFields ? [{ outcomes: outcomes(batch), fieldsOf: untestedFields(batch) }] : [],
      );
      return (row) =>
        parts.flatMap(({ outcomes, fieldsOf }) => (outcomes[row] === OUTCOME.untested ? fieldsOf(row) : []));
    },
  };
}

export const allOf = (tests: readonly RowTest[]): RowTest => combined(tests, outcomesOfAll);
export const anyOf = (tests: readonly RowTest[]): RowTest => combined(tests, outcomesOfAny);

/** Only for a test that passes or fails. */
export function not({ columns, outcomes }: RowTest): RowTest {
  return { columns, outcomes: (batch) => outcomes(batch).map((outcome) => OUTCOME.pass - outcome) };
}

/** A missing text fails. `holds` is asked once for each distinct text of a batch. */
export function textTest(column: Column, holds: (text: string) => boolean): RowTest {
  const outcomeOfText = (text: string): number => outcomeOf(holds(text));
  return { columns: [column], outcomes: (batch) => batch.texts(column).mapTo(Uint8Array, outcomeOfText, OUTCOME.fail) };
}

/** A number from `least` to `most` passes, and a missing one fails. */
export function rangeTest(column: Column, least: number, most: number, includesEnds = true): RowTest {
  return {
    columns: [column],
    outcomes: (batch) => {
      const numbers = batch.numbers(column);
      const outcomes = new Uint8Array(numbers.length);
      for (let row = 0; row < numbers.length; row++) {
        const value = numbers[row] as number;
        // Without a branch, which the processor could not predict.
        const holds = includesEnds ? +(value >= least) & +(value <= most) : +(value > least) & +(value < most);
        outcomes[row] = holds * OUTCOME.pass;
      }
      return outcomes;
    },
  };
}

export function presenceTest(column: Column): RowTest {
  if (column.type !== 'text') return rangeTest(column, -Infinity, Infinity);
  return {
    columns: [column],
    outcomes: (batch) => {
      const { codes } = batch.texts(column);
      const outcomes = new Uint8Array(codes.length);
      for (let row = 0; row < codes.length; row++) outcomes[row] = +(codes[row] !== 0) * OUTCOME.pass;
      return outcomes;
    },
  };
}

const REACHING = new Uint16Array(2 ** 16);

/** The rows whose outcome is `least` or better, which is better than a failure. */
export function rowsReaching(outcomes: Uint8Array, least: number): Uint16Array {
  const rows = REACHING;
  const words = new DataView(outcomes.buffer, outcomes.byteOffset, outcomes.length);
  let count = 0;
  for (let row = 0; row < outcomes.length; ) {
    const end = Math.min(outcomes.length, row + 8);
    // A strict filter fails nearly every row, so eight failures are passed over at once.
    if (end - row === 8 && (words.getInt32(row) | words.getInt32(row + 4)) === OUTCOME.fail) row = end;
    for (; row < end; row++) {
      rows[count] = row;
      count += (least - 1 - (outcomes[row] as number)) >>> 31;
    }
  }
  return rows.slice(0, count);
}
