import { formatCount, quote, UserError } from '../../../errors.ts';
import { guardFormula } from '../../tables/cells.ts';
import { PROVENANCE_SHEET } from '../../workbook.ts';
import type { Bytes } from '../peek.ts';
import { Parts, type Relationship, tooLarge } from './parts.ts';
import { type Lookups, RichText, rowsOfSheet } from './sheet.ts';

/** The archive is held whole, since its directory is at its end. So are the texts that its cells share. */
const HELD_BYTES = { archive: 2 ** 30, texts: 2 ** 29, otherPart: 2 ** 24 };
const CHARACTERS_PER_PIECE = 2 ** 16;
const SHEETS_NAMED = 10;
/** The names of sheets that only explain another. */
const EXPLANATION = /^\s*(?:read[ _-]?me|instructions|legend|about|licen[cs]e)\s*$/i;
const EPOCHS = { 1900: Date.UTC(1899, 11, 30), 1904: Date.UTC(1904, 0, 1) };

interface Sheet {
  readonly name: string;
  readonly path: string;
}

/** The ranges of Excel's own formats that show a date or a time, those of East Asia included. */
const BUILT_IN_DATES = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
] as const;

function isDateFormat(id: number, code: string | undefined): boolean {
  if (code === undefined) return BUILT_IN_DATES.some(([first, last]) => id >= first && id <= last);
  // What is quoted, escaped or in brackets is no part of the pattern, but for elapsed time such as [h].
  return /[dmyhs]/i.test(code.slice(0, 255).replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|General|Standard/gi, ''));
}

async function dateStyles(parts: Parts, path: string): Promise<boolean[]> {
  const codes = new Map<number, string | undefined>();
  const isDate: boolean[] = [];
  let list = '';
  await parts.read(path, HELD_BYTES.otherPart, {
    open: (name, attribute) => {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) list = name;
      const id = Number(attribute('numFmtId') ?? 0);
      if (name === 'numFmt' && list === 'numFmts') codes.set(id, attribute('formatCode'));
      if (name === 'xf' && list === 'cellXfs') isDate.push(isDateFormat(id, codes.get(id)));
    },
  });
  return isDate;
}

async function sharedTexts(parts: Parts, path: string, mostBytes: number): Promise<string[]> {
  const content = new RichText();
  const texts: string[] = [];
  await parts.read(path, mostBytes, {
    open: (name) => content.open(name),
    text: (text) => content.add(text),
    close: (name) => {
      content.close(name);
      if (name === 'si') texts.push(content.take());
    },
  });
  return texts;
}

/** Its sheets are those that a user sees. */
async function openWorkbook(parts: Parts, mostBytes: number): Promise<{ sheets: Sheet[]; lookups: Lookups }> {
  const pathOf = (links: Relationship[], wanted: string): string | undefined =>
    links.find(({ kind }) => kind === wanted)?.path;
  const main = pathOf(await parts.relationshipsOf('', HELD_BYTES.otherPart), 'officeDocument');
  if (!main || !/workbook[^/]*\.xml$/i.test(main))
    throw new UserError(
      'unsupported_format',
      'the file is a zip archive, but no .xlsx workbook: unzip it, or save the sheet as .xlsx or CSV',
    );
  const links = await parts.relationshipsOf(main, HELD_BYTES.otherPart);
  const paths = new Map(links.filter(({ kind }) => kind === 'worksheet').map(({ id, path }) => [id, path]));
  const sheets = new Map<string, Sheet>();
  let epoch = EPOCHS[1900];
  await parts.read(main, HELD_BYTES.otherPart, {
    open: (name, attribute) => {
      if (name === 'workbookPr' && ['1', 'true'].includes(attribute('date1904') ?? '')) epoch = EPOCHS[1904];
      const path = name === 'sheet' && (attribute('state') ?? 'visible') === 'visible' && paths.get(attribute('id'));
      if (path) sheets.set(path, { name: attribute('name') ?? '', path });
    },
  });
  const textsPath = pathOf(links, 'sharedStrings');
  const stylesPath = pathOf(links, 'styles');
  const texts = textsPath ? await sharedTexts(parts, textsPath, Math.min(HELD_BYTES.texts, mostBytes / 4)) : [];
  return {
    sheets: [...sheets.values()],
    lookups: { texts, epoch, isDate: stylesPath ? await dateStyles(parts, stylesPath) : [] },
  };
}

/** The one sheet that has any value, besides explanations and the provenance of a workbook of ours. */
async function soleSheet(parts: Parts, sheets: readonly Sheet[], lookups: Lookups): Promise<Sheet | undefined> {
  const filled: Sheet[] = [];
  for (const sheet of sheets)
    for await (const [first] of rowsOfSheet(parts, sheet.path, lookups)) {
      if (first?.cells[0] !== PROVENANCE_SHEET.title) filled.push(sheet);
      break;
    }
  const meant = filled.filter(({ name }) => !EXPLANATION.test(name));
  if (meant.length < 2) return meant[0] ?? filled[0];
  const names = meant.slice(0, SHEETS_NAMED).map(({ name }) => quote(name));
  throw new UserError(
    'unreadable_file',
    `the workbook has ${formatCount(meant.length)} sheets that could be meant (${names.join(', ')}); hide or delete all but one`,
  );
}

/** A row stays one line, so that a line's number is the row's. */
function tsvCell(value: string | undefined): string {
  if (value === undefined) return '';
  const text = value.replace(/\r\n|[\t\r\n]/g, ' ');
  if (/^ *"/.test(text)) return `"${text.replaceAll('"', '""')}"`;
  // The readers take one apostrophe from before a formula.
  return text[0] === "'" ? guardFormula(text) : text;
}

async function held(source: Bytes, mostBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of source) {
    length += chunk.length;
    if (length > mostBytes) throw tooLarge('the workbook is', mostBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A workbook's sheet as TSV in UTF-8. `mostBytes` bounds both its XML and that text, and a quarter of it what is held. */
export async function* workbookText(source: Bytes, longestLine: number, mostBytes: number): Bytes {
  const parts = await Parts.open(await held(source, Math.min(HELD_BYTES.archive, mostBytes / 4)), mostBytes);
  const { sheets, lookups } = await openWorkbook(parts, mostBytes);
  const sheet = await soleSheet(parts, sheets, lookups);
  let line = 0;
  let width = 0;
  let total = 0;
  let piece = '';
  for await (const rows of sheet ? rowsOfSheet(parts, sheet.path, lookups) : [])
    for (const { number, cells } of rows) {
      // A sheet leaves out the empty cells at a row's end.
      width = Math.max(width, cells.length);
      const length = cells.reduce((sum, cell) => sum + (cell?.length ?? 0), width);
      if (length > longestLine) throw tooLarge(`row ${number} is`, longestLine);
      total += length;
      if (total > mostBytes) throw tooLarge("the sheet's text is", mostBytes);
      piece += `${'\n'.repeat(number - line - 1)}${cells.map(tsvCell).join('\t')}${'\t'.repeat(width - cells.length)}\n`;
      line = number;
      if (piece.length < CHARACTERS_PER_PIECE) continue;
      yield Buffer.from(piece);
      piece = '';
    }
  yield Buffer.from(piece);
}
