import { type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { UserError } from '../errors.ts';
import { ERROR_STATUS } from '../graphql/http-status.ts';
import { BUDGETS, overBudget } from '../graphql/limits/budgets.ts';

/** A Buffer holds JSON already. */
export function sendJson(response: ServerResponse, status: number, body: unknown, type = 'application/json'): void {
  const json = Buffer.isBuffer(body) ? body : JSON.stringify(body);
  if (json.length > BUDGETS.characters.limit) throw overBudget('characters');
  const length = Buffer.byteLength(json);
  response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'content-length': length });
  // ASCII is copied as it is, where UTF-8 would be encoded a character at a time.
  response.end(json, length === json.length ? 'latin1' : 'utf8');
}

/** Clients and proxies refuse long headers, and a notice may spell out a long allele. */
const shortened = (notice: string): string => notice.replace(/[ACGTN]{200,}/g, (bases) => `${bases.slice(0, 20)}...`);

/** A header holds only ASCII, so other characters are escaped as in JSON. */
export function setNotices(response: ServerResponse, notices: readonly string[]): void {
  if (notices.length === 0) return;
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  response.setHeader('x-vargate-notice', shortened(notices.join(' ')).replace(/[^ -~]/g, escaped));
}

/** RFC 9457, with the `message` member that FAVOR's clients read. */
export function sendProblem(response: ServerResponse, { code, message, details }: UserError, more?: object): void {
  const status = ERROR_STATUS[code];
  const problem = {
    type: 'about:blank',
    title: STATUS_CODES[status],
    status,
    code,
    detail: message,
    message,
    ...details,
    ...more,
  };
  response.removeHeader('etag');
  sendJson(response, status, problem, 'application/problem+json');
}

export function acceptsGzip({ headers }: IncomingMessage): boolean {
  return /(?:^|,)\s*gzip\s*(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))(?:[,;]|$)/i.test(headers['accept-encoding'] ?? '');
}
