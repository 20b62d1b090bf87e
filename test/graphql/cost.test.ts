import {
  buildSchema,
  getIntrospectionQuery,
  getNullableType,
  isIntrospectionType,
  isListType,
  isObjectType,
  parse,
} from 'graphql';
import { expect, it } from 'vitest';
import { requireAffordable } from '../../src/graphql/limits/cost.ts';
import { schema } from '../../src/graphql/schema/index.ts';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join(' ');
const aliased = (count, field) => times(count, (index) => `a${index}: ${field}`);
const gene = (fields) => `{ gene(name: "BRCA1") { ${fields} } }`;
const page = (limit, fields = 'rsid') => `variants(limit: ${limit}) { data { ${fields} } }`;
const threeDeeper = (fields) => page(1, `genes { ${fields} }`);
const ids = Array(1_000).fill('1-1-A-T');
const doubling = (spreads) =>
  `${times(40, (n) => `fragment F${n} on __Type { ${spreads(`...F${n + 1}`)} }`)} fragment F40 on __Type { name }`;

it.each([
  ['exactly 10,000 rows', gene(aliased(10, page(1_000)))],
  ['one field written many times', gene(times(20, () => page(1_000)))],
  ['counts without rows', gene(aliased(500, 'variants { count }'))],
  ['skipped fields', gene(aliased(11, 'variants(limit: 1000) @skip(if: true) { data { rsid } }'))],
  ['a limit that its resolver refuses', gene(page(50_000))],
  ['depth 12', gene(threeDeeper(threeDeeper(threeDeeper('loci { start }'))))],
  ['the widest histogram', gene('histogram(bins: 1000) { summary { total } } '.repeat(2))],
  ['introspection', getIntrospectionQuery({ descriptions: true, inputValueDeprecation: true, specifiedByUrl: true })],
  ['fragments that merge', `{ __type(name: "Gene") { ...F0 } } ${doubling((next) => `${next} ${next}`)}`],
  ['has_more beside its rows', gene(aliased(10, 'variants(limit: 1000) { has_more data { rsid } }'))],
  ['an absent filter', `query ($f: VariantFilter) ${gene(aliased(101, 'summary(filter: $f) { total }'))}`],
])('allows %s', (_name, query) => {
  expect(() => requireAffordable(schema, parse(query), undefined, undefined)).not.toThrow();
});

it.each([
  ['aliases', gene(aliased(11, page(1_000))), '10,000 variant rows'],
  ['the default limit', gene(aliased(101, 'variants { data { rsid } }')), '10,000 variant rows'],
  ['aliases of data', gene(`variants(limit: 1000) { ${aliased(11, 'data { rsid }')} }`), '10,000 variant rows'],
  ['has_more alone', gene(aliased(11, 'variants(limit: 1000) { has_more }')), '10,000 variant rows'],
  ['nesting', gene(page(100, `genes { ${page(100)} }`)), '10,000 variant rows'],
  ['a variable', `query ($n: Int = 1) ${gene(aliased(11, page('$n')))}`, '10,000 variant rows', { n: 1_000 }],
  ["a variable's default", `query ($n: Int = 1000) ${gene(aliased(11, page('$n')))}`, '10,000 variant rows'],
  ['ids', `query ($ids: [String!]!) { ${aliased(11, 'variants(ids: $ids) { rsid }')} }`, '10,000 variant', { ids }],
  ['fragments', `{ ${aliased(11, 'gene(name: "A") { ...F }')} } fragment F on Gene { ${page(1_000)} }`, '10,000'],
  ['depth 13', gene(threeDeeper(threeDeeper(threeDeeper('loci { summary { total } }')))), '12 levels'],
  ['filters', gene(aliased(101, 'summary(filter: {}) { total }')), '100 scans'],
  ['sorts', gene(aliased(101, 'variants(sort: { field: "rsid" }) { count }')), '100 scans'],
  ['histograms', gene(aliased(101, 'histogram { start }')), '100 scans'],
  [
    'lookups',
    `{ ${aliased(5_001, 'rsid(id: "rs1") { rsid }')} ${times(5_000, (n) => `v${n}: variant(id: "") { rsid }`)} }`,
    '10,000',
  ],
  ['an interface', gene(`... on VariantSet { ${aliased(11, page(1_000))} }`), '10,000 variant rows'],
  [
    'a small twin on another type',
    gene(`... on VariantSet { ... on Region { ${aliased(11, page(1))} } } ${aliased(11, page(1_000))}`),
    '10,000 variant rows',
  ],
  [
    'picked values',
    `query ($f: [String!]!) ${gene(page(1_000, 'values(fields: $f)'))}`,
    '2,000,000 values',
    { f: Array(2_001).fill('rsid') },
  ],
  ['searches', `{ ${aliased(101, 'search(q: "B") { id }')} }`, '100 scans'],
  ['summaries', gene(aliased(2_501, 'summary { total }')), '2,500 lists and summaries'],
  ['wide rows', gene(page(1_000, aliased(2_001, 'rsid'))), '2,000,000 values'],
  [
    'a fragment bomb',
    `{ __type(name: "Gene") { ...F0 } } ${doubling((next) => aliased(2, `ofType { ${next} }`))}`,
    'limit of',
  ],
])('refuses too much through %s', (_name, query, limit, variables = undefined) => {
  expect(() => requireAffordable(schema, parse(query), undefined, variables)).toThrow(
    expect.objectContaining({ code: 'too_costly', message: expect.stringContaining(limit) }),
  );
});

it('judges the operation that is named', () => {
  const document = parse(`query Small ${gene(page(1))} query Large ${gene(aliased(11, page(1_000)))}`);
  expect(() => requireAffordable(schema, document, 'Small', null)).not.toThrow();
  expect(() => requireAffordable(schema, document, 'Large', null)).toThrow('10,000');
});

it('judges an operation anew for the variables of each use', () => {
  const document = parse(`query ($limit: Int!) ${gene(aliased(11, page('$limit')))}`);
  expect(() => requireAffordable(schema, document, undefined, { limit: 1 })).not.toThrow();
  expect(() => requireAffordable(schema, document, undefined, { limit: 1_000 })).toThrow('10,000');
});

it('multiplies what is selected by the declared length of each list', () => {
  const query = gene(page(7, 'rsid genes { name }'));
  // gene, variants and data; rsid and genes in 7 rows; the names of 2 genes a row.
  expect(requireAffordable(schema, parse(query), undefined, undefined)).toBe(3 + 7 * 2 + 7 * 2);
});

function listsWithoutCost(checked) {
  const declaredItems = ({ extensions: { cost } }) => (typeof cost === 'function' ? cost({}, 1) : cost)?.items;
  return Object.values(checked.getTypeMap())
    .filter((type) => isObjectType(type) && !isIntrospectionType(type))
    .flatMap((type) =>
      Object.values(type.getFields())
        .filter((field) => isListType(getNullableType(field.type)) && !(declaredItems(field) >= 1))
        .map((field) => `${type.name}.${field.name}`),
    );
}

it('has every list field declare its length in extensions.cost', () => {
  expect(listsWithoutCost(buildSchema('type Query { one: Int, many: [Int]! }'))).toEqual(['Query.many']);
  expect(listsWithoutCost(schema)).toEqual([]);
});
