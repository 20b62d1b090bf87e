import { quote, UserError } from '../../../errors.ts';
import { FIELD } from '../../../fields/fields.ts';
import { columnKey, findColumn } from '../../../formats/tables/table.ts';
import { hasCoordinates, type VariantColumns } from '../../../formats/tables/variant-columns.ts';
import type { VariantCells } from '../../../formats/variant-cells.ts';
import { parseChromosome } from '../../../variant/chromosomes.ts';
import { reverseComplement } from '../../../variant/hgvs.ts';
import { canonicalRsids } from '../../../variant/rsid.ts';
import { cellValue } from '../cell-values.ts';
import { KNOWN_SCORES, scoreOf } from '../further-scores.ts';
import { MUTATION_TASTER_COLUMNS } from '../mutation-taster.ts';
import type { Dialect } from './dialect.ts';
import { fillTranscript, TRANSCRIPT_COLUMNS } from './transcript-row.ts';
import { type VepEntry, vepEntries } from './vep-entries.ts';

interface Location {
  readonly contig: string;
  readonly start: number;
  readonly end: number;
}

const COLUMNS = [
  'Consequence',
  'SYMBOL',
  'Gene',
  'Feature',
  'EXON',
  'HGVSp',
  'Existing_variation',
  'CADD_RAW',
  'Extra',
];
const SCORES_IN_EXTRA = [...KNOWN_SCORES, { field: FIELD.mutation_taster_score, names: MUTATION_TASTER_COLUMNS }];
const UNREAD_IN_EXTRA = /(?:^|;)(?:SIFT|PolyPhen|CLIN_SIG|\w*AF)=/;
const LOCATION = /^(.+):(\d+)(?:-(\d+))?$/;
const NAME = /^([a-z\d]+)[-_:](\d+)[-_:]([ACGTN]+|-)[-_:/>]([-ACGTN*/,]+)$/i;

/** An insertion's location is the two bases around it. */
function siteWithRef({ contig, start, end }: Location, ref: string, alt: string): VariantCells | undefined {
  const fits = end - start + 1 === (ref === '-' ? 2 : ref.length);
  return fits ? [contig, String(start), ref, alt] : undefined;
}

/** A name is free text, and so counts only where it agrees with the location and the allele. */
function siteOfName(name: string, location: Location, allele: string): VariantCells | undefined {
  const [, contig = '', position = '', ref = '', altList = ''] = NAME.exec(name.toUpperCase()) ?? [];
  if (!ref || parseChromosome(contig) !== parseChromosome(location.contig)) return undefined;
  const at = Number(position);
  const alts = altList.split(/[/,]/);
  if (alts.includes(allele) && at === (ref === '-' ? location.end : location.start)) {
    const site =
      ref === '-' ? ([location.contig, String(at - 1), ref, allele] as const) : siteWithRef(location, ref, allele);
    if (site) return site;
  }
  // As in a VCF, with the anchor base that VEP has dropped.
  const anchored = ref.charAt(0) + allele.replace('-', '');
  const isAnchored =
    at === location.start - (ref.length === 1 ? 0 : 1) && location.end === at + Math.max(1, ref.length - 1);
  return isAnchored && alts.includes(anchored) ? [location.contig, position, ref, anchored] : undefined;
}

/** Codons show the changed bases in upper case, on the transcript's strand. Only Ensembl's always match the genome. */
function refOfCodons(entry: VepEntry, allele: string): string | undefined {
  const [before, after] = entry('Codons')
    .replace(/[^A-Z/]/g, '')
    .split('/');
  if (!entry('Feature').startsWith('ENST') || !after) return undefined;
  if (before === '') return '-';
  if (before?.length !== 1 || allele.length !== 1) return undefined;
  return after === allele ? before : after === reverseComplement(allele) ? reverseComplement(before) : undefined;
}

