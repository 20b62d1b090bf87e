import { quote, UserError } from '../variant/errors.ts';
import { KINDS } from '../variant/variant.ts';
import { BATCH_ROUTES } from './batch-routes.ts';
import {
  DatasetDocument,
  FieldDictionaryDocument,
  GeneSummaryDocument,
  GeneVariantsDocument,
  RegionSummaryDocument,
  RegionVariantsDocument,
  VariantByIdDocument,
  VariantsByRsidDocument,
} from './generated/operations.ts';
import { fullRecord, listRecord } from './records.ts';
import { persistedRoute, type Route, type RouteRequest } from './route.ts';

function lookupVariables({ id, parameters }: RouteRequest): { id: string; defaults: boolean } {
  return { id, defaults: parameters.boolean('defaults') ?? true };
}

/** A region always exists, so only a gene can be missing. */
function known<Set>(set: Set | null | undefined, { id }: RouteRequest): Set {
  if (!set) throw new UserError('gene_not_found', `no gene named ${quote(id)} is loaded`);
  return set;
}

const SETS = [
  { noun: 'gene', path: '/v1/genes/{geneName}', list: GeneVariantsDocument, summary: GeneSummaryDocument },
  { noun: 'region', path: '/v1/regions/{region}', list: RegionVariantsDocument, summary: RegionSummaryDocument },
];

const PLURAL = { SNV: 'SNVs', INDEL: 'indels' };

const listRoutes = SETS.flatMap(({ noun, path, list }) =>
  [undefined, ...KINDS].map((kind) =>
    persistedRoute({
      path: kind ? `${path}/${kind.toLowerCase()}` : path,
      summary: `A page of a ${noun}'s ${kind ? PLURAL[kind] : 'variants'}`,
      parameters: ['page', 'limit'],
      document: list as typeof GeneVariantsDocument,
      variables: ({ id, parameters }) => ({
        id,
        kind,
        page: parameters.integer('page'),
        limit: parameters.integer('limit'),
      }),
      body: ({ set }, request) => {
        const { variants } = known(set, request);
        return { ...variants, data: variants.data.map(listRecord) };
      },
    }),
  ),
);

const summaryRoutes = SETS.flatMap(({ noun, path, summary }) =>
  KINDS.map((kind) =>
    persistedRoute({
      path: `${path}/${kind.toLowerCase()}/summary`,
      summary: `Summary counts of a ${noun}'s ${PLURAL[kind]}`,
      parameters: [],
      document: summary as typeof GeneSummaryDocument,
      variables: ({ id }) => ({ id, kind }),
      body: ({ set }, request) => known(set, request).summary,
    }),
  ),
);

export const ROUTES: readonly Route[] = [
  persistedRoute({
    path: '/v1/variants/{variant_vcf}',
    summary: 'The full record of one variant',
    parameters: ['defaults'],
    document: VariantByIdDocument,
    variables: lookupVariables,
    body: ({ variant }, { id }) => {
      if (!variant) throw new UserError('variant_not_found', `the variant ${quote(id)} is not loaded`);
      return fullRecord(variant);
    },
  }),
  persistedRoute({
    path: '/v1/rsids/{rsid}',
    summary: 'The full records of every variant with an rsID',
    parameters: ['defaults'],
    document: VariantsByRsidDocument,
    variables: lookupVariables,
    body: ({ rsid }, { id }) => {
      if (rsid.length === 0) throw new UserError('rsid_not_found', `no loaded variant has the rsID ${quote(id)}`);
      return rsid.map(fullRecord);
    },
  }),
  ...listRoutes,
  ...summaryRoutes,
  ...BATCH_ROUTES,
  persistedRoute({
    path: '/v1/dataset',
    summary: 'What is loaded',
    parameters: [],
    document: DatasetDocument,
    variables: () => ({}),
    body: ({ dataset }) => dataset,
  }),
  persistedRoute({
    path: '/v1/fields',
    summary: 'The field dictionary',
    parameters: [],
    document: FieldDictionaryDocument,
    variables: () => ({}),
    body: ({ fields }) => fields,
  }),
];
