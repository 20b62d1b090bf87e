import {
  type Block,
  CATALOGUE,
  type FieldOptions,
  type FieldType,
  GENE_VIEWS_SLOT,
  RECORD_SLOTS,
} from './catalogue.ts';

export type FieldName = (typeof CATALOGUE)[keyof typeof CATALOGUE][number][1];

export interface Field extends FieldOptions {
  readonly slot: number;
  readonly name: FieldName;
  readonly type: FieldType;
  readonly group: string;
  readonly description: string;
}

export type Value = string | number;

/** A variant's annotations, indexed by slot. `undefined` is missing; neither `''` nor a default is ever held. */
export type Values = (Value | undefined)[];

/** Every field has every key, since reading objects of many shapes is several times as slow. */
const NO_OPTIONS: Record<keyof FieldOptions, undefined> = {
  list: undefined,
  range: undefined,
  default: undefined,
  block: undefined,
  separators: undefined,
  vocabulary: undefined,
};

export const FIELDS: readonly Field[] = Object.entries(CATALOGUE).flatMap(([group, declarations]) =>
  declarations.map(([slot, name, type, description, options]) => ({
    slot,
    name,
    type,
    group,
    description,
    ...NO_OPTIONS,
    ...options,
  })),
);

/** The keys of a /v1 record, and the columns of a default result. */
export const RECORD_FIELDS: readonly Field[] = FIELDS.filter(({ slot }) => slot < RECORD_SLOTS);

export const LIST_FIELDS: readonly Field[] = FIELDS.filter((field) => field.list);

export const FIELD = Object.fromEntries(FIELDS.map((field) => [field.name, field])) as Record<FieldName, Field>;

/** These spell the variant itself, so they follow from its id and have no value of their own. */
export const IDENTITY_FIELDS: readonly Field[] = [FIELD.variant_vcf, FIELD.chromosome, FIELD.position];

export const ANNOTATION_FIELDS: readonly Field[] = FIELDS.filter((field) => !IDENTITY_FIELDS.includes(field));

export const SLOT_COUNT = Math.max(GENE_VIEWS_SLOT, ...FIELDS.map((field) => field.slot)) + 1;

const byName = new Map<string, Field>(FIELDS.map((field) => [field.name, field]));

export function findField(name: string): Field | undefined {
  return byName.get(name);
}

export function isInRecord(name: string): boolean {
  return (findField(name)?.slot ?? RECORD_SLOTS) < RECORD_SLOTS;
}

export function slotsOfBlock(block: Block | undefined): number[] {
  return ANNOTATION_FIELDS.filter((field) => field.block === block).map((field) => field.slot);
}

const NO_VALUES: Values = Array.from({ length: SLOT_COUNT }, () => undefined);

export function emptyValues(): Values {
  return NO_VALUES.slice();
}

export function hasAnyOf(values: Values, slots: readonly number[]): boolean {
  for (let at = 0; at < slots.length; at++) if (values[slots[at] as number] !== undefined) return true;
  return false;
}

/** Copies every value that `source` has. */
export function overlay(target: Values, source: Values): void {
  for (let slot = 0; slot < source.length; slot++) if (source[slot] !== undefined) target[slot] = source[slot];
}

export function valuesOf(named: Partial<Record<FieldName, Value | undefined>>): Values {
  const values = emptyValues();
  for (const [name, value] of Object.entries(named)) {
    if (value !== '') values[FIELD[name as FieldName].slot] = value;
  }
  return values;
}

export function textAt(values: Values, field: Field): string | undefined {
  const value = values[field.slot];
  return typeof value === 'string' ? value : undefined;
}

export function numberAt(values: Values, field: Field): number | undefined {
  const value = values[field.slot];
  return typeof value === 'number' ? value : undefined;
}
