import { UserError } from '../../errors.ts';
import type { Chromosome } from '../../variant/chromosomes.ts';
import type { Variant } from '../../variant/variant.ts';
import { free } from '../free.ts';
import type { LineChunk } from '../input/lines.ts';
import type { Info, InfoParser } from './info.ts';

export const FIXED_COLUMNS = 8;
const [CHROM, POS, ID, REF, ALT, QUAL, FILTER, INFO] = [0, 1, 2, 3, 4, 5, 6, 7];
const [TAB, BLANK, QUOTE, HASH, ZERO, LAST_ASCII] = [9, 32, 34, 35, 48, 127];
/** A record's bounds are where each fixed column starts, where a ninth would, and where the line ends. */
const LINE_END = FIXED_COLUMNS + 1;
const BOUNDS = LINE_END + 1;
const LONGEST_POSITION = 9;
const FEW_BYTES = 8;
const BASE_OF_BYTE = Array.from({ length: 256 }, (_, byte) =>
  ['A', 'C', 'G', 'T'].find((base) => base.charCodeAt(0) === byte),
);
/** Writers copy four bytes at a time, and so read a little past a line's end. */
const PADDING = Buffer.alloc(3);

/** One part is not copied if its memory goes on for long enough. */
function padded(parts: readonly Buffer[]): Buffer {
  const [only] = parts;
  if (!only || parts.length > 1 || only.byteOffset + only.length + PADDING.length > only.buffer.byteLength)
    return Buffer.concat([...parts, PADDING]);
  return Buffer.from(only.buffer, only.byteOffset, only.length + PADDING.length);
}

