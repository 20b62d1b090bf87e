import { expect, it } from 'vitest';
import { serveCommand } from '../support/command.ts';
import { freshDatabase } from '../support/scratch.ts';
import { sharedService } from '../support/service.ts';
import { openBrowser } from './support.ts';

const service = sharedService(() => undefined, { VARGATE_API_KEYS: 'lab-key' });

it('serves pages and their files without a key', async () => {
  const server = await serveCommand([], { MONGODB_URI: freshDatabase(), VARGATE_API_KEYS: 'lab-key' });
  for (const path of ['/', '/reference', '/assets/reference.js']) await server.get(path);
});

it('takes a key in the Headers pane of GraphiQL', async () => {
  const { page } = await openBrowser(service.url);
  await page.goto('/graphql');
  await page.getByText('Authorization').click();
  await page.keyboard.press('End');
  for (const _character of '" }') await page.keyboard.press('ArrowLeft');
  await page.keyboard.insertText('lab-key');
  const runAndRead = async () => {
    await page.getByRole('button', { name: 'Execute query' }).click();
    return page.getByRole('region', { name: 'Result Window' }).innerText();
  };
  await expect.poll(runAndRead, { timeout: 15_000, interval: 500 }).toContain('GRCh38');
}, 120_000);
