import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { findOnPath, isExecutable } from '../../src/mongod/programs.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
export const PATIENCE = { timeout: 30_000 };
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

function findChromium() {
  const { CHROMIUM_PATH } = process.env;
  if (CHROMIUM_PATH) {
    if (isExecutable(CHROMIUM_PATH)) return CHROMIUM_PATH;
    throw new Error(`CHROMIUM_PATH is not a program: ${CHROMIUM_PATH}`);
  }
  const found = NAMES.map((name) => findOnPath(name, process.env)).find(Boolean);
  if (found) return found;
  throw new Error(`No browser: none of ${NAMES.join(', ')} is on PATH. Install Chromium, or set CHROMIUM_PATH.`);
}

/**
 * Records the console errors and uncaught exceptions of a context's pages, and their requests to anywhere but the
 * server. Such HTTP requests are also refused, so that a page behaves as it does offline.
 */
async function watch(context, serverUrl) {
  const problems = { consoleErrors: [], foreignRequests: [] };
  const isForeign = (url) => /^(?:http|ws)s?:$/.test(url.protocol) && url.host !== new URL(serverUrl).host;
  const note = (request) => isForeign(new URL(request.url())) && problems.foreignRequests.push(request.url());

  context.on('console', (message) => message.type() === 'error' && problems.consoleErrors.push(message.text()));
  context.on('weberror', (thrown) => problems.consoleErrors.push(String(thrown.error())));
  context.on('request', note);
  context.on('page', (page) => page.on('websocket', note));
  await context.route(isForeign, (route) => route.abort());
  return problems;
}

export const NO_PROBLEMS = { consoleErrors: [], foreignRequests: [] };

/** A watched page in a browser of its own, which closes when the test ends. `page.goto` takes the server's paths. */
export async function openBrowser(serverUrl) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ baseURL: serverUrl, viewport: { width: 1400, height: 1000 } });
  const problems = await watch(context, serverUrl);
  return { page: await context.newPage(), problems };
}

export const expectTexts = (locator) => expect.poll(() => locator.allInnerTexts(), PATIENCE);

/** One of GraphiQL's editors, which draws only the lines in view, and draws its blanks as no-break spaces. */
export function expectPane(page, name) {
  const text = async () => (await page.getByRole('region', { name }).innerText()).replaceAll(/\s+/g, ' ');
  return expect.poll(text, PATIENCE);
}
