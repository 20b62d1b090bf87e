import { findColumn } from './table.ts';

/** Which columns of a table name its variants. −1 is a column that it lacks. */
export interface VariantColumns {
  readonly id: number;
  readonly chromosome: number;
  readonly position: number;
  readonly ref: number;
  readonly alt: number;
}

/** Column keys, the preferred one first. */
const KEYS: Record<keyof VariantColumns, readonly string[]> = {
  id: ['variantvcf', 'gnomadid', 'variantid', 'variant', 'varid'],
  chromosome: ['chromosome', 'chrom', 'chr', 'contig', 'chrname'],
  position: ['position', 'pos', 'bp', 'basepairlocation', 'start'],
  ref: ['refvcf', 'ref', 'reference', 'refallele', 'referenceallele'],
  alt: ['altvcf', 'alt', 'alternate', 'altallele', 'alternateallele', 'alternative', 'alternativeallele'],
};

export function variantColumnsOf(names: readonly string[]): VariantColumns {
  return {
    id: findColumn(names, KEYS.id),
    chromosome: findColumn(names, KEYS.chromosome),
    position: findColumn(names, KEYS.position),
    ref: findColumn(names, KEYS.ref),
    alt: findColumn(names, KEYS.alt),
  };
}

export function hasCoordinates({ chromosome, position, ref, alt }: VariantColumns): boolean {
  return Math.min(chromosome, position, ref, alt) >= 0;
}
