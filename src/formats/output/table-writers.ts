import type { ColumnHead } from '../../fields/columns/column.ts';
import { batchOfCells, type Rows } from '../../fields/columns/column-batch.ts';
import { isEmptyVector } from '../../fields/columns/vector.ts';
import { FIELD, type Value } from '../../fields/fields.ts';
import { guardFormula } from '../tables/cells.ts';
import { type Cells, CellWriter, jsonWriter } from './cell-writer.ts';
import { wordsOf } from './line-builder.ts';

export type Batches = AsyncIterable<Rows> | Iterable<Rows>;

/** A file's content, piece by piece. */
export type Output = AsyncGenerator<string | Buffer>;

/** Bounds the memory that the lines of a wide table take, and how long writing them holds other requests up. */
const BYTES_PER_PIECE = 2 ** 20;

// A semicolon is the delimiter of spreadsheets in much of Europe.
const NEEDS_QUOTES = { ',': /[",;\t\r\n]/, '\t': /^"|[\t\r\n]/ };
const QUOTE = 34;

/** Writes rows in pieces of bounded size. `writeRow` is given the columns' cells. */
export function* piecesOf(
  text: CellWriter,
  columns: readonly ColumnHead[],
  { batch, rows }: Rows,
  writeRow: (cells: readonly Cells[], row: number) => void,
): Generator<Buffer> {
  for (let at = 0; at < rows.length; ) {
    const cells = columns.map((column) => text.cellsOf(batch.vector(column)));
    while (at < rows.length && text.length < BYTES_PER_PIECE) writeRow(cells, rows[at++] as number);
    yield text.take();
  }
}

/** `empty` is a line without values, in which each of the cells has its place, and `last` is that of the line's end. */
function writeDelimited(
  text: CellWriter,
  all: readonly Cells[],
  row: number,
  places: readonly number[],
  empty: DataView,
  last: number,
): void {
  let done = 0;
  for (let index = 0; index < all.length; index++) {
    const cells = all[index] as Cells;
    if (!cells.has(row)) continue;
    const place = places[index] as number;
    text.copy(empty, done, place);
    text.cell(cells, row);
    done = place;
  }
  text.copy(empty, done, last + 1);
}

/** Gives the lines of any rows. */
function delimitedLines(delimiter: ',' | '\t'): (columns: readonly ColumnHead[], rows: Rows) => Generator<Buffer> {
  const needsQuotes = NEEDS_QUOTES[delimiter];
  const text = new CellWriter((value) => {
    const guarded = guardFormula(value);
    return needsQuotes.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
  });
  return (columns, rows) => {
    // Most columns of a sparse store are empty throughout, and their delimiters are written in one go.
    const places = [...columns.keys()].filter((at) => !isEmptyVector(rows.batch.vector(columns[at] as ColumnHead)));
    const last = Math.max(0, columns.length - 1);
    const delimiters = wordsOf(`${delimiter.repeat(last)}\n`);
    const filled = places.map((at) => columns[at] as ColumnHead);
    return piecesOf(text, filled, rows, (all, row) => writeDelimited(text, all, row, places, delimiters, last));
  };
}

const LINES = { ',': delimitedLines(','), '\t': delimitedLines('\t') };

/** One line of a table that is no list of variants. */
export function delimitedLine(delimiter: ',' | '\t', cells: readonly (Value | undefined)[]): Buffer {
  const columns = textColumns(cells.map(() => ''));
  return Buffer.concat([...LINES[delimiter](columns, batchOfCells(columns, [cells]))]);
}

export async function* delimitedText(delimiter: ',' | '\t', columns: readonly ColumnHead[], batches: Batches): Output {
  yield delimitedLine(
    delimiter,
    columns.map(({ name }) => name),
  );
  const linesOf = delimitedLines(delimiter);
  for await (const rows of batches) yield* linesOf(columns, rows);
}

/** The columns of a table that is no list of variants. Their names may repeat. */
export function textColumns(names: readonly string[]): ColumnHead[] {
  return names.map((name, index) => ({ key: `cell ${index}`, name, type: 'text', description: '' }));
}

/** `lead` gives what comes before each object. */
async function* jsonObjects(columns: readonly ColumnHead[], batches: Batches, lead: () => string, end: string): Output {
  const text = jsonWriter();
  const members = columns.map(({ key, name, type }, index) => {
    // As /v1 spells a record, where the position is text.
    const isText = type === 'text' || key === FIELD.position.name;
    const start = `${index === 0 ? '{' : ','}${JSON.stringify(name)}:${isText ? '"' : ''}`;
    return { isText, start: wordsOf(start), length: Buffer.byteLength(start) };
  });
  const writeRow = (all: readonly Cells[], row: number): void => {
    text.text(lead());
    for (let index = 0; index < all.length; index++) {
      const cells = all[index] as Cells;
      const { isText, start, length } = members[index] as (typeof members)[number];
      text.copy(start, 0, length);
      if (cells.has(row)) text.cell(cells, row);
      else if (!isText) text.text('null');
      if (isText) text.character(QUOTE);
    }
    text.text(end);
  };
  for await (const rows of batches) yield* piecesOf(text, columns, rows, writeRow);
}

export async function* jsonArrayText(columns: readonly ColumnHead[], batches: Batches): Output {
  let rows = 0;
  yield '[';
  yield* jsonObjects(columns, batches, () => (rows++ === 0 ? '\n' : ',\n'), '}');
  yield '\n]\n';
}

export function jsonLinesText(columns: readonly ColumnHead[], batches: Batches): Output {
  return jsonObjects(columns, batches, () => '', '}\n');
}
