import { memoise } from '../memoise.ts';
/** The ClinVar texts of each clinical summary key, from the gravest class to the mildest. */
export const CLINICAL_CLASSES = {
  pathogenic: [
    'Pathogenic',
    'Pathogenic,_Affects',
    'Pathogenic,_association',
    'Pathogenic,_association,_protective',
    'Pathogenic,_drug_response',
    'Pathogenic,_other',
    'Pathogenic,_protective',
    'Pathogenic,_risk_factor',
  ],
  likelypathogenic: [
    'Likely_pathogenic',
    'Likely_pathogenic,_association',
    'Likely_pathogenic,_other,_risk_factor',
    'Likely_pathogenic,_risk_factor',
    'Pathogenic/Likely_pathogenic',
    'Pathogenic/Likely_pathogenic,_drug_response',
    'Pathogenic/Likely_pathogenic,_other',
    'Pathogenic/Likely_pathogenic,_risk_factor',
    'association,_risk_factor',
  ],
  conflicting: ['', ',_Affects', ',_other', ',_protective', ',_risk_factor'].map(
    (suffix) => `Conflicting_interpretations_of_pathogenicity${suffix}`,
  ),
  drugresponse: ['drug_response', 'drug_response,_other', 'drug_response,_protective,_risk_factor'],
  unknown: [
    'Affects',
    'Affects,_association',
    'Benign,_drug_response',
    'Uncertain_risk_allele',
    'Uncertain_significance',
    'Uncertain_significance,_association',
    'Uncertain_significance,_other',
    'Uncertain_significance,_risk_factor',
    'VUS-high',
    'VUS-low',
    'VUS-mid',
    'association',
    'association_not_found',
    'not_provided',
    'other',
  ],
  likelybenign: [
    'Benign/Likely_benign',
    'Benign/Likely_benign,_other',
    'Benign/Likely_benign,_risk_factor',
    'Likely_benign',
    'Likely_benign,_drug_response',
    'Likely_benign,_other',
  ],
  benign: ['Benign', 'Benign,_association', 'Benign,_other', 'Benign,_risk_factor', 'protective'],
} satisfies Record<string, string[]>;

export type ClinicalClass = keyof typeof CLINICAL_CLASSES;

/** One spelling for the many that ClinVar has used over the years. */
export const canonicalSignificance = memoise((text) =>
  text
    .trim()
    .toLowerCase()
    .replace(/\s+/g, '_')
    .replace(/_?[|,;]_?/g, ',_')
    .replaceAll('classifications', 'interpretations'),
);

const CLASS_OF_TEXT = new Map(
  Object.entries(CLINICAL_CLASSES).flatMap(([key, texts]) =>
    texts.map((text) => [canonicalSignificance(text), key as ClinicalClass] as const),
  ),
);

/** A listed text counts where it is listed; any other compound counts by its longest listed leading term. */
export const clinicalClassOf = memoise((significance): ClinicalClass | undefined => {
  const text = canonicalSignificance(significance);
  const listed = CLASS_OF_TEXT.get(text);
  if (listed) return listed;
  const alternatives = (text.split(',_', 1)[0] ?? '').split('/', 3);
  return CLASS_OF_TEXT.get(alternatives.slice(0, 2).join('/')) ?? CLASS_OF_TEXT.get(alternatives[0] ?? '');
});

const MOST_NAMED_TERMS = 10;

/** Gives a report's note for each significance of no class. Only the first few are named, as a column may be free text. */
export function unclassedNotes(): (significance: string | undefined) => string | undefined {
  const named = new Set<string>();
  return (significance) => {
    if (!significance || clinicalClassOf(significance)) return undefined;
    const term = JSON.stringify(significance.slice(0, 80));
    if (named.size < MOST_NAMED_TERMS) named.add(term);
    return `${named.has(term) ? `the significance ${term}` : 'another significance'} is stored, but is in no class, so summaries and filters by class pass over it`;
  };
}

const STARS: readonly (readonly [RegExp, number])[] = [
  [/^practice_guideline/, 4],
  [/^reviewed_by_expert_panel/, 3],
  [/^criteria_provided,_multiple_submitters/, 2],
  [/^criteria_provided/, 1],
  [/^(?:no_|flagged_)/, 0],
];

const starsOf = memoise((reviewStatus) => {
  const text = canonicalSignificance(reviewStatus);
  return STARS.find(([pattern]) => pattern.test(text))?.[1];
});

/** ClinVar's gold stars for a review status. */
export function clinvarStars(reviewStatus: string | undefined): number | undefined {
  return reviewStatus === undefined ? undefined : starsOf(reviewStatus);
}

const MILDEST_FIRST = Object.keys(CLINICAL_CLASSES).reverse();

/** Higher is graver; −1 for a text of no class. */
export function gravityOf(significance: string): number {
  return MILDEST_FIRST.indexOf(clinicalClassOf(significance) ?? '');
}
