import { isMissing } from '../../../formats/cells.ts';
import { hasCoordinates, type VariantColumns } from '../../../formats/variant-columns.ts';
import { isScaffold } from '../../../variant/contigs.ts';
import { changeOfAlleles, isEdit } from '../../../variant/edit.ts';
import { quote, UserError } from '../../../variant/errors.ts';
import { parsePosition } from '../../../variant/variant.ts';
import { parseVariantId, type VariantId } from '../../../variant/variant-id.ts';
import { skipContig, tableChromosome } from '../variant-file.ts';
import type { Cells } from './dialect.ts';

/** The id column decides. Coordinate columns beside it have to agree, or the row was damaged along the way. */
export function variantOfRow(cells: Cells, columns: VariantColumns): VariantId {
  const id = cells(columns.id);
  // A column called "variant" may hold rsIDs or labels instead.
  if (hasCoordinates(columns) && !/\d[-:_ ]+[a-z]|:g\./i.test(id)) {
    const [chromosome, position] = [tableChromosome(cells(columns.chromosome)), parsePosition(cells(columns.position))];
    return { change: changeOfAlleles(chromosome, position, cells(columns.ref), cells(columns.alt)) };
  }
  if (isMissing(id)) throw new UserError('invalid_variant', 'the variant id is empty');
  if (isScaffold(id)) throw skipContig(id);
  const parsed = parseVariantId(id);
  const { change } = parsed;
  if (isEdit(change)) return parsed;
  const differs = (index: number, agrees: (text: string) => boolean): boolean =>
    !isMissing(cells(index)) && !agrees(cells(index));
  if (
    differs(columns.chromosome, (text) => tableChromosome(text) === change.chromosome) ||
    differs(columns.position, (text) => parsePosition(text) === change.position) ||
    differs(columns.ref, (text) => text.toUpperCase() === change.ref) ||
    differs(columns.alt, (text) => text.toUpperCase() === change.alt)
  ) {
    throw new UserError('invalid_variant', `the coordinate columns disagree with the id ${quote(id)}`);
  }
  return parsed;
}
