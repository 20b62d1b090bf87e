import type { IncomingMessage, ServerResponse } from 'node:http';
import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import type { CohortName } from '../../fields/cohort-name.ts';
import type { FormatName } from '../../formats/output/output-formats.ts';
import type { Context } from '../../graphql/context.ts';
import { runPersisted } from '../../graphql/persisted.ts';
import type { ResponseName } from '../openapi/response-schemas.ts';
import type { ParameterName, Parameters } from '../parameters.ts';
import { sendJson, setNotices } from '../responses.ts';

export interface RouteRequest {
  /** The decoded path parameter. No route has more than one. */
  readonly id: string;
  readonly parameters: Parameters;
  readonly cohortName: CohortName;
  readonly context: Context;
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
}

export type Handler = (request: RouteRequest) => Promise<void>;

export interface Route {
  /** GET, which answers HEAD too, unless given. */
  readonly method?: 'POST';
  /** With its parameter in braces. */
  readonly path: string;
  readonly summary: string;
  readonly parameters?: readonly ParameterName[];
  readonly takesFilters?: true;
  /** What its parameter `format` takes, if not every format. */
  readonly formats?: readonly FormatName[];
  /** Its answer changes without the dataset's revision, so it gets no ETag. */
  readonly isVolatile?: true;
  /** The JSON Schema of what it takes in JSON. */
  readonly body?: object;
  /** The JSON Schema of what it takes as a multipart form. */
  readonly form?: object;
  /** What it answers in JSON. */
  readonly response?: ResponseName;
  readonly handle: Handler;
}

/** All that a route does: request to variables, one persisted query, result to body. */
export function adapter<Data, Variables>(
  document: TypedDocumentNode<Data, Variables>,
  variables: (request: RouteRequest) => NoInfer<Variables>,
  body: (data: Data, request: RouteRequest) => unknown,
  /** About how many values the answer has, where that can be many. */
  values?: (request: RouteRequest) => number,
): Handler {
  return async (request) => {
    const data = await runPersisted(document, variables(request), request.context, values?.(request));
    setNotices(request.response, request.context.notices);
    sendJson(request.response, 200, await body(data, request));
  };
}
