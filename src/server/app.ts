import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { createGraphqlEndpoint, GRAPHQL_PATH } from '../graphql/endpoint.ts';
import { publicError } from '../graphql/errors.ts';
import { answerRest } from '../rest/endpoint.ts';
import { sendProblem } from '../rest/responses.ts';
import type { Store } from '../store/store.ts';
import type { Settings } from './settings.ts';

export interface Dependencies {
  readonly store: Store;
  readonly settings: Settings;
  readonly log: Logger;
}

export function createApp({ store, log }: Dependencies): RequestListener {
  const graphql = createGraphqlEndpoint(store, log);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = request.url ?? '/';
    const mark = url.indexOf('?');
    const path = mark < 0 ? url : url.slice(0, mark);
    if (path === '/') return void response.writeHead(302, { location: `.${GRAPHQL_PATH}` }).end();
    if ((await store.meta()).synthetic) response.setHeader('x-vargate-data', 'synthetic');
    if (path === GRAPHQL_PATH) return graphql(request, response);
    await answerRest(store, request, response, path, mark < 0 ? '' : url.slice(mark + 1));
  }

  return (request, response) => {
    answer(request, response).catch((error: unknown) => sendProblem(response, publicError(error, log)));
  };
}
