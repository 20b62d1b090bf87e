import {
  assemblyOfVcf,
  decodeInfoText,
  metaValue,
  parseInfo,
  parseVcfLine,
  releaseOf,
  type VcfFile,
  type VcfHeader,
} from '../../formats/vcf.ts';
import { parseChromosome } from '../../variant/chromosomes.ts';
import { TRANSCRIPT_RANK } from '../../variant/contribution.ts';
import { emptyValues, FIELD, FIELDS } from '../../variant/fields.ts';
import { canonicalRsids } from '../../variant/rsid.ts';
import { makeVariant, parsePosition } from '../../variant/variant.ts';
import { cellValue } from './cell-values.ts';
import { type ReadRow, readRow, skipContig, type VariantFile } from './variant-file.ts';

const CLINICAL_FIELDS = FIELDS.filter((field) => field.block === 'clinical');
const USED_KEYS = new Set(['RS', ...CLINICAL_FIELDS.map((field) => field.name.toUpperCase())]);

export function isClinvar(header: VcfHeader): boolean {
  return (
    /clinvar/i.test(metaValue(header, 'source') ?? '') || (header.info.has('CLNSIG') && header.info.has('ALLELEID'))
  );
}

function fillRow(row: ReadRow): void {
  const record = parseVcfLine(row.text);
  const chromosome = parseChromosome(record.contig);
  if (!chromosome) throw skipContig(record.contig);
  const info = parseInfo(record.info, USED_KEYS);
  const values = emptyValues();
  for (const field of CLINICAL_FIELDS) {
    values[field.slot] = cellValue(field, decodeInfoText(info.get(field.name.toUpperCase()) ?? ''), '.');
  }
  // The ID column holds ClinVar's own variation id, which is no rsID.
  values[FIELD.rsid.slot] = canonicalRsids(info.get('RS')?.replace(/(?<![a-z\d])(?=\d)/gi, 'rs'));
  for (const alt of record.alts) {
    const variant = makeVariant(chromosome, parsePosition(record.position), record.ref, alt);
    row.alleles.push({ variant, values, transcriptRank: TRANSCRIPT_RANK.clinvar });
  }
}

export function openClinvar({ header, lines }: VcfFile): VariantFile {
  async function* rows(): AsyncGenerator<ReadRow[]> {
    for await (const batch of lines) yield batch.map(({ line, text }) => readRow(line, text, fillRow));
  }
  return {
    format: 'ClinVar VCF',
    kind: 'clinvar',
    source: 'clinvar',
    assembly: assemblyOfVcf(header),
    release: releaseOf(header),
    unusedColumns: [...header.info.keys()].filter((key) => !USED_KEYS.has(key)),
    rows: rows(),
  };
}
