interface Place {
  readonly variant_vcf: string;
  readonly chromosome: string;
  readonly position: number;
}

/** The same variant in public databases, as [label, address]. */
export function linksOut(
  { variant_vcf, chromosome, position }: Place,
  rsids: string,
  assembly: string,
): [string, string][] {
  const isOld = assembly === 'GRCh37';
  const clinvarTerm = `${chromosome}[chr] AND ${position}[${isOld ? 'chrpos37' : 'chrpos38'}]`;
  const gnomadId = variant_vcf.replace(/^MT-/, 'M-');
  return [
    ['ClinVar', `https://www.ncbi.nlm.nih.gov/clinvar/?term=${encodeURIComponent(clinvarTerm)}`],
    ...(rsids.match(/rs\d+/g) ?? []).map((rsid): [string, string] => [
      `dbSNP ${rsid}`,
      `https://www.ncbi.nlm.nih.gov/snp/${rsid}`,
    ]),
    ['gnomAD', `https://gnomad.broadinstitute.org/variant/${gnomadId}?dataset=${isOld ? 'gnomad_r2_1' : 'gnomad_r4'}`],
  ];
}
