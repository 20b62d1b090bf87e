import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Logger } from 'pino';

const SLOW_MS = 1_000;
const PROCESS_TAG = randomBytes(6).toString('hex');
let requestCount = 0;

/** What is known of a request for the log. Its path and query are left out: they hold result links and variants. */
export interface Visit {
  readonly id: string;
  readonly client: string;
  /** The route's template. */
  route: string;
  /** The error's, if it was refused. */
  code: string | undefined;
}

/** A proxy's own id is kept, so that its log and ours can be joined. */
export function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers['x-request-id'];
  return typeof given === 'string' && /^[\w.-]{1,64}$/.test(given) ? given : `${PROCESS_TAG}-${++requestCount}`;
}

export function logRequest(log: Logger, visit: Visit, method: string | undefined, status: number, ms: number): void {
  // That a variant is unknown is an everyday answer.
  const isNotable = (status >= 400 && status !== 404) || ms >= SLOW_MS || visit.route === '/v1/variants';
  const level = isNotable ? 'info' : 'debug';
  if (!log.isLevelEnabled(level)) return;
  const { id, client, route, code } = visit;
  log[level]({ request_id: id, client, method, route, status, code, ms: Math.round(ms) }, 'request');
}
