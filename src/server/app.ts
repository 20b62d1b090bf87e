import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { constants } from 'node:zlib';
import compression from 'compression';
import type { Logger } from 'pino';
import { BatchService } from '../batch/service.ts';
import { Context } from '../graphql/context.ts';
import { createGraphqlEndpoint, GRAPHQL_PATH } from '../graphql/endpoint.ts';
import { isAbort, publicError } from '../graphql/errors.ts';
import { answerRest, matchRoute } from '../rest/endpoint.ts';
import { sendProblem } from '../rest/responses.ts';
import type { Store } from '../store/store.ts';
import { quote, UserError } from '../variant/errors.ts';
import type { Settings } from './settings.ts';
import { sendStaticFile, staticFileOf } from './static-files.ts';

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

// The lowest levels already shrink JSON to a fifth, at a fraction of the default's cost.
const compress = compression({
  level: 1,
  brotli: { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } },
  filter: (_request, response) => /^text\/|json|svg/.test(String(response.getHeader('content-type'))),
}) as unknown as (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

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
  const batches = new BatchService(
    store,
    { publicUrl: settings.VARGATE_PUBLIC_URL ?? ownUrl, cohortName: settings.VARGATE_COHORT_NAME, mail },
    log,
  );
  const services = { store, batches };
  const graphql = createGraphqlEndpoint(services, log);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = request.url ?? '/';
    const mark = url.indexOf('?');
    const path = mark < 0 ? url : url.slice(0, mark);
    if (path === '/') return void response.writeHead(302, { location: `.${GRAPHQL_PATH}` }).end();
    if (request.headers['accept-encoding']) compress(request, response, () => undefined);
    else response.setHeader('vary', 'Accept-Encoding');
    const file = request.method === 'GET' || request.method === 'HEAD' ? staticFileOf(path) : undefined;
    if (file && (await sendStaticFile(file, request, response))) return;
    const context = new Context(services, await store.meta(), response);
    if (context.meta.synthetic) response.setHeader('x-vargate-data', 'synthetic');
    if (path === GRAPHQL_PATH) return graphql(request, response, context);
    const match = matchRoute(path);
    if (!match) throw new UserError('route_not_found', `there is no route ${quote(path)}`);
    await answerRest(
      match,
      mark < 0 ? '' : url.slice(mark + 1),
      context,
      settings.VARGATE_COHORT_NAME,
      request,
      response,
    );
  }

  function fail(response: ServerResponse, error: unknown): void {
    // A client that has left is the cause of such errors, and cannot be told of them.
    if (isAbort(error)) return void response.destroy();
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
