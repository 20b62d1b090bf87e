import type { VNode } from 'preact';
import { colourOf } from '../clinical-classes.ts';
import { formatValue, isMissing, NOT_MEASURED, type Value } from '../format.ts';

const MOST_STARS = 4;

export function FieldValue({ field, value }: { field: string; value: Value }): VNode {
  if (isMissing(value)) return <span class="missing">{NOT_MEASURED}</span>;
  if (field === 'clinvar_stars') {
    return (
      <span class="stars" role="img" aria-label={`${value} of ${MOST_STARS} stars`}>
        {'★'.repeat(Number(value)).padEnd(MOST_STARS, '☆')}
      </span>
    );
  }
  return (
    <span title={String(value)}>
      {field === 'clnsig' && <span class="swatch" style={{ background: colourOf(String(value)) }} />}
      {formatValue(field, value)}
    </span>
  );
}
