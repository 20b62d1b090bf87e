import { UserError } from '../../errors.ts';
import type { Region } from '../../variant/region.ts';
import { makeVariant, type Variant } from '../../variant/variant.ts';
import { Skip, siteOfCells } from '../variant-cells.ts';
import type { VcfHeader } from './vcf.ts';
import { chromosomeCodesOf, hasHg19Mitochondrion, ON_HG19_MITOCHONDRION } from './vcf-assembly.ts';
import type { VcfRecord } from './vcf-record.ts';

/** Gives the variant of each ALT of a record, or `undefined` where it names no sequence. It sets the extent of `row`. */
export function variantReader(
  header: VcfHeader,
): (record: VcfRecord, row?: { extent?: Region | undefined }) => (Variant | undefined)[] {
  const codes = chromosomeCodesOf(header);
  const skipsMitochondrion = hasHg19Mitochondrion(header);
  return (record, row) => {
    record.requireColumns();
    const { contig, ref } = record;
    const { chromosome, position } = siteOfCells(codes?.get(contig) ?? contig, record.position, 'vcf');
    if (skipsMitochondrion && chromosome === 'MT') throw new Skip(ON_HG19_MITOCHONDRION);
    if (row) row.extent = { chromosome, start: position, end: position + ref.length - 1 };
    return record.alts.map((alt) => {
      try {
        return makeVariant(chromosome, position, ref, alt);
      } catch (error) {
        if (error instanceof UserError && error.code === 'unsupported_variant') return undefined;
        throw error;
      }
    });
  };
}
