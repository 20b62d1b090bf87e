import { UserError } from '../../errors.ts';
import type { LineChunk, TextFile } from '../input/lines.ts';
import { peek } from '../input/peek.ts';
import { splitCells } from '../tables/cells.ts';
import { FIXED_COLUMNS, holdsData, unquoted, type VcfRecord, VcfRecords } from './vcf-record.ts';

export interface InfoDeclaration {
  /** The Number attribute: `A`, `R`, `1`, `.` and so on. */
  readonly count: string;
  readonly description: string;
}

export interface VcfHeader {
  /** The `##key=value` lines, in order. */
  readonly meta: readonly (readonly [key: string, value: string])[];
  readonly info: ReadonlyMap<string, InfoDeclaration>;
  readonly samples: readonly string[];
  /** All of it, the `#CHROM` line last, without what a spreadsheet added. */
  readonly lines: readonly string[];
}

export interface VcfFile {
  readonly header: VcfHeader;
  /** The 1-based line of `#CHROM`. */
  readonly headerLine: number;
  readonly records: AsyncIterable<VcfRecords>;
}

/** Bounds the memory that lines of many samples take. */
const MOST_BYTES_GATHERED = 4 * 2 ** 20;
const SAMPLED_RECORDS = 50;
const COLUMN_LINE = /^"?#CHROM"?\s+"?POS"?\s+"?ID"?\s+"?REF"?\s+"?ALT/i;
const LONGEST_HEADER = 32 * 2 ** 20;

export function isVcf({ head }: TextFile): boolean {
  return head.some((line) => /^\s*"?##fileformat=VCF/i.test(line) || (COLUMN_LINE.test(line) && /\sINFO\b/.test(line)));
}

export function attribute(value: string, name: string): string | undefined {
  const match = new RegExp(`[<,]\\s*${name}=(?:"((?:[^"\\\\]|\\\\.)*)"|([^,>]*))`).exec(value);
  return match?.[1] ?? match?.[2];
}

function headerOf(metaLines: string[], columnLine: string): VcfHeader {
  // A spreadsheet quotes the lines that hold commas or quotes, and pads all of them with tabs.
  const texts = metaLines.map((line) =>
    line.startsWith('"') ? (splitCells(line, '\t')?.[0] ?? '') : line.replace(/(?<!\t)\t+$/, ''),
  );
  const meta = texts.flatMap((line) => {
    const text = line.trim();
    const equals = text.indexOf('=');
    return equals < 0 ? [] : [[text.slice(2, equals), text.slice(equals + 1)] as const];
  });
  const info = meta
    .filter(([key]) => key === 'INFO')
    .map(([, value]): [string, InfoDeclaration] => [
      attribute(value, 'ID') ?? '',
      { count: attribute(value, 'Number') ?? '.', description: attribute(value, 'Description') ?? '' },
    ]);
  const columns = columnLine
    .trim()
    .split(columnLine.includes('\t') ? '\t' : /\s+/)
    .map(unquoted);
  return {
    meta,
    info: new Map(info),
    samples: columns.slice(FIXED_COLUMNS + 1),
    lines: [...texts, columns.join('\t')],
  };
}

const META_LINE = /^\s*"?##/;

/** Gathers the lines of one header at a time. */
class HeaderReader {
  #metaLines: string[] = [];
  #length = 0;

  get hasBegun(): boolean {
    return this.#metaLines.length > 0;
  }

  /** Takes a line that holds no data, and gives the header once it is whole. */
  take(text: string): VcfHeader | undefined {
    if (META_LINE.test(text)) {
      this.#metaLines.push(text.trimStart());
      this.#length += text.length + 1;
      if (this.#length >= LONGEST_HEADER) throw noColumnLine();
    }
    if (!COLUMN_LINE.test(text)) return undefined;
    this.#length = 0;
    return headerOf(this.#metaLines.splice(0), text);
  }
}

function noColumnLine(): UserError {
  return new UserError('unreadable_file', 'the VCF header has no tab-separated #CHROM line');
}

/** Throws if the lines below a later header, where files were joined, cannot be read as those below the first. */
export type JoinCheck = (first: VcfHeader, later: VcfHeader, line: number) => void;

/** Takes the lines below a header that are no records, and checks each further header among them. */
export function joinWatcher(header: VcfHeader, checkJoin: JoinCheck): (text: string, line: number) => void {
  const headers = new HeaderReader();
  return (text, line) => {
    const later = headers.take(text);
    if (later) checkJoin(header, later, line);
  };
}

/** Reads the header. The records then come as they are read, or gathered until there are `fewestLines`. */
export async function openVcf({ groups }: TextFile, checkJoin: JoinCheck, fewestLines = 1): Promise<VcfFile> {
  const headers = new HeaderReader();
  async function* recordsBelow(header: VcfHeader, headerLine: number, first: LineChunk): AsyncGenerator<VcfRecords> {
    const onOther = joinWatcher(header, checkJoin);
    let chunks: LineChunk[] = [];
    let lines = 0;
    let bytes = 0;
    yield new VcfRecords([first], headerLine, onOther);
    for await (const chunk of groups) {
      chunks.push(chunk);
      lines += chunk.count;
      bytes += chunk.bytes.length;
      if (lines < fewestLines && bytes < MOST_BYTES_GATHERED) continue;
      yield new VcfRecords(chunks, headerLine, onOther);
      [chunks, lines, bytes] = [[], 0, 0];
    }
    if (chunks.length > 0) yield new VcfRecords(chunks, headerLine, onOther);
  }

  for (let next = await groups.next(); !next.done; next = await groups.next()) {
    const chunk = next.value;
    for (const [index, text] of chunk.lines.entries()) {
      if (headers.hasBegun && holdsData(text)) throw noColumnLine();
      const header = headers.take(text);
      const headerLine = chunk.first + index;
      if (header) return { header, headerLine, records: recordsBelow(header, headerLine, chunk) };
    }
  }
  throw noColumnLine();
}

/** A VCF with its first records, which tell what it holds. They are still among `records`. */
export interface SampledVcf extends VcfFile {
  readonly sample: readonly VcfRecord[];
}

export async function withSample({ records, ...vcf }: VcfFile): Promise<SampledVcf> {
  const { head, all } = await peek(records, SAMPLED_RECORDS, ({ length }) => length);
  return { ...vcf, records: all, sample: head.flatMap((some) => [...some]).slice(0, SAMPLED_RECORDS) };
}

/** Undoes the escapes that the VCF specification defines and that of a blank, and leaves any other percent sign alone. */
export function decodeInfoText(text: string): string {
  return text.includes('%') ? text.replace(/%(?:3[ABD]|2[05C]|0[DA9])/gi, decodeURIComponent) : text;
}

export function metaValues({ meta }: VcfHeader, key: string): string[] {
  return meta.filter(([name]) => name.toLowerCase() === key.toLowerCase()).map(([, value]) => value);
}

export function metaValue(header: VcfHeader, key: string): string | undefined {
  return metaValues(header, key)[0];
}

export function declaredIds(header: VcfHeader, key: 'FILTER' | 'FORMAT'): string[] {
  return metaValues(header, key).flatMap((value) => attribute(value, 'ID') ?? []);
}

/** The date of `##fileDate`, as YYYY-MM-DD. */
export function releaseOf(header: VcfHeader): string | undefined {
  const match = /^((?:19|20)\d\d)-?(0[1-9]|1[0-2])-?([0-3]\d)(?!\d)/.exec(metaValue(header, 'fileDate') ?? '');
  return match?.slice(1).join('-');
}
