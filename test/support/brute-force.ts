import fc from 'fast-check';

// An independent model of the service: plain objects, plain loops, and none of the product's code.
const CHROMOSOME_ORDER = [...Array.from({ length: 22 }, (_, index) => String(index + 1)), 'X', 'Y', 'MT'];
const SIGNIFICANCES = { Pathogenic: 'pathogenic', 'Benign/Likely_benign': 'likelybenign', not_provided: 'unknown' };
const CATEGORIES = { exonic: 'exonic', 'exonic;splicing': 'exonic', UTR5: 'utr', ncRNA_exonic: 'ncrna' };

const parsed = new WeakMap();

export function parts(row) {
  if (!parsed.has(row)) {
    const [chromosome, position, ref, alt] = row.variant_vcf.split('-');
    parsed.set(row, {
      chromosome,
      position: Number(position),
      ref,
      alt,
      kind: ref.length + alt.length === 2 ? 'snv' : 'indel',
    });
  }
  return parsed.get(row);
}

export function inListOrder(rows) {
  const keyed = rows.map((row) => {
    const { chromosome, position, ref, alt } = parts(row);
    return { row, key: [CHROMOSOME_ORDER.indexOf(chromosome), position, ref, alt] };
  });
  const compare = (a, b) =>
    a.key.map((part, index) => (part > b.key[index]) - (part < b.key[index])).find(Boolean) ?? 0;
  return keyed.sort(compare).map(({ row }) => row);
}

/** Dense clusters that force bins to split, on and across bin borders, with sparse stretches between. */
export const CLUSTERS = [
  { chromosome: '2', centre: 4096 * 5, width: 300 },
  { chromosome: '2', centre: 2 ** 24, width: 9000 },
  { chromosome: '2', centre: 30_000_000, width: 29_000_000 },
  { chromosome: '10', centre: 2 ** 18, width: 1000 },
  { chromosome: 'X', centre: 700, width: 699 },
];
export const GENES = ['ALPHA', 'BETA', 'C9orf1'];

export function randomRows(count, seed) {
  const sometimes = (...values) => fc.constantFrom(undefined, ...values);
  const row = fc.record({
    cluster: fc.constantFrom(...CLUSTERS),
    offset: fc.integer({ min: -1e6, max: 1e6 }),
    alleles: fc.constantFrom('A-C', 'A-G', 'A-T', 'A-AC', 'AC-A', 'ACC-A', 'AC-GT'),
    genecode_comprehensive_info: sometimes('ALPHA', 'ALPHA', 'ALPHA,BETA', 'BETA;C9orf1(dist=5)'),
    genecode_comprehensive_category: sometimes(...Object.keys(CATEGORIES)),
    clnsig: sometimes(...Object.keys(SIGNIFICANCES)),
    cohort_af: sometimes(0, 0.00005, 0.0001, 0.005, 0.01, 0.3),
    cadd_phred: sometimes(0, 9.99, 10, 25.5, 35),
    gerp_s: sometimes(-3.5, 0, 4.25),
  });
  const rows = fc.sample(fc.noBias(row), { numRuns: count, seed }).map(({ cluster, offset, alleles, ...values }) => {
    const position = cluster.centre + Math.round((offset / 1e6) * cluster.width);
    return { variant_vcf: `${cluster.chromosome}-${position}-${alleles}`, ...values };
  });
  return [...new Map(rows.map((each) => [each.variant_vcf, each])).values()];
}

export const scopes = fc.oneof(
  { weight: 1, arbitrary: fc.constantFrom(...GENES).map((gene) => ({ gene })) },
  {
    weight: 4,
    arbitrary: fc
      .tuple(
        fc.constantFrom(...CLUSTERS),
        fc.noBias(fc.integer({ min: -120, max: 120 })),
        fc.noBias(fc.integer({ min: -120, max: 120 })),
      )
      .map(([{ chromosome, centre, width }, ...percents]) => {
        const [start, end] = percents
          .map((percent) => Math.max(1, centre + Math.round((width * percent) / 100)))
          .sort((a, b) => a - b);
        return { chromosome, start, end };
      }),
  },
);

export function pathOf(scope) {
  return scope.gene ? `/v1/genes/${scope.gene}` : `/v1/regions/${scope.chromosome}-${scope.start}-${scope.end}`;
}

export function rowsIn(rows, scope, kind) {
  return rows.filter((row) => {
    const variant = parts(row);
    if (kind && variant.kind !== kind) return false;
    if (scope.gene) return (row.genecode_comprehensive_info ?? '').includes(scope.gene);
    return variant.chromosome === scope.chromosome && variant.position >= scope.start && variant.position <= scope.end;
  });
}

export function summaryKeysOf(row) {
  const af = row.cohort_af ?? Number.NaN;
  return [
    'total',
    af > 0.01 && 'common',
    af >= 0.0001 && af < 0.01 && 'lowfreq',
    af < 0.0001 && 'rare',
    CATEGORIES[row.genecode_comprehensive_category],
    SIGNIFICANCES[row.clnsig],
    row.cadd_phred >= 10 && 'caddphred',
  ].filter(Boolean);
}

/** Only the keys that count something. */
export function summarise(rows) {
  const counts = {};
  for (const key of rows.flatMap(summaryKeysOf)) counts[key] = (counts[key] ?? 0) + 1;
  return counts;
}

export function nonZero(summary) {
  return Object.fromEntries(Object.entries(summary).filter(([, count]) => count !== 0));
}
