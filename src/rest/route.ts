import type { IncomingMessage, ServerResponse } from 'node:http';
import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import type { DocumentNode } from 'graphql';
import type { Context } from '../graphql/context.ts';
import { runPersisted } from '../graphql/persisted.ts';
import type { Parameters } from './parameters.ts';
import { sendJson } from './responses.ts';

export interface RouteRequest {
  /** The decoded path parameter. No route has more than one. */
  readonly id: string;
  readonly parameters: Parameters;
  readonly context: Context;
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
}

export interface Route {
  /** A GET route answers HEAD too. */
  readonly method: 'GET' | 'POST';
  /** With its parameter in braces. */
  readonly path: string;
  readonly summary: string;
  readonly parameters: readonly string[];
  /** The persisted query behind a GET route. Only downloads have none. */
  readonly document?: DocumentNode;
  readonly handle: (request: RouteRequest) => Promise<void>;
}

interface PersistedRoute<Data, Variables> extends Omit<Route, 'method' | 'document' | 'handle'> {
  readonly document: TypedDocumentNode<Data, Variables>;
  readonly variables: (request: RouteRequest) => NoInfer<Variables>;
  readonly body: (data: Data, request: RouteRequest) => unknown;
}

/** A route is only an adapter: request to variables, one persisted query, result to body. */
export function persistedRoute<Data, Variables>({ variables, body, ...route }: PersistedRoute<Data, Variables>): Route {
  return {
    ...route,
    method: 'GET',
    handle: async (request) => {
      const data = await runPersisted(route.document, variables(request), request.context);
      sendJson(request.response, 200, body(data, request));
    },
  };
}
