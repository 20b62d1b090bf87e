import { expect, it } from 'vitest';
import { serveCommand } from '../support/command.ts';
import { freshDatabase } from '../support/scratch.ts';
import { NO_PROBLEMS, openBrowser } from './support.ts';

it('shows the REST reference offline, and runs a request from it', async () => {
  const server = await serveCommand([], { MONGODB_URI: freshDatabase() });
  const { page, problems } = await openBrowser(server.url);
  await page.goto(`${server.url}/reference`);
  await page.getByText('What is loaded', { exact: true }).click();
  await page.getByRole('button', { name: 'Try it out' }).click();
  await page.getByRole('button', { name: 'Execute' }).click();
  await page.locator('.live-responses-table').getByText('"GRCh38"').waitFor();
  expect(problems).toEqual(NO_PROBLEMS);
}, 120_000);
