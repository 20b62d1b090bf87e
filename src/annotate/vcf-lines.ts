import type { ColumnHead } from '../fields/columns/column.ts';
import type { Rows } from '../fields/columns/column-batch.ts';
import { free } from '../formats/free.ts';
import type { Cells } from '../formats/output/cell-writer.ts';
import { InfoWriter } from '../formats/output/info-writer.ts';
import { piecesOf } from '../formats/output/table-writers.ts';
import type { VcfRecord, VcfRecords } from '../formats/vcf/vcf-record.ts';
import type { Query } from './query.ts';

const FULL_STOP = 46;
const INFO_COLUMN = 7;
/** A longer string would be made outside the young heap, which is slower to fill and to free. */
const BYTES_PER_SEARCH = 2 ** 16;

/** Some lines of a VCF, and their queries: one for each ALT, or one that says why the line cannot be read. */
export interface VcfStep {
  readonly records: VcfRecords;
  readonly mayHaveOurKeys: boolean;
  /** The indexes of its lines among the records. */
  readonly indexes: number[];
  /** The lines that are written already, in pieces: one before each of the step's own. */
  readonly between?: Buffer[] | undefined;
  /** In the last step of those records: all such lines, and the piece that is left of them. */
  last?: { readonly all: Buffer; readonly rest: Buffer };
  readonly queries: Query[];
  /** For each line, where its queries end. */
  readonly ends: number[];
}

/** Writes a line with the cells of some rows, one for each ALT. `words` are its records' bytes, and `ownInfo` takes the place of its INFO. */
export function writeAnnotated(
  text: InfoWriter,
  words: DataView,
  records: VcfRecords,
  index: number,
  cells: readonly Cells[],
  firstRow: number,
  endRow: number,
  ownInfo: string | undefined,
): void {
  const infoStart = records.infoStartAt(index);
  const infoEnd = records.infoEndAt(index);
  text.copy(words, records.startAt(index), infoStart);
  const before = text.length;
  if (ownInfo !== undefined) text.text(ownInfo);
  else if (infoEnd !== infoStart + 1 || words.getUint8(infoStart) !== FULL_STOP) text.copy(words, infoStart, infoEnd);
  text.info(cells, firstRow, endRow, text.length === before);
  if (text.length === before && infoEnd > infoStart) text.character(FULL_STOP);
  text.copy(words, infoEnd, records.endAt(index) + 1);
}

/** Writes a VCF's lines again, with our keys in their INFO. All else is copied as bytes. */
export class AnnotatedLines {
  readonly #keys: readonly ColumnHead[];
  readonly #text: InfoWriter;
  readonly #replacedKeys: Set<string>;
  /** Finds one of our keys in the file, where an earlier run left it. */
  readonly #ourKey: RegExp;

  /** `replacedKeys` gains those of our keys that the file has too. */
  constructor(keys: readonly ColumnHead[], replacedKeys: Set<string>) {
    this.#keys = keys;
    this.#text = new InfoWriter(keys);
    this.#replacedKeys = replacedKeys;
    const names = keys.map(({ name }) => name.replaceAll('.', '\\.')).join('|') || '(?!)';
    this.#ourKey = new RegExp(`[\\t;](${names})[=;\\t\\n]`);
  }

  /** `kept` has a row for each of the step's queries, and the indexes of the lines to write. */
  *write({ records, mayHaveOurKeys, indexes, between, last, queries, ends }: VcfStep, kept: Rows): Generator<Buffer> {
    const { bytes } = records;
    const text = this.#text;
    const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    yield* piecesOf(text, this.#keys, kept, (cells, line) => {
      if (between) text.bytes(between[line] as Buffer);
      const index = indexes[line] as number;
      const firstRow = line > 0 ? (ends[line - 1] as number) : 0;
      if (queries[firstRow]?.problem) return text.text(`${this.#unreadLine(records.at(index))}\n`);
      const ownInfo = mayHaveOurKeys ? this.#ownInfoOf(records.at(index)) : undefined;
      writeAnnotated(text, words, records, index, cells, firstRow, ends[line] as number, ownInfo);
    });
    if (!last) return;
    // Where most of the lines have been copied, copying the rest lets their memory go at once.
    const isCopied = last.rest.length < last.all.length / 2;
    yield isCopied ? Buffer.from(last.rest) : last.rest;
    if (isCopied) free(last.all);
    records.free();
  }

  mayHaveOurKeys({ bytes }: VcfRecords): boolean {
    for (let at = 0; at < bytes.length; at += BYTES_PER_SEARCH)
      if (this.#ourKey.test(bytes.toString('latin1', at, at + BYTES_PER_SEARCH + this.#ourKey.source.length)))
        return true;
    return false;
  }

  /** Its own values under our keys would be read by our declarations, and a CSQ in the wrong layout. */
  #unreadLine({ text }: VcfRecord): string {
    const cells = text.split('\t');
    const info = cells[INFO_COLUMN];
    return info ? cells.with(INFO_COLUMN, this.#withoutOurKeys(info) || '.').join('\t') : text;
  }

  #ownInfoOf({ info }: VcfRecord): string | undefined {
    return info === '.' ? undefined : this.#withoutOurKeys(info);
  }

  #withoutOurKeys(info: string): string {
    if (!this.#ourKey.test(`;${info};`)) return info;
    const theirs = info.split(';').filter((entry) => {
      const key = this.#ourKey.exec(`;${entry};`)?.[1];
      if (key) this.#replacedKeys.add(key);
      return !key;
    });
    return theirs.join(';');
  }
}
