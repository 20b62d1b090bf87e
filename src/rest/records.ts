import { plainDecimal } from '../variant/decimal.ts';
import { FIELD, type Field, LIST_FIELDS } from '../variant/fields.ts';
import type { FullRecordFragment, ListRecordFragment } from './generated/operations.ts';

// Both functions rework the query's result in place, since nothing else holds it.
type RestRecord = Record<string, string | number | null>;

export function fullRecord(variant: FullRecordFragment): RestRecord {
  const record: RestRecord = variant;
  record.position = String(variant.position);
  return record;
}

/** In list records only the aPC scores are JSON numbers. */
export function isTextInLists(field: Field): boolean {
  return !field.name.startsWith('apc_');
}

const NUMBERS_AS_TEXT = LIST_FIELDS.filter(
  (field) => field === FIELD.position || (field.type !== 'text' && isTextInLists(field)),
).map(({ name }) => name);

const SNV_ID = /\d-\w-\w$/;

export function listRecord(variant: ListRecordFragment): RestRecord {
  const record: RestRecord = variant;
  for (const name of NUMBERS_AS_TEXT) {
    const value = record[name];
    record[name] = typeof value === 'number' ? plainDecimal(value) : '';
  }
  if (!SNV_ID.test(variant.variant_vcf)) record.metasvm_pred = '';
  return record;
}
