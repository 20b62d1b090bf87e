import type { ServerResponse } from 'node:http';

export const PAGE_POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-ancestors 'none'";

/** GraphiQL is one file, with its scripts, fonts and workers inside. */
export const GRAPHIQL_POLICY = `${PAGE_POLICY}; script-src 'self' 'unsafe-inline' blob:; worker-src blob:; font-src data:`;

export function setPageHeaders(response: ServerResponse, policy: string): void {
  response.setHeader('content-security-policy', policy).setHeader('referrer-policy', 'same-origin');
}
