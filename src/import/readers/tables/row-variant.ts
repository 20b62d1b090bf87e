import { messageOf, quote, UserError } from '../../../errors.ts';
import { type Cells, isMissing } from '../../../formats/tables/cells.ts';
import { hasCoordinates, type VariantColumns } from '../../../formats/tables/variant-columns.ts';
import { siteOfCells, skipContig, type VariantCells, variantOfCells } from '../../../formats/variant-cells.ts';
import { parseChromosome } from '../../../variant/chromosomes.ts';
import { isScaffold } from '../../../variant/contigs.ts';
import { isEdit } from '../../../variant/edit.ts';
import type { Region } from '../../../variant/region.ts';
import { parsePosition } from '../../../variant/variant.ts';
import { isTranscriptName, parseGenomicId, type VariantId } from '../../../variant/variant-id.ts';

function variantOfCoordinates(cells: Cells, columns: VariantColumns): VariantId {
  const position = cells(columns.position);
  const ref = cells(columns.ref);
  const alt = cells(columns.alt);
  const id = variantOfCells([cells(columns.chromosome), position, ref, alt]);
  if (/^[ACGT]>[ACGT]$/i.test(`${ref}>${alt}`) && Number(cells(columns.end)) === parsePosition(position) + 1) {
    throw new UserError(
      'invalid_variant',
      'one base ends after its start, so the start may be 0-based; name the 1-based column with --map COLUMN=position',
    );
  }
  return id;
}

/** Coordinate columns beside an id have to agree, or the row was damaged along the way. */
function requireAgreement({ change }: VariantId, cells: Cells, columns: VariantColumns): void {
  if (isEdit(change)) return;
  const differs = (index: number, agrees: (text: string) => boolean): boolean =>
    !isMissing(cells(index)) && !agrees(cells(index));
  if (
    differs(columns.chromosome, (text) => siteOfCells(text, 1).chromosome === change.chromosome) ||
    differs(columns.position, (text) => parsePosition(text) === change.position) ||
    differs(columns.ref, (text) => text.toUpperCase() === change.ref) ||
    differs(columns.alt, (text) => text.toUpperCase() === change.alt)
  ) {
    throw new UserError('invalid_variant', `the coordinate columns disagree with the id ${quote(cells(columns.id))}`);
  }
}

function namedVariant(cells: Cells, columns: VariantColumns): VariantId {
  const id = cells(columns.id);
  let parsed: VariantId;
  try {
    parsed = parseGenomicId(id);
  } catch (error) {
    // A column called "variant" may hold rsIDs, clinical names or labels instead.
    if (hasCoordinates(columns)) return variantOfCoordinates(cells, columns);
    if (isScaffold(id)) throw skipContig(id);
    if (isMissing(id)) throw new UserError('invalid_variant', 'the variant id is empty');
    throw isTranscriptName(id) ? new UserError('invalid_variant', messageOf(error)) : error;
  }
  requireAgreement(parsed, cells, columns);
  return parsed;
}

/** By the id column where that holds an id, and else by the coordinates. */
export function variantOfRow(cells: Cells, columns: VariantColumns): VariantId {
  return columns.id < 0 ? variantOfCoordinates(cells, columns) : namedVariant(cells, columns);
}

export function variantOfWritten(written: VariantCells | string): VariantId {
  if (typeof written !== 'string') return variantOfCells(written);
  if (isScaffold(written)) throw skipContig(written);
  return parseGenomicId(written);
}

/** The place of a row whose alleles cannot be read. */
export function extentOfRow(cells: Cells, columns: VariantColumns): Region | undefined {
  const parts = [columns.chromosome, columns.position, columns.ref].map(cells);
  const [contig = '', position = '', ref = ''] = columns.position < 0 ? cells(columns.id).split(/[-:_]/, 3) : parts;
  const chromosome = parseChromosome(contig);
  if (!chromosome || !/^[1-9]\d{0,8}$/.test(position)) return undefined;
  return { chromosome, start: Number(position), end: Number(position) + Math.max(0, ref.length - 1) };
}