function variantOf(entry: VepEntry, name: string, allele: string, statedRef: string): VariantCells | string {
  const [, contig, first = '', last = first] = LOCATION.exec(entry('Location')) ?? [];
  if (!contig) throw new UserError('invalid_variant', `${quote(entry('Location'))} is not a location`);
  if (!/^(?:[ACGTN]+|-)$/.test(allele))
    return [contig, first, 'N', /^[A-Z_]{3,}$/.test(allele) ? `<${allele}>` : allele];
  const start = Math.min(Number(first), Number(last));
  const end = Math.max(Number(first), Number(last));
  const location = { contig, start, end };
  const variantClass = entry('VARIANT_CLASS');
  const ref = statedRef || (variantClass === 'insertion' ? '-' : refOfCodons(entry, allele));
  const named = siteOfName(name, location, allele);
  // A name may list the alleles in any order.
  const site =
    named && (!ref || named[2].endsWith(ref) || ref === '-') ? named : ref && siteWithRef(location, ref, allele);
  if (site) return site;
  if (ref || (end === start + 1 && allele !== '-' && !variantClass)) {
    throw new UserError(
      'invalid_variant',
      ref
        ? 'the reference allele does not fit the location'
        : 'the row could be an insertion or a substitution; run VEP with --show_ref_allele',
    );
  }
  return `${contig}:g.${start}${end > start ? `_${end}` : ''}del${allele === '-' ? '' : `ins${allele}`}`;
}

/** VEP's default and `--tab` output: a row for each allele and transcript, which need not give the REF. The merge weighs them. */
export function vepOutputDialect(names: readonly string[], columns: VariantColumns): Dialect | undefined {
  const keys = names.map(columnKey);
  const name = keys.indexOf('uploadedvariation');
  const location = keys.indexOf('location');
  const allele = keys.indexOf('allele');
  if (Math.min(location, allele) < 0 || (name < 0 && !keys.includes('consequence'))) return undefined;
  if (hasCoordinates(columns) || columns.id >= 0) return undefined;
  const ref = findColumn(names, ['refallele', 'givenref']);
  const entryOf = vepEntries(names);
  return {
    format: 'VEP table',
    kind: 'annotation',
    source: 'vep',
    columns: [...COLUMNS, ...TRANSCRIPT_COLUMNS, 'CADD_PHRED'].map((name) => findColumn(names, [columnKey(name)])),
    fill: (cells, values, variant, _mark, notes) => {
      const entry = entryOf(cells);
      const row = {
        terms: entry('Consequence'),
        gene: entry('SYMBOL') || entry('Gene'),
        transcript: entry('Feature'),
        exon: entry('EXON'),
        protein: entry('HGVSp'),
      };
      fillTranscript(row, entry, values, variant, notes);
      values[FIELD.rsid.slot] ??= canonicalRsids(entry('Existing_variation'));
      values[FIELD.cadd_phred.slot] = cellValue(FIELD.cadd_phred, entry('CADD_PHRED'), '.');
      values[FIELD.cadd_rawscore.slot] = cellValue(FIELD.cadd_rawscore, entry('CADD_RAW'), '.');
      for (const score of entry('Extra') ? SCORES_IN_EXTRA : [])
        values[score.field.slot] ??= scoreOf(score.field, score.names.map(entry), (reason) =>
          notes.dropped.push(reason),
        );
      if (UNREAD_IN_EXTRA.test(entry('Extra')))
        notes.dropped.push(
          "SIFT, PolyPhen, frequencies and classes were left out; they are read from VEP's --vcf output",
        );
    },
    variantColumns: [name, location, allele, ref],
    variantsOf: (cells) => {
      const entry = entryOf(cells);
      const statedRef = cells(ref) || entry('REF_ALLELE') || entry('GIVEN_REF');
      // A dash there is an insertion's REF, unless the column is simply empty.
      const isEmpty = statedRef === '-' && !entry('Location').includes('-');
      return [variantOf(entry, cells(name), cells(allele).toUpperCase(), isEmpty ? '' : statedRef)];
    },
  };
}
