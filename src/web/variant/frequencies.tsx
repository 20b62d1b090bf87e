import { barX, ruleX, text } from '@observablehq/plot';
import type { VNode } from 'preact';
import { formatValue, type Values } from '../format.ts';
import { Chart } from '../parts/chart.tsx';

const PANELS = {
  gnomAD: {
    af_total: 'All',
    af_afr: 'African',
    af_amr: 'Admixed American',
    af_ami: 'Amish',
    af_asj: 'Ashkenazi Jewish',
    af_eas: 'East Asian',
    af_fin: 'Finnish',
    af_nfe: 'Non-Finnish European',
    af_sas: 'South Asian',
    af_oth: 'Remaining',
  },
  '1000 Genomes': {
    tg_all: 'All',
    tg_afr: 'African',
    tg_amr: 'Admixed American',
    tg_eas: 'East Asian',
    tg_eur: 'European',
    tg_sas: 'South Asian',
  },
};

function Panel({ title, names, values }: { title: string; names: Record<string, string>; values: Values }): VNode {
  const rows = Object.entries(names).map(([field, population]) => ({
    population,
    frequency: Number(values[field] ?? 0),
    shown: formatValue(field, values[field]),
  }));
  if (Object.keys(names).every((field) => values[field] == null)) {
    return (
      <p class="muted unmeasured">
        {title}: <span class="missing">not measured</span>
      </p>
    );
  }
  const position = { x: 'frequency', y: 'population' };
  return (
    <>
      <h3>{title}</h3>
      <Chart
        label={`${title} frequencies. ${rows.map(({ population, shown }) => `${population}: ${shown}`).join(', ')}`}
        data={[values]}
        options={() => ({
          height: rows.length * 23,
          margin: 0,
          marginLeft: 145,
          marginRight: 90,
          x: { axis: null, domain: [0, Math.max(...rows.map(({ frequency }) => frequency)) || 1] },
          y: { domain: Object.values(names), label: null, tickSize: 0, padding: 0.3 },
          marks: [
            barX(rows, { ...position, fill: ({ population }) => (population === 'All' ? '#17324d' : '#4d8fac') }),
            ruleX([0], { stroke: '#aab2bd' }),
            text(rows, { ...position, text: 'shown', textAnchor: 'start', dx: 6 }),
          ],
        })}
      />
    </>
  );
}

export function Frequencies({ values }: { values: Values }): VNode {
  return (
    <section class="card">
      <h2>Population frequencies</h2>
      {Object.entries(PANELS).map(([title, names]) => (
        <Panel key={title} title={title} names={names} values={values} />
      ))}
    </section>
  );
}
