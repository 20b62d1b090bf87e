import type { IncomingMessage, ServerResponse } from 'node:http';
import { createYoga, type Plugin } from 'graphql-yoga';
import type { Logger } from 'pino';
import type { GraphqlContext } from './builder.ts';
import type { Context, Services } from './context.ts';
import { maskError } from './errors.ts';
import { graphiqlOptions, renderOffline } from './graphiql.ts';
import { HotQueries, runIfHot } from './hot-queries.ts';
import { useOperationLimits } from './operation-limits.ts';
import { readBody, replayed } from './request-body.ts';
import { schema } from './schema/index.ts';
import { isMultipart, type NodeContext, useStreamedUploads } from './uploads.ts';

export const GRAPHQL_PATH = '/graphql';

export type GraphqlEndpoint = (request: IncomingMessage, response: ServerResponse, context: Context) => Promise<void>;

export function createGraphqlEndpoint(services: Services, log: Logger): GraphqlEndpoint {
  const hotQueries = new HotQueries();
  const countUses: Plugin = { onExecute: ({ args }) => hotQueries.noteUse(args.document) };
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
    plugins: [useStreamedUploads(), useOperationLimits(), countUses],
  });

  return async (request, response, vargate) => {
    if (request.method !== 'POST' || isMultipart(request.headers['content-type']))
      return void (await yoga(request, response, { vargate }));
    const body = await readBody(request);
    const result = await runIfHot(hotQueries, request, body, vargate);
    if (!result) return void (await yoga(replayed(request, body), response, { vargate }));
    const text = JSON.stringify(
      result.errors ? { errors: result.errors.map((error) => maskError(error, log)), data: result.data } : result,
    );
    response
      .writeHead(200, { 'content-type': 'application/json; charset=utf-8', 'content-length': Buffer.byteLength(text) })
      .end(text);
  };
}
