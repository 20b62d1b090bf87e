import type { RequestListener } from 'node:http';
import { createYoga } from 'graphql-yoga';
import type { Logger } from 'pino';
import type { GraphqlContext } from './builder.ts';
import { Context, type Services } from './context.ts';
import { maskError } from './errors.ts';
import { graphiqlOptions, renderOffline } from './graphiql.ts';
import { schema } from './schema/index.ts';
import { type NodeContext, useStreamedUploads } from './uploads.ts';

export const GRAPHQL_PATH = '/graphql';

export function createGraphqlEndpoint(services: Services, log: Logger): RequestListener {
  return createYoga<NodeContext>({
    schema,
    graphqlEndpoint: GRAPHQL_PATH,
    context: (): GraphqlContext => ({ vargate: new Context(services) }),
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
}