/** False for a comment, a line of a header, and an empty line. */
export const holdsData = (text: string): boolean => !/^[\s"]*(?:#|$)/.test(text);

export function unquoted(cell: string): string {
  const text = cell.trim();
  return text.length > 1 && text[0] === '"' && text.endsWith('"') ? text.slice(1, -1).replaceAll('""', '"') : text;
}

const isBare = (byte: number): boolean => byte > BLANK && byte <= LAST_ASCII && byte !== QUOTE;

/** A line that was not written as the specification asks. */
interface Irregular {
  readonly text: string;
  /** How many of the fixed columns it had. */
  readonly columns: number;
}

/**
 * Consecutive records of a VCF, as one buffer and the bounds of their columns. Nothing is decoded until it is asked for.
 * A line that a spreadsheet or an editor changed is rewritten at the buffer's end, so that its readers see no difference.
 */
export class VcfRecords {
  readonly length: number;
  readonly bytes: Buffer;
  readonly bounds: Int32Array;
  /** The 1-based line of each record. */
  readonly lines: Float64Array;
  readonly irregular = new Map<number, Irregular>();
  readonly #ownsBytes: boolean;

  /** Lines up to `headerLine` are passed over. `onOther` is given each later line that is no record. */
  constructor(chunks: readonly LineChunk[], headerLine: number, onOther: (text: string, line: number) => void) {
    const capacity = chunks.reduce((sum, { count }) => sum + count, 0);
    this.bytes = padded(chunks.map(({ bytes }) => bytes));
    this.#ownsBytes = chunks.length > 1;
    this.bounds = new Int32Array(capacity * BOUNDS);
    this.lines = new Float64Array(capacity);
    const rewritten: Buffer[] = [];
    let length = 0;
    let offset = 0;
    let size = this.bytes.length;
    for (const { first, ends, bytes } of chunks) {
      for (let at = Math.max(0, headerLine + 1 - first); at < ends.length; at++) {
        const start = offset + (at === 0 ? 0 : (ends[at - 1] as number) + 1);
        const end = offset + (ends[at] as number);
        if (!this.#locate(length, start, end)) {
          const text = this.bytes.toString('utf8', start, end);
          if (!holdsData(text)) {
            onOther(text, first + at);
            continue;
          }
          const line = this.#rewrite(length, text, size);
          rewritten.push(line);
          size += line.length;
        }
        this.lines[length++] = first + at;
      }
      offset += bytes.length;
    }
    this.length = length;
    if (rewritten.length > 0) this.bytes = Buffer.concat([this.bytes, ...rewritten, PADDING]);
  }

  /** Nothing may be read of them afterwards. */
  free(): void {
    free(this.bounds);
    if (this.#ownsBytes) free(this.bytes);
  }

  at(index: number): VcfRecord {
    return new VcfRecord(this, index);
  }

  *[Symbol.iterator](): Generator<VcfRecord> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  /** Like the three below, an offset into `bytes`. Each end is that of the tab or line feed that follows. */
  startAt(index: number): number {
    return this.bounds[index * BOUNDS] as number;
  }

  infoStartAt(index: number): number {
    return this.bounds[index * BOUNDS + INFO] as number;
  }

  infoEndAt(index: number): number {
    return (this.bounds[index * BOUNDS + FIXED_COLUMNS] as number) - 1;
  }

  endAt(index: number): number {
    return this.bounds[index * BOUNDS + LINE_END] as number;
  }

  /** Whether its CHROM is written as that of the record before. */
  continuesContig(index: number): boolean {
    if (index === 0) return false;
    const { bytes, bounds } = this;
    const end = bounds[index * BOUNDS + POS] as number;
    for (let at = this.startAt(index), before = this.startAt(index - 1); at < end; at++, before++)
      if (bytes[at] !== bytes[before]) return false;
    return true;
  }

  /** −1 unless POS is written in bare digits. */
  positionAt(index: number): number {
    const { bytes, bounds } = this;
    const start = bounds[index * BOUNDS + POS] as number;
    const end = (bounds[index * BOUNDS + ID] as number) - 1;
    if (start === end || end - start > LONGEST_POSITION) return -1;
    let position = 0;
    for (let at = start; at < end; at++) {
      const digit = (bytes[at] as number) - ZERO;
      if (digit < 0 || digit > 9) return -1;
      position = position * 10 + digit;
    }
    return position;
  }

  /** The REF of a whole line whose REF and ALT are two of A, C, G and T. */
  snvRefAt(index: number): string | undefined {
    const { bytes, bounds, irregular } = this;
    const at = bounds[index * BOUNDS + REF] as number;
    if (bounds[index * BOUNDS + QUAL] !== at + 4 || (irregular.size > 0 && irregular.has(index))) return undefined;
    const isSnv =
      bytes[at + 1] === TAB && bytes[at] !== bytes[at + 2] && BASE_OF_BYTE[bytes[at + 2] as number] !== undefined;
    return isSnv ? BASE_OF_BYTE[bytes[at] as number] : undefined;
  }

  /** The SNV of such a line. The caller has read its site. */
  snvAt(index: number, chromosome: Chromosome, position: number): Variant | undefined {
    const ref = this.snvRefAt(index);
    if (ref === undefined) return undefined;
    const alt = BASE_OF_BYTE[this.bytes[this.bounds[index * BOUNDS + ALT] as number] as number] as string;
    return { chromosome, position, ref, alt };
  }

  /** Notes the bounds of a line's columns. False if it lacks any, or might have quotes or blanks around one. */
  #locate(index: number, start: number, end: number): boolean {
    const { bytes, bounds } = this;
    const first = index * BOUNDS;
    if (bytes[start] === HASH || bytes[start] === TAB) return false;
    bounds[first] = start;
    let at = start;
    for (let column = 1; column <= INFO; at++) {
      const byte = bytes[at] as number;
      if (byte === TAB) bounds[first + column++] = at + 1;
      else if (!isBare(byte)) return false;
    }
    // INFO can be many thousand bytes long, so it is searched and not walked.
    const tab = bytes.indexOf(TAB, at);
    const infoEnd = tab < 0 || tab > end ? end : tab;
    bounds[first + FIXED_COLUMNS] = infoEnd + 1;
    bounds[first + LINE_END] = end;
    return isBare(bytes[at] as number) && isBare(bytes[infoEnd - 1] as number);
  }

  /** The line with tabs, without quotes, and with all fixed columns. Its bounds are noted as if it began at `start`. */
  #rewrite(index: number, text: string, start: number): Buffer {
    const cells = text.includes('\t') ? text.split('\t') : text.trim().split(/ +/);
    this.irregular.set(index, { text, columns: Math.min(cells.length, FIXED_COLUMNS) });
    const first = index * BOUNDS;
    this.bounds[first] = start;
    for (let column = 0, at = start; column < FIXED_COLUMNS; column++) {
      const cell = unquoted(cells[column] ?? '.');
      cells[column] = cell;
      at += Buffer.byteLength(cell) + 1;
      this.bounds[first + column + 1] = at;
    }
    const line = Buffer.from(`${cells.join('\t')}\n`);
    this.bounds[first + LINE_END] = start + line.length - 1;
    return line;
  }
}

