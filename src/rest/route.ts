import type { TypedDocumentNode } from '@graphql-typed-document-node/core';
import type { DocumentNode } from 'graphql';
import type { Context } from '../graphql/context.ts';
import { runPersisted } from '../graphql/persisted.ts';
import type { Parameters } from './parameters.ts';

export interface RouteRequest {
  /** The decoded path parameter. No route has more than one. */
  readonly id: string;
  readonly parameters: Parameters;
  readonly context: Context;
}

export interface Route {
  /** With its parameter in braces. */
  readonly path: string;
  readonly summary: string;
  readonly parameters: readonly string[];
  readonly document: DocumentNode;
  readonly answer: (request: RouteRequest) => Promise<unknown>;
}

interface PersistedRoute<Data, Variables> extends Omit<Route, 'document' | 'answer'> {
  readonly document: TypedDocumentNode<Data, Variables>;
  readonly variables: (request: RouteRequest) => NoInfer<Variables>;
  readonly body: (data: Data, request: RouteRequest) => unknown;
}

/** A route is only an adapter: request to variables, one persisted query, result to body. */
export function persistedRoute<Data, Variables>({ variables, body, ...route }: PersistedRoute<Data, Variables>): Route {
  return {
    ...route,
    answer: async (request) => body(await runPersisted(route.document, variables(request), request.context), request),
  };
}
