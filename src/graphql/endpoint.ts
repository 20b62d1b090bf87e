import type { IncomingMessage, ServerResponse } from 'node:http';
import { createYoga } from 'graphql-yoga';
import type { Logger } from 'pino';
import type { GraphqlContext } from './builder.ts';
import type { Context, Services } from './context.ts';
import { maskError } from './errors.ts';
import { graphiqlOptions, renderOffline } from './graphiql.ts';
import { schema } from './schema/index.ts';
import { type NodeContext, useStreamedUploads } from './uploads.ts';

export const GRAPHQL_PATH = '/graphql';

export type GraphqlEndpoint = (request: IncomingMessage, response: ServerResponse, context: Context) => Promise<void>;

export function createGraphqlEndpoint(services: Services, log: Logger): GraphqlEndpoint {
  const yoga = createYoga<NodeContext & GraphqlContext>({
    schema: schema as never,
    graphqlEndpoint: GRAPHQL_PATH,
    graphiql: (request) => graphiqlOptions(services.store, request),
    renderGraphiQL: renderOffline,
    maskedErrors: { maskError: (error) => maskError(error, log) },
    // Yoga would let any web page read the answers, and would buffer uploads in memory.
    cors: false,
    multipart: false,
    landingPage: false,
    logging: false,
    plugins: [useStreamedUploads()],
  });
  return async (request, response, vargate) => void (await yoga(request, response, { vargate }));
}
