import { byImportance } from '../consequence/derive.ts';
import { predictorOf } from '../consequence/predictor/predict.ts';
import type { Effect } from '../consequence/predictor/prediction.ts';
import { impactOf } from '../consequence/predictor/terms.ts';
import type { Annotated, Column } from '../fields/columns/column.ts';
import { type ColumnBatch, type Rows, vectorOf } from '../fields/columns/column-batch.ts';
import { columnNamed, EMPTY_STORE } from '../fields/columns/columns.ts';
import { COORDINATE, GENE_VIEWS, VARIANT_COLUMNS, variantsIn } from '../fields/columns/row-columns.ts';
import { valueAt } from '../fields/columns/vector.ts';
import { emptyValues, type Value } from '../fields/fields.ts';
import { decodeViews, valuesInView } from '../fields/gene-views.ts';
import { CSQ, type CsqEntry, csqText } from '../formats/output/csq.ts';
import { geneKey } from '../genome/genes.ts';
import type { Genome } from '../genome/genome.ts';
import { AS_VEP } from '../import/readers/vcf/allele-matching.ts';
import type { VcfStep } from './vcf-lines.ts';

const STORED = ['gene', 'consequence', 'impact', 'transcript', 'refseq', 'mane', 'exon', 'hgvsc', 'hgvsp'].map((name) =>
  columnNamed(name, EMPTY_STORE, 'fields'),
);

/** What a batch must hold to be given CSQ. */
export const CSQ_READS: readonly Column[] = [...VARIANT_COLUMNS, GENE_VIEWS, ...STORED];

/** A row of a batch, as an ALT of its line. */
interface Allele {
  readonly row: number;
  readonly names: Pick<CsqEntry, 'Allele' | 'ALLELE_NUM'>;
}

const named = (accession: string | undefined, name: string | undefined): string | undefined =>
  accession && name && `${accession}:${name}`;

/** A gene is known by its symbol, or else by its id. */
const geneParts = (gene = ''): CsqEntry => (/^ENSG\d/.test(gene) ? { Gene: gene } : { SYMBOL: gene });

function maneParts(status: string | undefined, twin: string | undefined): CsqEntry {
  if (!status) return {};
  return status === 'select'
    ? { MANE: 'MANE_Select', MANE_SELECT: twin }
    : { MANE: 'MANE_Plus_Clinical', MANE_PLUS_CLINICAL: twin };
}

function computedEntry({ transcript: { model }, terms, exon, intron, hgvsc, hgvsp }: Effect): CsqEntry {
  return {
    Consequence: terms.join('&'),
    IMPACT: impactOf(terms[0] ?? ''),
    ...geneParts(model.gene),
    Feature_type: 'Transcript',
    Feature: model.id,
    BIOTYPE: model.biotype,
    EXON: exon,
    INTRON: intron,
    HGVSc: named(model.id, hgvsc),
    HGVSp: named(model.protein ?? model.id, hgvsp),
    STRAND: String(model.strand),
    CANONICAL: model.isCanonical ? 'YES' : undefined,
    ...maneParts(model.mane, model.twin?.id),
  };
}

function storedEntry(read: (column: Column) => Value | undefined): CsqEntry {
  const [gene, terms, impact, id, refseq, mane, exon, hgvsc, hgvsp] = STORED.map((column) => read(column)?.toString());
  return {
    Consequence: terms,
    IMPACT: impact,
    ...geneParts(gene),
    Feature_type: id && 'Transcript',
    Feature: id,
    EXON: exon,
    HGVSc: named(id, hgvsc),
    HGVSp: named(id, hgvsp),
    ...maneParts(mane, refseq === id ? undefined : refseq),
  };
}

/** What the store says of the genes that no loaded transcript speaks for. A reader would take no entry for no effect. */
function storedEntries(batch: ColumnBatch, row: number, effects: readonly Effect[]): CsqEntry[] {
  const views = decodeViews(valueAt(batch.vector(GENE_VIEWS), row)).flatMap(({ pairs }) => {
    const record = pairs && ({ values: valuesInView(emptyValues(), pairs) } as Annotated);
    return record ? [storedEntry(({ read }) => read(record))] : [];
  });
  const spokenFor = new Set(effects.map(({ transcript }) => geneKey(transcript.model.gene)));
  return [...views, storedEntry((column) => valueAt(batch.vector(column), row))].filter((entry) => {
    const genes = (entry.SYMBOL ?? entry.Gene ?? '').split(',').map(geneKey);
    const isNew = genes.some((key) => (key ? !spokenFor.has(key) : spokenFor.size === 0));
    if (!entry.Consequence || !isNew) return false;
    for (const key of genes) spokenFor.add(key);
    return true;
  });
}

async function withCsq({ batch, rows }: Rows, alleles: readonly Allele[], genome: Genome): Promise<Rows> {
  const coordinates = batch.numbers(COORDINATE);
  const variantAt = variantsIn(batch);
  const answered = alleles.filter(({ row }) => !Number.isNaN(coordinates[row]));
  const predictionAt = await predictorOf(
    answered.map(({ row }) => variantAt(row)),
    genome,
  );
  const texts = new Array<string | undefined>(batch.length).fill(undefined);
  for (const [at, { row, names }] of answered.entries()) {
    const effects = (predictionAt(at).effects ?? []).toSorted(byImportance);
    const entries = [...effects.map(computedEntry), ...storedEntries(batch, row, effects)];
    texts[row] = csqText(entries.map((entry) => ({ ...names, ...entry }))) || undefined;
  }
  return { rows, batch: batch.with(new Map([[CSQ.key, vectorOf(CSQ, texts)]])) };
}

/** Adds CSQ to rows that are a line each. */
export function sitesWithCsq(sites: Rows, genome: Genome): Promise<Rows> {
  const variantAt = variantsIn(sites.batch);
  const alleles = [...sites.rows].map((row) => {
    const { ref, alt } = variantAt(row);
    return { row, names: { Allele: AS_VEP({ ref, alts: [alt] })[0], ALLELE_NUM: '1' } };
  });
  return withCsq(sites, alleles, genome);
}

/** Adds CSQ to the kept lines of a step. VEP names an allele by how its whole line is spelled. */
export function linesWithCsq({ records, indexes, ends }: VcfStep, kept: Rows, genome: Genome): Promise<Rows> {
  const alleles = [...kept.rows].flatMap((line) => {
    const start = ends[line - 1] ?? 0;
    return AS_VEP(records.at(indexes[line] as number))
      .slice(0, (ends[line] as number) - start)
      .map((Allele, index) => ({ row: start + index, names: { Allele, ALLELE_NUM: String(index + 1) } }));
  });
  return withCsq(kept, alleles, genome);
}
