import {
  type Assembly,
  assemblyNamedIn,
  assemblyOfLength,
  parseAccession,
  parseChromosome,
} from '../variant/chromosomes.ts';
import { UserError } from '../variant/errors.ts';
import { splitCells } from './cells.ts';
import type { LineBatch, TextFile } from './lines.ts';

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
}

export interface VcfLine {
  readonly line: number;
  readonly text: string;
}

export interface VcfFile {
  readonly header: VcfHeader;
  readonly lines: AsyncIterable<VcfLine[]>;
}

export interface VcfRecord {
  readonly contig: string;
  readonly position: string;
  readonly id: string;
  readonly ref: string;
  readonly alts: string[];
  readonly filter: string;
  readonly info: string;
  /** FORMAT and the sample columns, still joined by tabs. */
  readonly genotypes: string;
}

const FIXED_COLUMNS = 8;
const COLUMN_LINE = /^"?#CHROM"?\s+"?POS"?\s+"?ID"?\s+"?REF"?\s+"?ALT/i;
const LONGEST_HEADER = 32 * 2 ** 20;

export function isVcf({ head }: TextFile): boolean {
  return head.some((line) => /^\s*"?##fileformat=VCF/i.test(line) || (COLUMN_LINE.test(line) && /\sINFO\b/.test(line)));
}

function attribute(value: string, name: string): string | undefined {
  const match = new RegExp(`[<,]\\s*${name}=(?:"((?:[^"\\\\]|\\\\.)*)"|([^,>]*))`).exec(value);
  return match?.[1] ?? match?.[2];
}

function headerOf(metaLines: string[], columnLine: string): VcfHeader {
  const meta = metaLines.flatMap((line) => {
    // A spreadsheet quotes the lines that hold commas or quotes, and pads all of them with tabs.
    const text = line.startsWith('"') ? (splitCells(line, '\t')?.[0] ?? '') : line.trim();
    const equals = text.indexOf('=');
    return equals < 0 ? [] : [[text.slice(2, equals), text.slice(equals + 1)] as const];
  });
  const info = meta
    .filter(([key]) => key === 'INFO')
    .map(([, value]): [string, InfoDeclaration] => [
      attribute(value, 'ID') ?? '',
      { count: attribute(value, 'Number') ?? '.', description: attribute(value, 'Description') ?? '' },
    ]);
  const columns = columnLine.trim().split(columnLine.includes('\t') ? '\t' : /\s+/);
  return { meta, info: new Map(info), samples: columns.slice(FIXED_COLUMNS + 1) };
}

function dataLines({ first, lines }: LineBatch, from = 0): VcfLine[] {
  const data: VcfLine[] = [];
  for (let index = from; index < lines.length; index++) {
    const text = lines[index] as string;
    if (!/^\s*(?:"?#|$)/.test(text)) data.push({ line: first + index, text });
  }
  return data;
}

export async function openVcf({ batches }: TextFile): Promise<VcfFile> {
  const metaLines: string[] = [];
  let headerLength = 0;
  for (let next = await batches.next(); !next.done && headerLength < LONGEST_HEADER; next = await batches.next()) {
    const batch = next.value;
    for (const [index, text] of batch.lines.entries()) {
      headerLength += text.length + 1;
      if (/^\s*"?##/.test(text)) metaLines.push(text);
      else if (COLUMN_LINE.test(text)) {
        const lines = async function* (): AsyncGenerator<VcfLine[]> {
          yield dataLines(batch, index + 1);
          for await (const later of batches) yield dataLines(later);
        };
        return { header: headerOf(metaLines, text), lines: lines() };
      } else if (metaLines.length > 0 && !/^\s*(?:#|$)/.test(text)) headerLength = LONGEST_HEADER;
      if (headerLength >= LONGEST_HEADER) break;
    }
  }
  throw new UserError('unreadable_file', 'the VCF header has no tab-separated #CHROM line');
}

function unquoted(cell: string): string {
  const text = cell.trim();
  return text.length > 1 && text[0] === '"' && text.endsWith('"') ? text.slice(1, -1).replaceAll('""', '"') : text;
}

/** `requiredColumns` is 8 in a valid VCF; five are enough to name the variants. */
export function parseVcfLine(line: string, requiredColumns = FIXED_COLUMNS): VcfRecord {
  const text = line.includes('\t') ? line : line.trim().replace(/ +/g, '\t');
  const cells = text.split('\t', FIXED_COLUMNS);
  if (cells.length < requiredColumns) {
    throw new UserError('unreadable_file', `the line has ${cells.length} columns, but a VCF line has ${FIXED_COLUMNS}`);
  }
  const fixedLength = cells.reduce((length, cell) => length + cell.length + 1, 0);
  const [contig = '', position = '', id = '', ref = '', alts = '', , filter = '.', info = '.'] = cells.map(unquoted);
  return { contig, position, id, ref, alts: alts.split(','), filter, info, genotypes: text.slice(fixedLength) };
}

/** The INFO entries that have a value, of the wanted keys only: gnomAD has 900 a line. */
export function parseInfo(info: string, wanted: { has(key: string): boolean }): Map<string, string> {
  const entries = new Map<string, string>();
  for (const entry of info.split(';')) {
    const equals = entry.indexOf('=');
    const key = equals < 0 ? entry : entry.slice(0, equals);
    if (wanted.has(key)) entries.set(key, equals < 0 ? '1' : entry.slice(equals + 1));
  }
  return entries;
}

/** Undoes the escapes that the VCF specification defines, and leaves any other percent sign alone. */
export function decodeInfoText(text: string): string {
  return text.includes('%') ? text.replace(/%(?:3[ABD]|2[5C]|0[DA9])/gi, decodeURIComponent) : text;
}

export function metaValue({ meta }: VcfHeader, key: string): string | undefined {
  return meta.find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
}

/** The date of `##fileDate`, as YYYY-MM-DD. */
export function releaseOf(header: VcfHeader): string | undefined {
  const match = /^((?:19|20)\d\d)-?(0[1-9]|1[0-2])-?([0-3]\d)(?!\d)/.exec(metaValue(header, 'fileDate') ?? '');
  return match?.slice(1).join('-');
}

/** The assembly that the header shows. Contig lengths outrank names, since lifted-over files keep stale names. */
export function assemblyOfVcf(header: VcfHeader): Assembly | undefined {
  let named: Assembly | undefined;
  for (const [key, value] of header.meta) {
    if (key !== 'contig') continue;
    const id = attribute(value, 'ID') ?? '';
    const chromosome = parseChromosome(id) ?? parseAccession(id)?.chromosome;
    if (!chromosome || chromosome === 'MT') continue;
    const length = attribute(value, 'length');
    const byLength = assemblyOfLength(chromosome, Number(length));
    if (byLength) return byLength;
    if (length && OTHER_ASSEMBLY_LENGTHS.has(Number(length))) throw otherAssembly();
    named ??= assemblyNamedIn(attribute(value, 'assembly') ?? '');
  }
  const statements = ['reference', 'assembly', 'SnpEffCmd', 'VEP'].map((key) => metaValue(header, key) ?? '');
  if (/chm13|t2t|hg18|ncbi36|grcm3|mm10|mm39/i.test(statements[0] ?? '')) throw otherAssembly();
  return named ?? statements.map(assemblyNamedIn).find(Boolean);
}

/** Chromosome 1 in T2T-CHM13, NCBI36, GRCm38 and GRCm39. */
const OTHER_ASSEMBLY_LENGTHS = new Set([248387328, 247249719, 195471971, 195154279]);

function otherAssembly(): UserError {
  return new UserError('wrong_assembly', 'the VCF header declares an assembly that is neither GRCh38 nor GRCh37');
}
