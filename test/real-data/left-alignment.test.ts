import { expect, it } from 'vitest';
import { annotated } from '../support/batch.ts';
import { freshService } from '../support/service.ts';
import { dataPath, dataText, vcfRecords } from './support.ts';

it('finds all 1,503 right-shifted BRCA1 indels under their published ids', async () => {
  const service = await freshService();
  await service.loadFile(dataPath('clinvar/clinvar_20201107_BRCA1.vcf.gz'));
  await service.loadFile(dataPath('reference/GRCh38_chr17_43000001-43200000.fa'));
  const text = dataText('reference/brca1_indels_right_shifted.vcf');
  const { rows, counts, warnings } = await annotated(service, text);
  expect([counts.found, warnings]).toEqual([1_503, []]);
  expect(rows.map((row) => row.variant_vcf)).toEqual(vcfRecords(text).map(({ info }) => info.EXPECT));
});

it("finds every ClinVar record of BRCA1 by ClinVar's own HGVS name", async () => {
  const service = await freshService();
  await service.loadFile(dataPath('reference/GRCh38_chr17_43000001-43200000.fa'));
  await service.loadFile(dataPath('clinvar/clinvar_20201107_BRCA1.vcf.gz'));
  // Repeat notation, and insertions named by another sequence, are not accepted forms.
  const records = vcfRecords(dataText('clinvar/clinvar_20201107_BRCA1.vcf.gz')).filter(
    ({ alt, info }) => alt !== '.' && /^[\w.]+:g\.[\d_]+[A-Za-z>]+$/.test(info.CLNHGVS),
  );
  expect(records.length).toBeGreaterThan(10_500);
  const { rows } = await annotated(service, records.map(({ info }) => info.CLNHGVS).join('\n'));
  expect(rows.map((row) => row.variant_vcf)).toEqual(records.map(({ variant }) => variant));
});
