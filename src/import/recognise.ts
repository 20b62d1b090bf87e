import { decompress } from '../formats/gzip.ts';
import { openText } from '../formats/lines.ts';
import type { Bytes } from '../formats/peek.ts';
import { isVcf, openVcf } from '../formats/vcf.ts';
import { quote, UserError } from '../variant/errors.ts';
import { isClinvar, openClinvar } from './readers/clinvar.ts';
import { openFasta, type ReferenceFile } from './readers/fasta.ts';
import { openTable } from './readers/table.ts';
import type { VariantFile } from './readers/variant-file.ts';

export type RecognisedFile = VariantFile | ReferenceFile;

/** Tells a file's format by its content. Its name is never consulted. */
export async function recognise(bytes: Bytes): Promise<RecognisedFile> {
  const text = await openText(await decompress(bytes));
  const firstLine = text.head.find((line) => line.trim() !== '');
  if (firstLine === undefined) throw new UserError('unreadable_file', 'the file is empty');
  if (isVcf(text)) {
    const vcf = await openVcf(text);
    if (isClinvar(vcf.header)) return openClinvar(vcf);
    throw new UserError('unsupported_format', "the VCF is not ClinVar's");
  }
  const file = openFasta(text) ?? openTable(text);
  if (file) return file;
  throw new UserError(
    'unsupported_format',
    `the format is unknown: a table needs a variant_vcf column, or chromosome, position, ref and alt; the file starts ${quote(firstLine)}`,
  );
}
