import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { labelOf } from '../format.ts';
import { type Field, groupsOf, useSite } from '../site.ts';
import type { Choice, Test } from './choice.ts';
import { labelOfCount } from './summary-charts.tsx';

const STARS: Field = {
  name: 'clinvar_stars',
  group: 'Clinical',
  type: 'integer',
  description: "ClinVar's 0 to 4 stars.",
  range: null,
};

const SIGNS: Record<string, string> = { gte: '≥', lte: '≤', gt: '>', lt: '<', eq: '=' };

const useColumnGroups = (): [string, Field[]][] =>
  groupsOf([...useSite().fields.filter(({ name }) => name !== 'variant_vcf'), STARS]);

export function FilterForm({ choice }: { choice: Choice }): VNode {
  const groups = useColumnGroups();
  const [field, setField] = useState('cadd_phred');
  const isText = useSite().fields.find(({ name }) => name === field)?.type === 'text';

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    choice.change({
      [`${field}[${form.get('operator')}]`]: String(form.get('value')).trim(),
      [`${field}[missing]`]: form.has('missing') ? 'true' : undefined,
    });
  }

  return (
    <form class="row" onSubmit={submit}>
      <select aria-label="Field" class="field" value={field} onChange={(event) => setField(event.currentTarget.value)}>
        {groups.map(([group, fields]) => (
          <optgroup key={group} label={group}>
            {fields.map(({ name }) => (
              <option key={name} value={name}>
                {labelOf(name)}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      <select aria-label="Comparison" name="operator">
        {(isText ? ['eq'] : Object.keys(SIGNS)).map((key) => (
          <option key={key} value={key}>
            {SIGNS[key]}
          </option>
        ))}
      </select>
      {isText ? (
        <input aria-label="Value" name="value" type="text" required />
      ) : (
        <input aria-label="Value" name="value" type="number" step="any" required />
      )}
      <label>
        <input type="checkbox" name="missing" /> or not measured
      </label>
      <button type="submit">Add filter</button>
    </form>
  );
}

function describe(tests: readonly Test[]): string {
  const comparisons = tests.filter(({ operator }) => operator !== 'missing');
  const missing = tests.find(({ operator }) => operator === 'missing');
  return [
    comparisons.map(({ operator, value }) => `${SIGNS[operator] ?? operator} ${value}`).join(' and '),
    missing && (missing.value === 'true' ? 'not measured' : 'measured'),
  ]
    .filter(Boolean)
    .join(missing?.value === 'true' ? ' or ' : ' and ');
}

export function ActiveFilters({ choice }: { choice: Choice }): VNode {
  const chip = (label: string, remove: () => void): VNode => (
    <button key={label} type="button" class="chip" aria-label={`Remove filter ${label}`} onClick={remove}>
      {label} ×
    </button>
  );
  return (
    <>
      {(['clnsig', 'summary'] as const).flatMap((name) =>
        choice.list(name).map((key) => chip(labelOfCount(key), () => choice.toggle(name, key))),
      )}
      {[...new Set(choice.tests.map(({ field }) => field))].map((field) => {
        const tests = choice.tests.filter((test) => test.field === field);
        const removal = Object.fromEntries(tests.map(({ name }) => [name, undefined]));
        return chip(`${labelOf(field)} ${describe(tests)}`, () => choice.change(removal));
      })}
    </>
  );
}

export function ColumnChooser({ choice }: { choice: Choice }): VNode {
  const { columns } = choice;
  const toggle = (name: string): void =>
    choice.change({
      fields: (columns.includes(name) ? columns.filter((each) => each !== name) : [...columns, name]).join(','),
    });
  return (
    <details class="chooser">
      <summary>Columns</summary>
      <div>
        {useColumnGroups().map(([group, fields]) => (
          <fieldset key={group}>
            <legend>{group}</legend>
            {fields.map(({ name, description }) => (
              <label key={name} title={description}>
                <input type="checkbox" checked={columns.includes(name)} onChange={() => toggle(name)} /> {labelOf(name)}
              </label>
            ))}
          </fieldset>
        ))}
      </div>
    </details>
  );
}
