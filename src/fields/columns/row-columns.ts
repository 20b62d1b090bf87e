import { coordinateOf, siteAt } from '../../variant/coordinates.ts';
import { KINDS, kindOf, type Variant } from '../../variant/variant.ts';
import { GENE_VIEWS_SLOT } from '../catalogue.ts';
import { FIELD, textAt, type Values } from '../fields.ts';
import { decodeViews, storedViews, valuesInView } from '../gene-views.ts';
import type { Flags } from '../summary.ts';
import { leadingTerm } from '../summary.ts';
import { type Column, listedBy } from './column.ts';
import type { ColumnBatch } from './column-batch.ts';

function alleleColumn(name: string, description: string, read: Column['read']): Column {
  return { key: name, name, type: 'text', group: FIELD.variant_vcf.group, description, reads: [], read };
}

export const REF_COLUMN = alleleColumn('ref', 'Reference allele.', ({ variant }) => variant.ref);
export const ALT_COLUMN = alleleColumn('alt', 'Alternate allele.', ({ variant }) => variant.alt);
export const KIND_COLUMN = alleleColumn('kind', 'SNV or INDEL.', ({ variant }) => kindOf(variant));

// Scans need these columns to place and count a row. No user can ask for them, since no field has a blank in its name.

function internal(key: string, type: Column['type'], reads: Column['reads'], read: Column['read']): Column {
  return { key, name: key, type, group: '', description: '', reads, read };
}

export const COORDINATE = internal('row coordinate', 'integer', [], ({ variant }) => coordinateOf(variant));

/** The keys of the genes that a variant belongs to, a line each. */
export const GENE_KEYS = internal('row genes', 'text', ['genes'], ({ genes = [] }) =>
  genes.length > 1 ? genes.join('\n') : genes[0],
);

/** The generations of the imports that list a variant, parted by blanks. */
export const LISTED_BY = internal('row listed by', 'text', ['contributions'], (record) => {
  const generations = listedBy(record);
  return generations.length === 1 ? String(generations[0]) : generations.join(' ') || undefined;
});

export const GENE_VIEWS = internal('row views', 'text', [GENE_VIEWS_SLOT], ({ values }) => values[GENE_VIEWS_SLOT]);

const CATEGORY = FIELD.genecode_comprehensive_category;
const isIntergenic = (values: Values): boolean => leadingTerm(textAt(values, CATEGORY) ?? '') === 'intergenic';

/** Those of GENE_KEYS that a source names only as the neighbours of an intergenic variant. It is a sixtieth of the size of GENE_VIEWS. */
export const NEIGHBOUR_KEYS = internal(
  'row neighbours',
  'text',
  [CATEGORY.slot, GENE_VIEWS_SLOT, 'genes'],
  (record) => {
    const { values } = record;
    const stored = storedViews(values);
    if (stored === undefined) return isIntergenic(values) ? GENE_KEYS.read(record) : undefined;
    if (!isIntergenic(values) && !stored.includes('intergenic')) return undefined;
    const views = decodeViews(stored).filter(({ pairs }) => isIntergenic(pairs ? valuesInView(values, pairs) : values));
    return views.map(({ gene }) => gene.toUpperCase()).join('\n') || undefined;
  },
);

const countedTexts = new Map<number, string>();

/** A variant's kind and summary flags. They take few values in a batch, so they are a text, and counted by its code. */
export const COUNTED = internal('row counted', 'text', ['flags'], ({ variant, flags = 0 }) => {
  const value = flags * KINDS.length + KINDS.indexOf(kindOf(variant));
  if (countedTexts.size > 100_000) countedTexts.clear();
  return countedTexts.get(value) ?? countedTexts.set(value, String(value)).get(value);
});

export const countedText = (kind: number, flags: Flags): string => String(flags * KINDS.length + kind);

/** `kind` is an index into KINDS. */
export function countedIn(text: string): { kind: number; flags: Flags } {
  const value = Number(text);
  return { kind: value % KINDS.length, flags: Math.floor(value / KINDS.length) };
}

/** What `variantsIn` reads. */
export const VARIANT_COLUMNS: readonly Column[] = [COORDINATE, REF_COLUMN, ALT_COLUMN];

/** Gives the variant of any row. */
export function variantsIn(batch: ColumnBatch): (row: number) => Variant {
  const coordinates = batch.numbers(COORDINATE);
  const refs = batch.texts(REF_COLUMN);
  const alts = batch.texts(ALT_COLUMN);
  return (row) => {
    const { chromosome, position } = siteAt(coordinates[row] as number);
    return {
      chromosome,
      position,
      ref: refs.textOf(refs.codes[row] as number),
      alt: alts.textOf(alts.codes[row] as number),
    };
  };
}
