import { quote, UserError } from '../../../errors.ts';
import { DELIMITERS, splitCells } from '../../../formats/tables/cells.ts';
import { isBlankOrComment, type TableHeader } from '../../../formats/tables/table.ts';
import { mightBeVariant } from '../../../formats/tables/variant-header.ts';
import type { VariantCells } from '../../../formats/variant-cells.ts';
import { reverseComplement } from '../../../variant/hgvs.ts';
import { parsePosition } from '../../../variant/variant.ts';
import type { Dialect } from './dialect.ts';

const NAMES = ['chromosome', 'start', 'end', 'alleles', 'strand'];
const ALLELES = /^(?:[ACGTN]+|-)(?:\/(?:[ACGTN]+|[-*])){1,1000}$/i;
const STRUCTURAL = /^(?:INS|DEL|T?DUP|INV|CNV|BND)$/i;

/** Whether the cells are a line of VEP's default input: chromosome, start, end, REF/ALT, and perhaps strand and name. */
export function isVepInput([, start = '', end = '', alleles = '']: readonly string[]): boolean {
  return /^\d/.test(start) && /^\d/.test(end) && (ALLELES.test(alleles) || STRUCTURAL.test(alleles));
}

export const VEP_INPUT = {
  format: 'VEP input',
  kind: 'annotation',
  source: 'vep',
  isOpenEnded: true,
  fewestCells: 4,
  variantColumns: NAMES.map((_name, index) => index),
  variantsOf: (cells): VariantCells[] => {
    const [chromosome = '', first = '', last = '', alleles = '', strand = ''] = NAMES.map((_name, index) =>
      cells(index),
    );
    if (STRUCTURAL.test(alleles)) return [[chromosome, first, 'N', `<${alleles}>`]];
    if (!ALLELES.test(alleles)) throw new UserError('invalid_variant', `${quote(alleles)} is not REF/ALT`);
    if (!/^(?:[+-]?1?|\.)$/.test(strand))
      throw new UserError('invalid_variant', `the strand ${quote(strand)} is neither + nor -`);
    const [ref = '', ...alts] = alleles
      .split('/')
      .map((allele) => (strand[0] === '-' && /^\w/.test(allele) ? reverseComplement(allele.toUpperCase()) : allele));
    const start = parsePosition(first);
    const end = parsePosition(last, 0);
    if (end - start + 1 !== (ref === '-' ? 0 : ref.length)) {
      const rule = ref === '-' ? 'an insertion starts one base after its end' : `REF has ${ref.length} bases`;
      throw new UserError('invalid_variant', `the start and end do not fit the alleles: ${rule}`);
    }
    return alts.map((alt): VariantCells => [chromosome, String(Math.min(start, end)), ref, alt]);
  },
} satisfies Dialect;

/** The header that VEP's input would have, if the first line that is no title is one of its lines. */
export function vepInputHeader(head: readonly string[]): TableHeader | undefined {
  for (const [index, text] of head.entries()) {
    if (isBlankOrComment(text)) continue;
    const fits = DELIMITERS.filter((delimiter) =>
      isVepInput(splitCells(text, delimiter)?.map((cell) => cell.trim()) ?? []),
    );
    // VEP itself splits at any white space.
    const delimiter = fits.at(-1);
    if (delimiter) return { line: index, delimiter, names: NAMES, titles: head.slice(0, index) };
    if (mightBeVariant(text)) break;
  }
  return undefined;
}
