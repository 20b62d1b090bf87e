import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname } from 'node:path';

/** The build puts them here, beside the compiled source. */
const ASSETS = new URL('../../assets/', import.meta.url);

const PAGES = new Map([
  ['/', 'index.html'],
  ['/reference', 'reference.html'],
]);

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

const loaded = new Map<string, { bytes: Buffer; tag: string }>();

/** The name of the built file that a path asks for. */
export function staticFileOf(path: string): string | undefined {
  return PAGES.get(path) ?? /^\/assets\/([\w-]+\.(?:js|css|svg))$/.exec(path)?.[1];
}

/** False when there is no such file. */
export async function sendStaticFile(
  name: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  if (!loaded.has(name)) {
    const bytes = await readFile(new URL(name, ASSETS)).catch(() => undefined);
    if (bytes) loaded.set(name, { bytes, tag: `"${createHash('sha1').update(bytes).digest('hex')}"` });
  }
  const file = loaded.get(name);
  if (!file) return false;
  response.setHeader('etag', `W/${file.tag}`).setHeader('cache-control', 'no-cache');
  if (request.headers['if-none-match']?.includes(file.tag)) response.writeHead(304).end();
  else response.setHeader('content-type', TYPES[extname(name)] ?? '').end(file.bytes);
  return true;
}
