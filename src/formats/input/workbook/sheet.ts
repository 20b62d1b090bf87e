// A workbook's archive goes through yazl and yauzl, and its XML through saxen, but its sheets are written and read by
// our own code, as streams. write-excel-file holds every cell, and the writers that stream are unmaintained, need Node
// 22, or have no frozen header. read-excel-file 9.3 unpacks without a limit and pads a sheet to its furthest cell, so
// a tiny upload could take all of a server's memory.

import { UserError } from '../../../errors.ts';
import { columnLetters, SHEET_LIMITS } from '../../workbook.ts';
import { type Attribute, damaged, type Parts, type XmlListener } from './parts.ts';

/** What a sheet's cells refer to. */
export interface Lookups {
  readonly texts: readonly string[];
  /** By the index of a style. */
  readonly isDate: readonly boolean[];
  /** Day 0, in milliseconds since 1970. */
  readonly epoch: number;
}

/** A row that has any value. */
export interface SheetRow {
  /** As the spreadsheet shows it. */
  readonly number: number;
  readonly cells: readonly (string | undefined)[];
}

const DAY_MS = 86_400_000;

/** As Excel shows the gene that it has turned into a date, so that the readers know it for one. */
function dateText(milliseconds: number): string {
  const [, day, month, year, time] = new Date(Math.round(milliseconds / 1_000) * 1_000).toUTCString().split(' ');
  return time ? `${Number(day)}-${month}-${year}${time === '00:00:00' ? '' : ` ${time}`}` : '#NUM!';
}

/** Gathers the runs of a text, less the phonetic ones. */
export class RichText {
  #text = '';
  #isInText = false;
  #isPhonetic = false;

  open(name: string): void {
    if (name === 'rPh') this.#isPhonetic = true;
    this.#isInText = (name === 't' || name === 'v') && !this.#isPhonetic;
  }

  close(name: string): void {
    if (name === 'rPh') this.#isPhonetic = false;
    this.#isInText = false;
  }

  add(text: string): void {
    if (this.#isInText) this.#text += text;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text.includes('_x')
      ? text.replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
      : text;
  }
}

function columnOf(place: string): number {
  let column = 0;
  for (let at = 0; place.charCodeAt(at) >= 65; at++) column = column * 26 + place.charCodeAt(at) - 64;
  return column - 1;
}

class SheetListener implements XmlListener {
  readonly rows: SheetRow[] = [];
  readonly #lookups: Lookups;
  readonly #content = new RichText();
  #number = 0;
  #cells: (string | undefined)[] = [];
  #cell = { column: -1, type: 'n', style: 0, hasFormula: false };

  constructor(lookups: Lookups) {
    this.#lookups = lookups;
  }

  open(name: string, attribute: Attribute): void {
    this.#content.open(name);
    if (name === 'row') {
      const number = Number(attribute('r') ?? this.#number + 1);
      if (!(Number.isInteger(number) && number > this.#number && number <= SHEET_LIMITS.rows))
        throw damaged('a row is out of place');
      [this.#number, this.#cells, this.#cell.column] = [number, [], -1];
    } else if (name === 'c') {
      const place = attribute('r');
      const column = place ? columnOf(place) : this.#cell.column + 1;
      if (column <= this.#cell.column || column >= SHEET_LIMITS.columns) throw damaged('a cell is out of place');
      this.#cell = { column, type: attribute('t') ?? 'n', style: Number(attribute('s') ?? 0), hasFormula: false };
    } else if (name === 'f') this.#cell.hasFormula = true;
  }

  text(text: string): void {
    this.#content.add(text);
  }

  close(name: string): void {
    this.#content.close(name);
    if (name === 'c') {
      const value = this.#valueOf(this.#content.take());
      if (value !== '') this.#cells[this.#cell.column] = value;
    } else if (name === 'row' && this.#cells.length > 0) this.rows.push({ number: this.#number, cells: this.#cells });
  }

  #valueOf(stored: string): string {
    const { column, type, style, hasFormula } = this.#cell;
    const { texts, isDate, epoch } = this.#lookups;
    if (stored === '' && hasFormula && type !== 'str')
      throw new UserError(
        'unreadable_file',
        `the formula in cell ${columnLetters(column)}${this.#number} has no value yet; open the workbook in a spreadsheet and save it`,
      );
    if (stored === '') return stored;
    if (type === 'b') return stored === '0' || stored === 'false' ? 'FALSE' : 'TRUE';
    if (type === 'd') return dateText(Date.parse(/T[\d:.]+$/.test(stored) ? `${stored}Z` : stored));
    if (type === 's') {
      const text = texts[Number(stored)];
      if (text === undefined) throw damaged("a cell's text is missing");
      return text;
    }
    const number = type === 'n' ? Number(stored) : Number.NaN;
    if (Number.isNaN(number)) return stored;
    // Excel stores 0.1 as 0.10000000000000001, which is the same double. A longer integer may not be one.
    return isDate[style] ? dateText(epoch + number * DAY_MS) : /^\d+$/.test(stored) ? stored : String(number);
  }
}

export async function* rowsOfSheet(parts: Parts, path: string, lookups: Lookups): AsyncGenerator<SheetRow[]> {
  const listener = new SheetListener(lookups);
  for await (const _step of parts.steps(path, listener)) if (listener.rows.length > 0) yield listener.rows.splice(0);
}
