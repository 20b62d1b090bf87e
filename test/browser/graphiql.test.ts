import { expect, it } from 'vitest';
import { demoSample } from '../support/demo.ts';
import { sharedService } from '../support/service.ts';
import { expectPane, expectTexts, NO_PROBLEMS, openBrowser } from './support.ts';

const service = sharedService((fresh) => fresh.load(demoSample()));

async function run(page, operation) {
  await expectPane(page, 'Operation Editor').toContain(`query ${operation}`);
  await page.getByRole('button', { name: 'Execute query' }).click();
}

it('opens offline on examples that show data from the store', async () => {
  const { gene, dataset } = await service.data(`{
    gene(name: "BRCA1") { summary { total } variants(limit: 1) { data { variant_vcf } } }
    dataset { counts { variants } }
  }`);
  const { page, problems } = await openBrowser(service.url);

  await page.goto('/graphql');
  await expectTexts(page.getByRole('tab')).toEqual(['Gene', 'Variant', 'Rsid', 'Region', 'WhatIsLoaded']);

  await run(page, 'Gene');
  await expectPane(page, 'Result Window').toContain(`"total": ${gene.summary.total},`);
  await expectPane(page, 'Result Window').toContain(`"variant_vcf": "${gene.variants.data[0].variant_vcf}"`);

  // Both clicks are in one task, so that GraphiQL has no time to parse the new tab's query.
  const tab = await page.getByRole('tab', { name: 'WhatIsLoaded' }).getByRole('button').first().elementHandle();
  const execute = await page.getByRole('button', { name: 'Execute query' }).elementHandle();
  await page.evaluate((buttons) => buttons.map((button) => button.click()), [tab, execute]);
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
