import type { Annotated, Column } from '../variant/columns.ts';
import type { Value } from '../variant/fields.ts';
import { guardFormula } from './cells.ts';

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
  const cell = (value: Value | undefined): string => {
    if (typeof value !== 'string') return value === undefined ? '' : String(value);
    const text = guardFormula(value);
    return needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return {
    head: `${[...leadingNames, ...columns.map(({ name }) => name)].map(cell).join(delimiter)}\n`,
    row: (record, leading) => {
      const cells = leading.map(cell);
      for (const column of columns) cells.push(record ? cell(column.read(record)) : '');
      return `${cells.join(delimiter)}\n`;
    },
    tail: () => '',
  };
}

function jsonObjectWriter(leadingNames: readonly string[], columns: readonly Column[]): RecordWriter['row'] {
  const leadingKeys = leadingNames.map((name) => `${JSON.stringify(name)}:`);
  const members = columns.map(({ name, type, read }) => ({
    read,
    key: `${JSON.stringify(name)}:`,
    blank: type === 'text' ? '""' : 'null',
  }));
  return (record, leading) => {
    const parts = leading.map((value, index) => leadingKeys[index] + JSON.stringify(value));
    for (const { key, read, blank } of members) {
      const value = record && read(record);
      parts.push(key + (value === undefined ? blank : typeof value === 'string' ? JSON.stringify(value) : value));
    }
    return `{${parts.join(',')}}`;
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
