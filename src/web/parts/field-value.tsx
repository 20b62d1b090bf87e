import type { VNode } from 'preact';
import { classOf } from '../clinical-classes.ts';
import { formatValue, isMissing, missingText, type Value } from '../format.ts';

const MOST_STARS = 4;

interface Props {
  field: string;
  value: Value;
  /** The variant's category, which tells what a missing coding effect means. */
  location?: Value;
  unrounded?: boolean;
}

export function FieldValue({ field, value, location, unrounded }: Props): VNode {
  if (isMissing(value)) return <span class="missing">{missingText(field, location)}</span>;
  if (field === 'clinvar_stars') {
    return (
      <span class="stars" role="img" aria-label={`${value} of ${MOST_STARS} stars`}>
        {'★'.repeat(Number(value)).padEnd(MOST_STARS, '☆')}
      </span>
    );
  }
  return (
    <span title={String(value)}>
      {field === 'clnsig' && <span class="swatch" style={{ background: classOf(String(value)).colour }} />}
      {formatValue(field, unrounded ? String(value) : value)}
    </span>
  );
}
