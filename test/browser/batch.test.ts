import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { MongoClient } from 'mongodb';
import { expect, it, onTestFinished } from 'vitest';
import { collectionsOf } from '../../src/store/collections.ts';
import { annotated, ended } from '../support/batch.ts';
import { clientOf } from '../support/client.ts';
import { cleanEnvironment } from '../support/command.ts';
import { scratchFile } from '../support/scratch.ts';
import { copiedCommand, downloadRows, expectAccessible, MARKUP, openPage, visit } from './page-support.ts';
import { expectTexts, NO_PROBLEMS } from './support.ts';

it('annotates an upload or pasted ids, and says what was not found', async () => {
  const { page, problems } = await openPage();
  await page.goto('/#/batch');
  const buffer = Buffer.from(`17-43046000-A-G\n17-5-A-G\n${MARKUP}\n`);
  await page.getByLabel('Drop a file').setInputFiles({ name: 'ids.txt', mimeType: 'text/plain', buffer });
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Annotate' }).click();
  await expectTexts(page.locator('tbody code')).toEqual(['17-5-A-G', MARKUP]);
  await expectAccessible(page);
  const rows = await downloadRows(page, 'Download the result');
  expect(rows.map((row) => [row.status, row.cadd_phred])).toEqual([
    ['found', '41'],
    ['not_found', ''],
    ['invalid', ''],
  ]);

  await page.getByRole('link', { name: 'Start another' }).click();
  await page.getByLabel('Or paste ids').fill('17-43045000-A-G\n17-6-A-G');
  await page.getByLabel('Result format').selectOption('TSV');
  await page.getByRole('button', { name: 'Annotate' }).click();
  await expectTexts(page.locator('tbody code')).toEqual(['17-6-A-G']);

  await page.getByRole('link', { name: 'Start another' }).click();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['17-7-A-G'], 'dropped.txt'));
    return transfer;
  });
  await page.getByText('Drop a file').dispatchEvent('drop', { dataTransfer });
  await page.getByRole('button', { name: 'Annotate' }).click();
  await expectTexts(page.locator('tbody code')).toEqual(['17-7-A-G']);
  expect(problems).toEqual(NO_PROBLEMS);
}, 120_000);

it('copies a command that submits what the form holds', async () => {
  const { page, url, problems } = await openPage();
  const client = clientOf(url);
  const file = scratchFile(`Ann's "list"; 1.txt`, '17-43045999-A-G\n');
  async function resultOfCommand() {
    const options = { cwd: dirname(file), env: { ...cleanEnvironment(), no_proxy: '127.0.0.1' } };
    const { stdout } = await promisify(execFile)('sh', ['-c', await copiedCommand(page)], options);
    const { id } = await ended(client, JSON.parse(stdout).id);
    const lines = (await client.get(`/v1/batches/${id}/result`)).trimEnd().split('\n');
    return lines.slice(1).map((line) => line.split('\t').slice(1, 3));
  }

  await page.goto('/#/batch');
  await page.getByLabel('Or paste ids').fill("17-43045000-A-G\nit's $HOME");
  await page.getByLabel('Result format').selectOption('TSV');
  expect(await resultOfCommand()).toEqual([
    ['17-43045000-A-G', 'found'],
    ["it's $HOME", 'invalid'],
  ]);

  await page.getByRole('button', { name: 'Clear' }).click();
  await page.getByText('Copied:').waitFor({ state: 'detached' });
  await page.getByLabel('Drop a file').setInputFiles(file);
  await page.getByLabel('Result format').selectOption('TSV');
  await page.getByLabel('Positions start at').selectOption('0-base');
  expect(await resultOfCommand()).toEqual([['17-43045999-A-G', 'found']]);
  expect(problems).toEqual(NO_PROBLEMS);
}, 120_000);

it('explains a refused file, and a batch that expired, failed or never was', async () => {
  const { page, url, env, problems } = await openPage();
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto('/#/batch');
  await page.getByLabel('Or paste ids').fill('nothing like a variant');
  await page.getByRole('button', { name: 'Annotate' }).click();
  await expectTexts(page.getByRole('alert')).toEqual([expect.stringContaining('variant')]);

  const { id } = await annotated(clientOf(url), '17-43045000-A-G\n17-5-A-G\n');
  await visit(page, `batch/${id}`);
  await expectTexts(page.locator('tbody code')).toEqual(['17-5-A-G']);
  await expectAccessible(page);

  const mongo = await MongoClient.connect(env.MONGODB_URI);
  onTestFinished(() => mongo.close());
  for (const [$set, text] of [
    [{ expiresAt: new Date(0) }, 'This result has expired.'],
    [{ status: 'failed', error: 'it was interrupted' }, 'That did not work: it was interrupted'],
  ]) {
    await collectionsOf(mongo.db()).batches.updateOne({ _id: id }, { $set });
    await page.reload();
    await expectTexts(page.locator('.notice')).toEqual([text]);
    await expectTexts(page.locator('main a')).toEqual(['Start another', 'Open in GraphiQL']);
  }

  await visit(page, 'batch/unknown');
  await expectTexts(page.locator('h1')).toEqual(['Batch not found']);
  expect(problems).toEqual(NO_PROBLEMS);
}, 120_000);
