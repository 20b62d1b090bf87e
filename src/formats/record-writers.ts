import type { Annotated, Column } from '../variant/columns.ts';
import type { Value } from '../variant/fields.ts';
import { guardFormula } from './cells.ts';
import { LineBuilder } from './line-builder.ts';

/** Turns records into a file's text. `leading` holds the cells that come before a record's own. */
export interface RecordWriter {
  readonly head: string;
  readonly row: (record: Annotated | undefined, leading: readonly Value[]) => string;
  readonly tail: () => string;
}

// A semicolon is the delimiter of spreadsheets in much of Europe.
const NEEDS_QUOTES = { ',': /[",;\t\r\n]/, '\t': /^"|[\t\r\n]/ };

export function delimitedWriter(
  delimiter: ',' | '\t',
  leadingNames: readonly string[],
  columns: readonly Column[],
): RecordWriter {
  const needsQuotes = NEEDS_QUOTES[delimiter];
  const separator = delimiter.charCodeAt(0);
  const line = new LineBuilder();
  const cell = (value: Value | undefined, index: number): void => {
    if (index > 0) line.character(separator);
    if (typeof value === 'number') line.number(value);
    else if (value) {
      const text = guardFormula(value);
      line.text(needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    }
  };
  const row = (record: Annotated | undefined, leading: readonly Value[], rest = columns): string => {
    leading.forEach(cell);
    for (let index = 0; index < rest.length; index++)
      cell(record && (rest[index] as Column).read(record), leading.length + index);
    line.text('\n');
    return line.take();
  };
  return { head: row(undefined, [...leadingNames, ...columns.map(({ name }) => name)], []), row, tail: () => '' };
}

function jsonObjectWriter(leadingNames: readonly string[], columns: readonly Column[]): RecordWriter['row'] {
  const keys = [...leadingNames, ...columns.map(({ name }) => name)].map(
    (name, index) => `${index === 0 ? '{' : ','}${JSON.stringify(name)}:`,
  );
  const line = new LineBuilder();
  const member = (value: Value | undefined, index: number): void => {
    line.text(keys[index] as string);
    if (typeof value === 'number') line.number(value);
    else line.text(value === undefined ? 'null' : JSON.stringify(value));
  };
  return (record, leading) => {
    leading.forEach(member);
    for (const [index, { read, type }] of columns.entries())
      member((record && read(record)) ?? (type === 'text' ? '' : undefined), leading.length + index);
    line.text('}');
    return line.take();
  };
}

export function jsonArrayWriter(leadingNames: readonly string[], columns: readonly Column[]): RecordWriter {
  const object = jsonObjectWriter(leadingNames, columns);
  let rows = 0;
  return {
    head: '[',
    row: (record, leading) => `${rows++ === 0 ? '' : ','}\n${object(record, leading)}`,
    tail: () => '\n]\n',
  };
}

export function jsonLinesWriter(columns: readonly Column[]): RecordWriter {
  const object = jsonObjectWriter([], columns);
  return { head: '', row: (record, leading) => `${object(record, leading)}\n`, tail: () => '' };
}
