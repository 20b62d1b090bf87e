import type { RequestListener } from 'node:http';
import { createYoga } from 'graphql-yoga';
import type { Logger } from 'pino';
import type { Store } from '../store/store.ts';
import type { GraphqlContext } from './builder.ts';
import { Context } from './context.ts';
import { maskError } from './errors.ts';
import { graphiqlOptions, renderOffline } from './graphiql.ts';
import { schema } from './schema/index.ts';

export const GRAPHQL_PATH = '/graphql';

export function createGraphqlEndpoint(store: Store, log: Logger): RequestListener {
  return createYoga({
    schema,
    graphqlEndpoint: GRAPHQL_PATH,
    context: (): GraphqlContext => ({ vargate: new Context(store) }),
    graphiql: () => graphiqlOptions(store),
    renderGraphiQL: renderOffline,
    maskedErrors: { maskError: (error) => maskError(error, log) },
    // Yoga would let any web page read the answers, and would buffer uploads in memory.
    cors: false,
    multipart: false,
    landingPage: false,
    logging: false,
  });
}
