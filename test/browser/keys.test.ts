import { expect, it } from 'vitest';
import { serveCommand } from '../support/command.ts';
import { freshDatabase } from '../support/scratch.ts';
import { sharedService } from '../support/service.ts';
import { expectPane, openBrowser } from './support.ts';

const service = sharedService(() => undefined, { VARGATE_API_KEYS: 'lab-key' });

it('serves pages and their files without a key', async () => {
  const server = await serveCommand([], { MONGODB_URI: freshDatabase(), VARGATE_API_KEYS: 'lab-key' });
  for (const path of ['/', '/reference', '/assets/reference.js'])
    expect((await server.request(path)).status, path).toBe(200);
});

it('takes a key in the Headers pane of GraphiQL', async () => {
  const { page } = await openBrowser(service.url);
  await page.goto('/graphql');
  // The refusal of the schema is written to the result pane, and must not land on top of the answer.
  await expectPane(page, 'Result Window').toContain('unauthorized');
  await page.getByRole('region', { name: 'Headers' }).getByText('Authorization').click();
  await page.keyboard.press('End');
  for (const _character of '" }') await page.keyboard.press('ArrowLeft');
  await page.keyboard.insertText('lab-key');
  await expectPane(page, 'Headers').toContain('"Bearer lab-key"');
  await page.getByRole('button', { name: 'Execute query' }).click();
  await expectPane(page, 'Result Window').toContain('"assembly": "GRCh38"');
}, 120_000);
