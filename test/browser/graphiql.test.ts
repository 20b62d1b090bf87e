import { expect, it } from 'vitest';
import { demoSample } from '../support/demo.ts';
import { sharedService } from '../support/service.ts';
import { NO_PROBLEMS, openBrowser } from './support.ts';

const PATIENCE = { timeout: 30_000 };

const service = sharedService((fresh) => fresh.load(demoSample()));

/** An editor draws only the lines in view, and draws its blanks as no-break spaces. */
function expectPane(page, name) {
  const text = async () => (await page.getByRole('region', { name }).innerText()).replaceAll(/\s+/g, ' ');
  return expect.poll(text, PATIENCE);
}

async function run(page, operation) {
  await expectPane(page, 'Operation Editor').toContain(`query ${operation} {`);
  await page.getByRole('button', { name: 'Execute query' }).click();
}

it('opens offline on examples that show data from the store', async () => {
  const { gene, dataset } = await service.data(`{
    gene(name: "BRCA1") { summary { total } variants(limit: 1) { data { variant_vcf } } }
    dataset { counts { variants } }
  }`);
  const { page, problems } = await openBrowser(service.url);

  await page.goto('/graphql');
  await expect
    .poll(() => page.getByRole('tab').allInnerTexts(), PATIENCE)
    .toEqual(['Gene', 'Variant', 'Rsid', 'Region', 'WhatIsLoaded']);

  await run(page, 'Gene');
  await expectPane(page, 'Result Window').toContain(`"total": ${gene.summary.total},`);
  await expectPane(page, 'Result Window').toContain(`"variant_vcf": "${gene.variants.data[0].variant_vcf}"`);

  await page.getByRole('tab', { name: 'WhatIsLoaded' }).click();
  await run(page, 'WhatIsLoaded');
  await expectPane(page, 'Result Window').toContain(`"variants": ${dataset.counts.variants},`);

  expect(problems).toEqual(NO_PROBLEMS);
}, 120_000);

it('opens on the query in a shared link', async () => {
  const { page, problems } = await openBrowser(service.url);
  await page.goto(`/graphql?query=${encodeURIComponent('query Shared { dataset { assembly } }')}`);
  await run(page, 'Shared');
  await expectPane(page, 'Result Window').toContain('"assembly": "GRCh38"');
  expect(problems).toEqual(NO_PROBLEMS);
}, 120_000);
