import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { BatchService } from '../batch/service.ts';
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

export interface App {
  readonly listener: RequestListener;
  /** Stops the work that goes on between requests. */
  stop(): Promise<void>;
}

const LINGER_MS = 5_000;

/** A client that is still sending reads a refusal only if we go on listening, but not for ever. */
function discardRest(request: IncomingMessage): void {
  if (request.complete) return;
  const { socket } = request;
  request.unpipe().resume();
  setTimeout(() => request.complete || socket.destroy(), LINGER_MS).unref();
}

/** `ownUrl` is the base of links when VARGATE_PUBLIC_URL is not set. */
export function createApp({ store, settings, log }: Dependencies, ownUrl: string): App {
  const mail = {
    smtpUrl: settings.SMTP_URL,
    from: settings.VARGATE_MAIL_FROM,
    outbox: join(settings.VARGATE_DATA_DIR, 'outbox'),
  };
  const batches = new BatchService(store, settings.VARGATE_PUBLIC_URL ?? ownUrl, mail, log);
  const services = { store, batches };
  const graphql = createGraphqlEndpoint(services, log);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = request.url ?? '/';
    const mark = url.indexOf('?');
    const path = mark < 0 ? url : url.slice(0, mark);
    if (path === '/') return void response.writeHead(302, { location: `.${GRAPHQL_PATH}` }).end();
    if ((await store.meta()).synthetic) response.setHeader('x-vargate-data', 'synthetic');
    if (path === GRAPHQL_PATH) return graphql(request, response);
    await answerRest(services, request, response, path, mark < 0 ? '' : url.slice(mark + 1));
  }

  function fail(response: ServerResponse, error: unknown): void {
    if ((error as NodeJS.ErrnoException).code === 'ERR_STREAM_PREMATURE_CLOSE') return;
    const problem = publicError(error, log);
    // Once the body has begun, only a broken connection can tell the client that it is not whole.
    if (response.headersSent) response.destroy();
    else sendProblem(response, problem);
  }

  return {
    listener: (request, response) => {
      if (request.method === 'POST') response.once('finish', () => discardRest(request));
      answer(request, response).catch((error: unknown) => fail(response, error));
    },
    stop: () => batches.stop(),
  };
}
