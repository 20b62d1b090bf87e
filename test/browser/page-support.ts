import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import axe from 'axe-core';
import { csvParse } from 'd3-dsv';
import { expect, onTestFinished } from 'vitest';
import { runCommand, serveCommand } from '../support/command.ts';
import { freshDatabase } from '../support/scratch.ts';
import { expectTexts, openBrowser } from './support.ts';

export const MARKUP = '<img src=x onerror=alert(1)>';

const variant = (position, clnsig, cadd, conditions = '') =>
  `17-${position}-A-G,BRCA1,exonic,${clnsig},${cadd},${conditions},0.002`;

/** Four pathogenic variants, then thirty benign ones from 43,060,000 on, 1,000 apart. */
const TABLE = [
  'variant_vcf,genecode_comprehensive_info,genecode_comprehensive_category,clnsig,cadd_phred,clndn,af_afr',
  variant(43_045_000, 'Pathogenic', 22),
  variant(43_046_000, 'Pathogenic', 41, MARKUP),
  variant(43_047_000, 'Pathogenic', ''),
  variant(43_048_000, 'Pathogenic', 35),
  ...Array.from({ length: 30 }, (_, index) => variant(43_060_000 + index * 1_000, 'Benign', index)),
].join('\n');

/** The built server, which has the page's files, on that table. */
export async function serveTable(settings = {}) {
  const env = { MONGODB_URI: freshDatabase() };
  expect(await runCommand(['import', '-', '--source', 'lab'], env, { stdin: `${TABLE}\n` })).toMatchObject({
    status: 0,
  });
  return serveCommand([], { ...env, ...settings });
}

/** A reverse proxy that offers the server only under `prefix`. */
export async function proxyUnder(prefix, serverUrl) {
  const proxy = createServer((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith(`${prefix}/`)) return void outgoing.writeHead(404).end();
    const forwarded = request(serverUrl + url.slice(prefix.length), { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}`;
}

export async function openPage() {
  const { url } = await serveTable();
  return { url, ...(await openBrowser(url)) };
}

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run()');
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
}

export const expectIds = (page) => expectTexts(page.locator('tbody a'));

export async function downloadRows(page, label) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText(label).click()]);
  expect(download.suggestedFilename()).toMatch(/\.csv$/);
  return csvParse(await readFile(await download.path(), 'utf8'));
}