/** One line of a VCF. It is a view of its buffer, and costs little to make. */
export class VcfRecord {
  static #lastContig = '';
  readonly #records: VcfRecords;
  readonly #index: number;
  #alts: string[] | undefined;

  constructor(records: VcfRecords, index: number) {
    this.#records = records;
    this.#index = index;
  }

  get line(): number {
    return this.#records.lines[this.#index] as number;
  }

  /** The line as the file has it. */
  get text(): string {
    return this.#records.irregular.get(this.#index)?.text ?? this.#slice(this.#bound(CHROM), this.#bound(LINE_END));
  }

  /** How many of the fixed columns the line has. One that it lacks reads as a full stop. */
  get columns(): number {
    const { irregular } = this.#records;
    return irregular.size === 0 ? FIXED_COLUMNS : (irregular.get(this.#index)?.columns ?? FIXED_COLUMNS);
  }

  requireColumns(fewest = FIXED_COLUMNS): void {
    if (this.columns >= fewest) return;
    throw new UserError('unreadable_file', `the line has ${this.columns} columns, but a VCF line has ${FIXED_COLUMNS}`);
  }

  /** Neighbouring records share one string. */
  get contig(): string {
    const last = VcfRecord.#lastContig;
    const start = this.#bound(CHROM);
    const { bytes } = this.#records;
    let same = 0;
    while (same < last.length && bytes[start + same] === last.charCodeAt(same)) same++;
    if (same < last.length || bytes[start + same] !== TAB) VcfRecord.#lastContig = this.#column(CHROM);
    return VcfRecord.#lastContig;
  }

  /** A number if POS is written in bare digits, and else its text. */
  get position(): number | string {
    const position = this.#records.positionAt(this.#index);
    return position < 0 ? this.#column(POS) : position;
  }

  get id(): string {
    return this.#column(ID);
  }

  get ref(): string {
    return this.#column(REF);
  }

  /** The whole column, with its commas. */
  get alt(): string {
    return this.#column(ALT);
  }

  get alts(): string[] {
    if (this.#alts) return this.#alts;
    const text = this.alt;
    this.#alts = text.length > 1 && text.includes(',') ? text.split(',') : [text];
    return this.#alts;
  }

  get quality(): string {
    return this.#column(QUAL);
  }

  get filter(): string {
    return this.#column(FILTER);
  }

  get info(): string {
    return this.#column(INFO);
  }

  /** The entries of INFO that a parser looks for. */
  entries(parser: InfoParser): Info {
    return parser.parse(this.#records.bytes, this.#bound(INFO), this.#bound(FIXED_COLUMNS) - 1);
  }

  /** FORMAT and the sample columns, still joined by tabs. */
  get genotypes(): string {
    return this.#slice(this.#bound(FIXED_COLUMNS), this.#bound(LINE_END));
  }

  #bound(which: number): number {
    return this.#records.bounds[this.#index * BOUNDS + which] as number;
  }

  #column(column: number): string {
    return this.#slice(this.#bound(column), this.#bound(column + 1) - 1);
  }

  /** Most alleles are a few bases, and joining those beats a call into Buffer. One character is never allocated. */
  #slice(start: number, end: number): string {
    const { bytes } = this.#records;
    let text = '';
    for (let at = start; end - start <= FEW_BYTES && (bytes[at] as number) <= LAST_ASCII; at++) {
      if (at >= end) return text;
      text += String.fromCharCode(bytes[at] as number);
    }
    return bytes.toString('utf8', start, end);
  }
}
