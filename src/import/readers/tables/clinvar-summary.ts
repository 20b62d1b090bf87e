import { UserError } from '../../../errors.ts';
import { FIELD } from '../../../fields/fields.ts';
import { isMissing } from '../../../formats/tables/cells.ts';
import { parseNumber } from '../../../formats/tables/numbers.ts';
import { findColumn } from '../../../formats/tables/table.ts';
import { hasCoordinates, type VariantColumns } from '../../../formats/tables/variant-columns.ts';
import { clinvarIdOf } from '../../../variant/clinvar-id.ts';
import { canonicalRsids } from '../../../variant/rsid.ts';
import type { Dialect } from './dialect.ts';

/** Each origin's flag in ClinVar's VCF is twice that of the one before. */
// biome-ignore format: a list
const ORIGINS = [
  'germline', 'somatic', 'inherited', 'paternal', 'maternal', 'de novo', 'biparental', 'uniparental', 'not tested',
  'tested inconclusive',
];
/** What the file writes in place of a long list. */
const UNNAMED_CONDITIONS = /^\d+ conditions$/;

const members = (cell: string): string[] => (cell === '' ? [] : cell.split(/[|;]/).map((member) => member.trim()));
const asInVcf = (list: readonly string[]): string | undefined => list.join('|').replaceAll(' ', '_') || undefined;

function originFlags(origins: readonly string[]): string | undefined {
  const known = origins.map((origin) => origin.replace('-', ' '));
  const sum = ORIGINS.reduce((total, origin, bit) => total + (known.includes(origin) ? 2 ** bit : 0), 0);
  return sum > 0 || known.includes('unknown') ? String(sum) : undefined;
}

/** variant_summary.txt, spelled as ClinVar's VCF is, so that a filter finds the same in both. */
export function clinvarSummaryDialect(names: readonly string[], columns: VariantColumns): Dialect | undefined {
  const has = (...keys: string[]): boolean => findColumn(names, keys) >= 0;
  const isClinvar = has('alleleid') && has('clinicalsignificance', 'germlineclassification') && has('reviewstatus');
  if (!isClinvar || !hasCoordinates(columns)) return undefined;
  const start = findColumn(names, ['start']);
  const column = (...keys: string[]): number => findColumn(names, keys);
  const at = {
    significance: column('clinicalsignificance', 'germlineclassification'),
    oncogenicity: column('oncogenicity'),
    somaticImpact: column('somaticclinicalimpact'),
    id: column('variationid'),
    review: column('reviewstatus'),
    rsid: column('rsdbsnp'),
    symbols: column('genesymbol'),
    geneId: column('geneid'),
    conditions: column('phenotypelist'),
    conditionIds: column('phenotypeids'),
    origin: column('origin'),
  };
  return {
    format: 'ClinVar variant summary',
    kind: 'clinvar',
    source: 'clinvar',
    columns: Object.values(at),
    fields: [
      FIELD.clnsig,
      FIELD.clnrevstat,
      ...(at.oncogenicity >= 0 ? [FIELD.onc] : []),
      ...(at.somaticImpact >= 0 ? [FIELD.sci] : []),
    ],
    // The file has a row for each build, and writes `na` or −1 for what it lacks.
    variantsOf: (cells) => {
      const chromosome = cells(columns.chromosome);
      const ref = cells(columns.ref);
      const alt = cells(columns.alt);
      const position = [columns.position, start].map(cells).find((cell) => cell !== '-1' && cell !== 'na');
      if (position === undefined || /^(?:na|Un)$/.test(chromosome))
        throw new UserError('unsupported_variant', 'ClinVar gives this variant no place on a chromosome');
      const isSpelled = position === cells(columns.position) && ref !== 'na' && alt !== 'na';
      return [isSpelled ? [chromosome, position, ref, alt] : [chromosome, position, 'N', '.']];
    },
    fill: (cells, values, _variant, _mark, notes) => {
      const text = (index: number): string =>
        isMissing(cells(index)) || /^-1?$/.test(cells(index)) ? '' : cells(index);
      values[FIELD.clnsig.slot] = asInVcf(members(text(at.significance)));
      values[FIELD.onc.slot] = asInVcf(members(text(at.oncogenicity)));
      values[FIELD.sci.slot] = asInVcf(members(text(at.somaticImpact)));
      values[FIELD.clinvar_id.slot] = clinvarIdOf(text(at.id));
      values[FIELD.clnrevstat.slot] = asInVcf([text(at.review)]);
      const numbers = members(text(at.rsid)).map((id) => parseNumber(id.replace(/^rs/, ''), undefined, true));
      values[FIELD.rsid.slot] = canonicalRsids(numbers.map((number) => `rs${number}`).join());
      values[FIELD.origin.slot] = originFlags(members(text(at.origin)));

      const isListOfGenes = !text(at.symbols).includes(' genes');
      if (!isListOfGenes) notes.dropped.push('the genes were left out, since the file only counts them');
      const symbols = isListOfGenes ? members(text(at.symbols)) : [];
      const geneId = symbols.length === 1 && text(at.geneId);
      values[FIELD.geneinfo.slot] = geneId ? `${symbols[0]}:${geneId}` : asInVcf(symbols);

      const conditions = members(text(at.conditions));
      const isNamed = (_member: string, index: number): boolean => !UNNAMED_CONDITIONS.test(conditions[index] ?? '');
      if (!conditions.every(isNamed))
        notes.dropped.push('some conditions were left out, since the file only counts them');
      values[FIELD.clndn.slot] = asInVcf(conditions.filter(isNamed));
      const ids = members(text(at.conditionIds));
      const kept = ids.length === conditions.length ? ids.filter(isNamed) : ids;
      values[FIELD.clndisdb.slot] = asInVcf(kept.map((id) => id || '.'));
    },
  };
}
