import { UserError } from '../../errors.ts';
import { withPublicNames } from '../../fields/cohort-name.ts';
import { TABLE_FORMATS } from '../../formats/output/output-formats.ts';
import { sendChanges } from '../export.ts';
import { ChangesDocument, DatasetDocument, FieldDictionaryDocument, SearchDocument } from '../generated/operations.ts';
import { openApiDocument } from '../openapi/openapi.ts';
import { sendJson } from '../responses.ts';
import { BATCH_ROUTES } from './batch-routes.ts';
import { LOOKUP_ROUTES } from './lookup-routes.ts';
import { POST_LOOKUP } from './post-lookup.ts';
import { adapter, type Route, type RouteRequest } from './route.ts';
import { SET_ROUTES } from './set-routes.ts';

function searchVariables({ parameters }: RouteRequest): { q: string; limit: number | undefined } {
  const q = parameters.text('q');
  if (q === undefined) throw new UserError('invalid_parameter', 'q is required');
  return { q, limit: parameters.integer('limit') };
}

const pageOfChanges = adapter(
  ChangesDocument,
  ({ parameters }) => ({
    since: parameters.text('since'),
    page: parameters.integer('page'),
    limit: parameters.integer('limit'),
  }),
  ({ changes }) => changes,
);

export const ROUTES: readonly Route[] = [
  ...LOOKUP_ROUTES,
  POST_LOOKUP,
  ...SET_ROUTES,
  ...BATCH_ROUTES,
  {
    path: '/v1/search',
    summary: 'Suggestions for a search text',
    parameters: ['q', 'limit'],
    response: 'SearchHits',
    handle: adapter(SearchDocument, searchVariables, ({ search }) => search),
  },
  {
    path: '/v1/changes',
    summary: 'The reclassifications that updates have made, newest first',
    parameters: ['since', 'page', 'limit', 'format'],
    formats: TABLE_FORMATS,
    response: 'Changes',
    handle: (request) => (request.parameters.has('format') ? sendChanges : pageOfChanges)(request),
  },
  {
    path: '/v1/dataset',
    summary: 'What is loaded',
    response: 'Dataset',
    handle: adapter(
      DatasetDocument,
      () => ({}),
      ({ dataset }) => dataset,
    ),
  },
  {
    path: '/v1/fields',
    summary: 'The field dictionary',
    response: 'Fields',
    handle: adapter(
      FieldDictionaryDocument,
      () => ({}),
      ({ fields }, { cohortName }) => withPublicNames(fields, cohortName),
    ),
  },
  {
    path: '/v1/openapi.json',
    summary: 'This API in OpenAPI 3.1',
    response: 'OpenApi',
    handle: async ({ response, cohortName, context }) =>
      sendJson(response, 200, openApiDocument(ROUTES, cohortName, context.meta)),
  },
];
