import type { FieldType } from './catalogue.ts';
import { FIELDS, type Value, type Values } from './fields.ts';
import { formatVariant, type Variant } from './variant.ts';

export interface Annotated {
  readonly variant: Variant;
  readonly values: Values;
}

/** Anything that can be read off a record by name. */
export interface Column {
  readonly name: string;
  readonly type: FieldType;
  /** The slot that it is read from. */
  readonly slot: number;
  /** `undefined` when missing: a default is never filled in. */
  readonly read: (record: Annotated) => Value | undefined;
}

const IDENTITY_READERS: Record<string, Column['read']> = {
  variant_vcf: ({ variant }) => formatVariant(variant),
  chromosome: ({ variant }) => variant.chromosome,
  position: ({ variant }) => String(variant.position),
};

export const FIELD_COLUMNS: readonly Column[] = FIELDS.map(({ name, type, slot }) => ({
  name,
  type,
  slot,
  read: IDENTITY_READERS[name] ?? (({ values }) => values[slot]),
}));
