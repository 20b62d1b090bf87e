import { peek } from '../../../formats/peek.ts';
import {
  assemblyOfVcf,
  parseInfo,
  parseVcfLine,
  releaseOf,
  type VcfFile,
  type VcfHeader,
  type VcfLine,
} from '../../../formats/vcf.ts';
import { type Assembly, parseAccession, parseChromosome } from '../../../variant/chromosomes.ts';
import { UserError } from '../../../variant/errors.ts';
import { makeVariant, parsePosition } from '../../../variant/variant.ts';
import { type ColumnChoices, chosenTargets, VARIANT_PARTS } from '../choices.ts';
import { type ReadRow, readRow, Skip, skipContig, skipReason, type VariantFile } from '../variant-file.ts';
import { copying, type Extractor, VcfAllele } from './allele.ts';
import { BCSQ } from './bcsq.ts';
import { columnsOfList, effectList } from './effect-lists.ts';
import { type Evidence, profileOf } from './profile.ts';
import { SNPEFF } from './snpeff.ts';
import { VEP } from './vep.ts';

/** The weakest first: where a file has several, the last that speaks wins. */
const EFFECT_LISTS = [BCSQ, SNPEFF, VEP];
const SAMPLED_LINES = 50;

function evidenceOf(header: VcfHeader, sample: readonly VcfLine[]): Evidence {
  const keysByLine = sample.map(({ text }) =>
    (text.split('\t', 8)[7] ?? '')
      .trim()
      .split(';')
      .map((entry) => entry.split('=', 1)[0] ?? ''),
  );
  const keys = new Set([...header.info.keys(), ...keysByLine.flat().filter((key) => /^\w[\w.+-]*$/.test(key))]);
  const counted = keysByLine.filter((line) => line.includes('AC') || line.includes('AF'));
  return { header, keys: [...keys], hasCounts: counted.length > sample.length / 2 };
}

/** dbSNP names its contigs by accession, which tells the assembly even when the header does not. */
function assemblyOfContigs(sample: readonly VcfLine[]): Assembly | undefined {
  const shown = parseAccession(sample[0]?.text.split('\t', 1)[0] ?? '')?.assembly;
  if (shown === 'another assembly') throw new UserError('wrong_assembly', 'the contigs are neither GRCh38 nor GRCh37');
  return shown;
}

function rowFiller(header: VcfHeader, extractors: readonly Extractor[]): (row: ReadRow) => void {
  const wanted = new Set(extractors.flatMap(({ keys }) => keys));
  return (row) => {
    const record = parseVcfLine(row.text);
    const position = parsePosition(record.position, 0);
    const chromosome = parseChromosome(record.contig) ?? parseAccession(record.contig)?.chromosome;
    if (!chromosome) throw skipContig(record.contig);
    if (position === 0) throw new Skip('at a telomere (position 0)');
    const line = { record, info: parseInfo(record.info, wanted) };
    for (const [index, alt] of record.alts.entries()) {
      try {
        const allele = new VcfAllele(header, line, index, makeVariant(chromosome, position, record.ref, alt));
        for (const { fill } of extractors) fill(allele);
        row.alleles.push(allele);
      } catch (error) {
        const reason = skipReason(error);
        if (!reason) throw error;
        row.skips.push(reason);
      }
    }
  };
}

export async function openVariantVcf({ header, lines }: VcfFile, choices: ColumnChoices): Promise<VariantFile> {
  if ([...choices.map.values()].some((name) => VARIANT_PARTS.includes(name))) {
    throw new UserError('refused', '--map: a VCF names its variants in its own columns');
  }
  const { head, all } = await peek(lines, SAMPLED_LINES, (batch) => batch.length);
  const sample = head.flat().slice(0, SAMPLED_LINES);
  const evidence = evidenceOf(header, sample);
  const profile = profileOf(evidence, choices.extras);

  const lists = EFFECT_LISTS.flatMap((format) =>
    format.keys
      .filter((key) => evidence.keys.includes(key))
      .map((key) => ({ format, key, columns: columnsOfList(header, key, format) })),
  );
  const chosen = chosenTargets(choices, [...evidence.keys, ...lists.flatMap(({ columns }) => columns)]);
  const inLists = chosen.filter(([name]) => !evidence.keys.includes(name));
  const extractors = [
    ...profile.extractors,
    ...lists.map(({ key, columns, format }) => effectList(key, columns, format, inLists)),
    copying(chosen.filter((choice) => !inLists.includes(choice))),
  ];
  const fill = rowFiller(header, extractors);

  async function* rows(): AsyncGenerator<ReadRow[]> {
    for await (const batch of all) yield batch.map(({ line, text }) => readRow(line, text, fill));
  }
  return {
    format: profile.format,
    kind: profile.kind,
    source: profile.source ?? lists.at(-1)?.format.source ?? 'vcf',
    assembly: assemblyOfVcf(header) ?? assemblyOfContigs(sample),
    release: releaseOf(header),
    samples: header.samples,
    unusedColumns: evidence.keys.filter((key) => !extractors.some(({ keys }) => keys.includes(key))),
    rows: rows(),
  };
}
