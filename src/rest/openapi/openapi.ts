import { type CohortName, secondNames, withPublicNames } from '../../fields/cohort-name.ts';
import type { Column, ColumnContext } from '../../fields/columns/column.ts';
import { allColumns, FILTER_COLUMNS } from '../../fields/columns/columns.ts';
import { SUMMARY_KEYS } from '../../fields/summary.ts';
import { COMPARISONS, TEXT_TESTS } from '../../filter/filter.ts';
import { TEXT_OPERATORS } from '../../filter/parser.ts';
import { FORMAT_NAMES, mediaTypeOf, TABLE_FORMATS } from '../../formats/output/output-formats.ts';
import { PARAMETERS } from '../parameters.ts';
import type { Route } from '../routes/route.ts';
import { ref, responseSchemas } from './response-schemas.ts';

type Json = Record<string, unknown>;

const TEXT = { type: 'string' };
const TEXTS = { type: 'array', items: TEXT };
const NOTICE_HEADER = {
  'X-Vargate-Notice': {
    description:
      'What to know of this answer: sources that are not loaded where it looks, an unfinished import, or a doubtful filter.',
    schema: TEXT,
  },
};
const PATH_EXAMPLES: Record<string, string> = {
  variant_vcf: '17-43045712-T-C',
  rsid: 'rs7412',
  geneName: 'BRCA1',
  panelName: 'breast',
  region: '17-43044295-43125364',
};

/** Their operations would otherwise be named as those of one gene and of one panel. */
const LISTINGS = ['/v1/genes', '/v1/panels'];

/** No operation lists it, since clients are generated from the single filters. /reference shows it in their place. */
const FILTER_GRAMMAR = {
  name: 'filters',
  in: 'query',
  schema: TEXT,
  description: [
    'Tests on any field that /v1/fields lists, joined by `&` as in the address. Those of different fields must all hold.',
    '',
    '| Test | Passes |',
    '|---|---|',
    `| \`cadd_phred[gte]=20\` | A number that compares so. The comparisons are ${Object.keys(COMPARISONS).join(', ')}. |`,
    `| \`impact=HIGH,MODERATE\` | ${TEXT_TESTS.in} |`,
    ...Object.entries(TEXT_OPERATORS).map(([operator, test]) => `| \`clndn[${operator}]=…\` | ${TEXT_TESTS[test]} |`),
    '| `af_total[missing]=true` | No value. Beside another test of the field, it means "or no value". |',
    '| `summary=plof,damaging` | Counted under any of these keys of the summary. |',
  ].join('\n'),
};

function filterParameters(columns: readonly Pick<Column, 'name' | 'type'>[]): Record<string, Json> {
  const entries = columns.flatMap(({ name, type }): [string, Json][] => {
    if (type !== 'text')
      return [[name, { name, in: 'query', style: 'deepObject', explode: true, schema: ref('NumberTests') }]];
    return [
      [name, { name, in: 'query', description: TEXT_TESTS.in, schema: TEXTS }],
      ...Object.entries(TEXT_OPERATORS).map(([operator, test]): [string, Json] => [
        `${name}.${operator}`,
        { name: `${name}[${operator}]`, in: 'query', description: TEXT_TESTS[test], schema: TEXTS },
      ]),
      [`${name}.missing`, { name: `${name}[missing]`, in: 'query', schema: { type: 'boolean' } }],
    ];
  });
  const summary = {
    name: 'summary',
    in: 'query',
    description: 'Counted under one of these keys.',
    schema: { type: 'array', items: { enum: SUMMARY_KEYS } },
  };
  return { summary, ...Object.fromEntries(entries) };
}

function contentOf({ response, parameters, formats = FORMAT_NAMES }: Route): Json {
  const downloads = parameters?.includes('format') ? formats.filter((name) => name !== 'json').map(mediaTypeOf) : [];
  const files = response ? downloads : [...TABLE_FORMATS.map(mediaTypeOf), 'application/gzip'];
  return {
    ...(response && { 'application/json': { schema: ref(response) } }),
    ...Object.fromEntries(files.map((type) => [type, {}])),
  };
}

function operationOf(route: Route, filters: readonly string[]): Json {
  const { path, summary, method, parameters = [], takesFilters, formats, isVolatile } = route;
  const isUpload = route.form !== undefined;
  const name = /\{(\w+)\}/.exec(path)?.[1];
  return {
    operationId: [
      isUpload ? 'submit' : method ? 'post' : LISTINGS.includes(path) ? 'list' : 'get',
      ...path
        .split('/')
        .slice(2)
        .filter((part) => !part.startsWith('{')),
    ]
      .join('_')
      .replace('.', '_'),
    tags: [isUpload ? 'batches' : name || path.startsWith('/v1/genome') ? path.split('/')[2] : 'service'],
    summary,
    parameters: [
      ...(name ? [{ name, in: 'path', required: true, schema: TEXT, example: PATH_EXAMPLES[name] }] : []),
      ...parameters.map((each) => ({
        name: each,
        in: 'query',
        ...PARAMETERS[each],
        ...(each === 'format' && formats && { schema: { enum: formats } }),
      })),
      ...(takesFilters ? filters.map((each) => ({ $ref: `#/components/parameters/${each}` })) : []),
    ],
    ...(method && {
      requestBody: {
        required: true,
        content: isUpload
          ? { 'multipart/form-data': { schema: route.form } }
          : { 'application/json': { schema: route.body } },
      },
    }),
    responses: {
      [isUpload ? 202 : 200]: {
        description: summary,
        headers: NOTICE_HEADER,
        content: contentOf(route),
      },
      ...(!isVolatile && { 304: { description: 'The data has not changed since the ETag given in If-None-Match.' } }),
      default: {
        description: 'An error.',
        headers: NOTICE_HEADER,
        content: { 'application/problem+json': { schema: ref('Problem') } },
      },
    },
  };
}

export function openApiDocument(routes: readonly Route[], cohort: CohortName, context: ColumnContext): Json {
  const parameters = filterParameters([
    ...secondNames(cohort).map(({ name, field }) => ({ name, type: field.type })),
    ...withPublicNames([...FILTER_COLUMNS, ...allColumns(context)], cohort),
  ]);
  const comparisons = Object.fromEntries(Object.keys(COMPARISONS).map((name) => [name, { type: 'number' }]));
  const NumberTests = {
    type: 'object',
    properties: { ...comparisons, missing: { type: 'boolean' } },
    additionalProperties: false,
    examples: [{}],
  };
  return {
    openapi: '3.1.0',
    info: {
      title: 'vargate',
      version: '1',
      description: 'Annotated human genetic variants.',
      license: { name: 'MIT', identifier: 'MIT' },
    },
    // Relative to this document, so that it holds behind a proxy's path prefix.
    servers: [{ url: '..' }],
    security: [{}, { apiKey: [] }],
    paths: Object.fromEntries(
      routes.map((route) => [
        route.path,
        { [route.method ? 'post' : 'get']: operationOf(route, Object.keys(parameters)) },
      ]),
    ),
    components: {
      schemas: { ...responseSchemas(cohort), NumberTests },
      parameters: { ...parameters, 'filter-grammar': FILTER_GRAMMAR },
      securitySchemes: { apiKey: { type: 'http', scheme: 'bearer' } },
    },
  };
}
