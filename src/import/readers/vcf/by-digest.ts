import { variantReader } from '../../../formats/vcf/record-variants.ts';
import type { VcfFile } from '../../../formats/vcf/vcf.ts';
import type { VcfRecord } from '../../../formats/vcf/vcf-record.ts';
import type { Variant } from '../../../variant/variant.ts';
import { digestOfLine, type LineDigest } from '../line-digest.ts';
import type { ReadAllele, ReadRow } from '../variant-file.ts';
import type { VcfAllele } from './allele.ts';

const UNREAD: ReadAllele['values'] = [];

/** Gives each line of one allele its digest. Of a line that is known to have been loaded before, it reads only the variant. */
export async function* rowsByDigest(
  { header, records }: VcfFile,
  read: (record: VcfRecord, text: string) => ReadRow,
  isKnown: (digest: LineDigest) => boolean,
): AsyncGenerator<ReadRow[]> {
  const variantsOf = variantReader(header);

  function rowOf(record: VcfRecord, digest: LineDigest): ReadRow {
    if (!isKnown(digest)) {
      const row = read(record, record.text);
      if (row.alleles.length === 1 && row.skips.length === 0) (row.alleles[0] as VcfAllele).digest = digest;
      return row;
    }
    const readValues = (): ReadAllele => read(record, record.text).alleles[0] as ReadAllele;
    const allele = { variant: variantsOf(record)[0] as Variant, values: UNREAD, transcriptRank: 0, digest, readValues };
    return { line: record.line, text: '', skips: [], alleles: [allele] };
  }

  for await (const some of records) {
    const bytes = new DataView(some.bytes.buffer, some.bytes.byteOffset, some.bytes.length);
    yield Array.from(some, (record, at) => rowOf(record, digestOfLine(bytes, some.startAt(at), some.endAt(at))));
  }
}
