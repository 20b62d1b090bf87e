import { CHROMOSOMES } from '../variant/chromosomes.ts';
import {
  CATEGORIES,
  DECAY_CALLS,
  EXONIC_CLASSES,
  MANE_STATUSES,
  METASVM_CALLS,
  POLYPHEN_CALLS,
  REVIEW_STATUSES,
  SIFT_CALLS,
  SIGNIFICANCES,
  type Vocabulary,
} from './vocabularies.ts';

export type FieldType = 'text' | 'integer' | 'float';

/** Fields that are only meaningful together, so a record takes all of them from one source. */
export type Block = 'clinical' | 'cohort' | 'af' | 'tg' | 'consequence';

export interface FieldOptions {
  /** List records carry the field. This also decides where a number is stored, so it cannot change. */
  readonly list?: true | undefined;
  /** The documented range. Real files exceed it, so it is never enforced. */
  readonly range?: readonly [number, number] | undefined;
  /** What a full record shows when nothing was measured. */
  readonly default?: number | undefined;
  readonly block?: Block | undefined;
  /** The text is a list, joined by the first of these characters. Each further one joins the parts of a member. */
  readonly separators?: string | undefined;
  /** The field is closed. Imports do not enforce it; a filter on any other text gets a notice. */
  readonly vocabulary?: Vocabulary | undefined;
}

type Declaration = readonly [slot: number, name: string, type: FieldType, description: string, options?: FieldOptions];

/** The slots below this are the specification's full record. A new field takes the next free one. */
export const RECORD_SLOTS = 170;

/** Holds a variant's consequence in each of its genes, where those differ. It is no field, and no field may take it. */
export const GENE_VIEWS_SLOT = 197;

/** Every stored field, by group. Stored data refers to slots: never reuse or renumber one. */
// biome-ignore format: one line per field
export const CATALOGUE = {
  'Identity': [
    [0, 'variant_vcf', 'text', 'Canonical id, as chromosome-position-ref-alt.', { list: true }],
    [1, 'chromosome', 'text', 'Chromosome: 1 to 22, X, Y or MT.', { list: true, vocabulary: { terms: CHROMOSOMES } }],
    [2, 'position', 'text', '1-based position of the first reference base.', { list: true }],
    [3, 'rsid', 'text', 'dbSNP ids, joined by commas when there are several.', { list: true, separators: ',' }],
  ],
  'Cohort': [
    [4, 'cohort_an', 'integer', "Alleles called at this site in the store's cohort.", { list: true, block: 'cohort' }],
    [5, 'cohort_ac', 'integer', 'Copies of the alternate allele in the cohort.', { list: true, block: 'cohort' }],
    [6, 'cohort_af', 'float', 'Frequency of the alternate allele in the cohort.', { list: true, block: 'cohort' }],
    [7, 'filter_status', 'text', 'PASS, or the quality filters that the cohort call failed.', { list: true, block: 'cohort', separators: ';' }],
  ],
  'Gene annotation': [
    [8, 'genecode_comprehensive_category', 'text', 'Where the variant lies in GENCODE genes: exonic, intronic, UTR3, splicing and so on.', { list: true, block: 'consequence', vocabulary: CATEGORIES }],
    [9, 'genecode_comprehensive_info', 'text', 'GENCODE genes hit, or the neighbours of an intergenic variant.', { list: true, block: 'consequence' }],
    [10, 'genecode_comprehensive_exonic_category', 'text', 'Coding effect, such as stopgain or synonymous SNV. Empty outside exons.', { list: true, block: 'consequence', vocabulary: EXONIC_CLASSES }],
    [11, 'genecode_comprehensive_exonic_info', 'text', 'Gene, transcript, exon, and c. and p. change for each transcript.', { block: 'consequence' }],
    [12, 'ucsc_info', 'text', 'UCSC transcripts hit.'],
    [13, 'ucsc_exonic_info', 'text', 'Exon and protein change in each UCSC transcript.'],
    [14, 'refseq_info', 'text', 'RefSeq genes hit.'],
    [15, 'refseq_exonic_info', 'text', 'Exon and protein change in each RefSeq transcript.'],
  ],
  'Clinical': [
    [16, 'clnsig', 'text', 'ClinVar classification of the variant on its own.', { list: true, block: 'clinical', vocabulary: SIGNIFICANCES }],
    [17, 'clnsigincl', 'text', 'Classifications of haplotypes or genotypes that contain it, as VariationID:class.', { list: true, block: 'clinical', separators: '|' }],
    [18, 'clndn', 'text', 'Conditions that the classification is about.', { list: true, block: 'clinical', separators: '|' }],
    [19, 'clndnincl', 'text', 'Conditions of the haplotypes or genotypes that contain it.', { list: true, block: 'clinical', separators: '|' }],
    [20, 'clnrevstat', 'text', 'How thoroughly the classification was reviewed.', { list: true, block: 'clinical', vocabulary: REVIEW_STATUSES }],
    [21, 'origin', 'text', 'Sum of origin flags: 1 germline, 2 somatic, 4 inherited, 8 paternal, 16 maternal, 32 de novo, 64 biparental, 128 uniparental, 256 not tested, 512 inconclusive; 0 is unknown.', { list: true, block: 'clinical' }],
    [22, 'clndisdb', 'text', 'Database ids of the conditions, as database:id.', { list: true, block: 'clinical', separators: '|,' }],
    [23, 'clndisdbincl', 'text', 'Database ids of the conditions in clndnincl.', { list: true, block: 'clinical', separators: '|,' }],
    [24, 'geneinfo', 'text', 'Genes that ClinVar reports, as symbol:NCBI id joined by |.', { list: true, block: 'clinical', separators: '|:' }],
  ],
  'Protein effect': [
    [25, 'sift_cat', 'text', 'SIFT call: deleterious or tolerated.', { list: true, vocabulary: SIFT_CALLS }],
    [26, 'sift_val', 'float', 'SIFT score. Lower is more damaging.', { range: [0, 1], default: 1 }],
    [27, 'polyphen_cat', 'text', 'PolyPhen call: benign, possibly_damaging or probably_damaging.', { list: true, vocabulary: POLYPHEN_CALLS }],
    [28, 'polyphen_val', 'float', 'PolyPhen score. Higher is more damaging.', { range: [0, 1], default: 0 }],
    [29, 'polyphen2_hdiv_score', 'float', 'PolyPhen-2 score from the HumDiv model.', { range: [0, 1], default: 0 }],
    [30, 'polyphen2_hvar_score', 'float', 'PolyPhen-2 score from the HumVar model.', { range: [0, 1], default: 0 }],
    [31, 'mutation_taster_score', 'float', "MutationTaster's probability of damage. FAVOR's copy is the confidence in a call that it does not give.", { range: [0, 1], default: 0 }],
    [32, 'mutation_assessor_score', 'float', 'MutationAssessor functional impact.', { range: [-5.135, 6.49], default: -5.545 }],
    [33, 'metasvm_pred', 'text', 'MetaSVM call: D for damaging, T for tolerated.', { list: true, vocabulary: METASVM_CALLS }],
    [34, 'grantham', 'float', 'Grantham distance between the two amino acids.', { range: [0, 215], default: 0 }],
    [35, 'aloft_value', 'text', 'ALoFT score of a loss-of-function variant.'],
    [36, 'aloft_description', 'text', 'ALoFT class of a loss-of-function variant.'],
  ],
  'Integrative scores': [
    [37, 'cadd_rawscore', 'float', 'Raw CADD score. Higher is more deleterious.', { range: [-237.102, 22.763] }],
    [38, 'cadd_phred', 'float', 'CADD rank on the PHRED scale: 20 is the top 1%.', { list: true, range: [0, 99] }],
    [39, 'linsight', 'float', 'LINSIGHT score of non-coding selection. Higher suggests function.', { list: true, range: [0.215, 0.995] }],
    [40, 'fathmm_xf', 'float', 'FATHMM-XF score. Higher suggests function.', { list: true, range: [0.405, 99.451] }],
    [41, 'funseq_value', 'text', 'FunSeq2 priority score.'],
    [42, 'funseq_description', 'text', 'FunSeq2 class of the site.'],
  ],
  'Annotation principal components': [
    [43, 'apc_conservation_v2', 'float', 'PHRED-scaled aPC of conservation scores.', { list: true, range: [0, 75.824] }],
    [44, 'apc_epigenetics_active', 'float', 'PHRED-scaled aPC of active chromatin marks.', { list: true, range: [0, 86.238] }],
    [45, 'apc_epigenetics_repressed', 'float', 'PHRED-scaled aPC of repressive chromatin marks.', { list: true, range: [0, 86.238] }],
    [46, 'apc_epigenetics_transcription', 'float', 'PHRED-scaled aPC of transcription marks.', { list: true, range: [0, 86.238] }],
    [47, 'apc_local_nucleotide_diversity_v3', 'float', 'PHRED-scaled aPC of local diversity.', { list: true, range: [0, 86.238] }],
    [48, 'apc_mappability', 'float', 'PHRED-scaled aPC of mappability.', { list: true, range: [0.007, 22.966] }],
    [49, 'apc_mutation_density', 'float', 'PHRED-scaled aPC of mutation density.', { list: true, range: [0, 84.477] }],
    [50, 'apc_protein_function_v3', 'float', 'PHRED-scaled aPC of protein scores.', { list: true, range: [2.974, 86.238] }],
    [51, 'apc_transcription_factor', 'float', 'PHRED-scaled aPC of factor binding.', { list: true, range: [1.185, 86.238] }],
  ],
  'Regulation': [
    [52, 'cage_enhancer', 'text', 'Overlapping CAGE enhancer.', { list: true }],
    [53, 'cage_promoter', 'text', 'Overlapping CAGE promoter.', { list: true }],
    [54, 'genehancer', 'text', 'Overlapping GeneHancer element and its target genes.', { list: true }],
    [55, 'super_enhancer', 'text', 'Overlapping super-enhancers and their targets.'],
    [56, 'remap_overlap_tf', 'float', 'Transcription factors that bind here in ReMap.', { range: [1, 350], default: -0.5 }],
    [57, 'remap_overlap_cl', 'float', 'Factor and cell line pairs that bind here in ReMap.', { range: [1, 1068], default: -0.5 }],
  ],
  'Mutation rate': [
    [58, 'filter_value', 'text', 'Roulette flags: low quality, unusual pentamer or factor binding site.'],
    [59, 'pn', 'text', 'The five bases centred on the variant.'],
    [60, 'mr', 'float', 'Roulette mutation rate.'],
    [61, 'ar', 'float', 'Adjusted Roulette mutation rate.'],
    [62, 'mg', 'float', 'Mutation rate by the gnomAD model.'],
    [63, 'mc', 'float', 'Mutation rate by the Carlson model.'],
  ],
  'Sequence context': [
    [64, 'gc', 'float', 'GC fraction within 75 bases.', { range: [0, 1], default: 0.42 }],
    [65, 'cpg', 'float', 'CpG fraction within 75 bases.', { range: [0, 0.6], default: 0.02 }],
    [66, 'min_dist_tss', 'integer', 'Bases to the nearest transcript start.', { range: [1, 3604058], default: 1e7 }],
    [67, 'min_dist_tse', 'integer', 'Bases to the nearest transcript end.', { range: [1, 3610636], default: 1e7 }],
    [68, 'bstatistic', 'float', 'Background selection. Lower means stronger selection.', { range: [0, 1000], default: 800 }],
    [69, 'recombination_rate', 'float', 'Local recombination rate.', { range: [0, 54.96], default: 0 }],
    [70, 'nucdiv', 'float', 'Local nucleotide diversity.', { range: [0.05, 60.25], default: 0 }],
  ],
  'Mappability': [
    [71, 'k24_bismap', 'float', 'Mappability of 24-base bisulfite reads.', { range: [0, 1], default: 0 }],
    [72, 'k24_umap', 'float', 'Mappability of 24-base reads.', { range: [0, 1], default: 0 }],
    [73, 'k36_bismap', 'float', 'Mappability of 36-base bisulfite reads.', { range: [0, 1], default: 0 }],
    [74, 'k36_umap', 'float', 'Mappability of 36-base reads.', { range: [0, 1], default: 0 }],
    [75, 'k50_bismap', 'float', 'Mappability of 50-base bisulfite reads.', { range: [0, 1], default: 0 }],
    [76, 'k50_umap', 'float', 'Mappability of 50-base reads.', { range: [0, 1], default: 0 }],
    [77, 'k100_bismap', 'float', 'Mappability of 100-base bisulfite reads.', { range: [0, 1], default: 0 }],
    [78, 'k100_umap', 'float', 'Mappability of 100-base reads.', { range: [0, 1], default: 0 }],
  ],
  'Conservation': [
    [79, 'priphcons', 'float', 'phastCons across primates.', { range: [0, 0.999], default: 0 }],
    [80, 'mamphcons', 'float', 'phastCons across mammals.', { range: [0, 1], default: 0 }],
    [81, 'verphcons', 'float', 'phastCons across vertebrates.', { range: [0, 1], default: 0 }],
    [82, 'priphylop', 'float', 'phyloP across primates.', { range: [-10.761, 0.595], default: -0.029 }],
    [83, 'mamphylop', 'float', 'phyloP across mammals.', { range: [-20, 4.494], default: -0.005 }],
    [84, 'verphylop', 'float', 'phyloP across vertebrates.', { range: [-20, 11.295], default: 0.042 }],
    [85, 'gerp_n', 'float', 'GERP++ neutral rate.', { range: [0, 19.8], default: 3 }],
    [86, 'gerp_s', 'float', 'GERP++ rejected substitutions.', { range: [-39.5, 19.8], default: -0.2 }],
  ],
  'Chromatin states': [
    [87, 'chmm_e1', 'float', 'Cell types, of 48, in ChromHMM state E1 (poised).', { default: 1.92 }],
    [88, 'chmm_e2', 'float', 'Cell types, of 48, in ChromHMM state E2 (repressed).', { default: 1.92 }],
    [89, 'chmm_e3', 'float', 'Cell types, of 48, in ChromHMM state E3 (dead).', { default: 1.92 }],
    [90, 'chmm_e4', 'float', 'Cell types, of 48, in ChromHMM state E4 (dead).', { default: 1.92 }],
    [91, 'chmm_e5', 'float', 'Cell types, of 48, in ChromHMM state E5 (repressed).', { default: 1.92 }],
    [92, 'chmm_e6', 'float', 'Cell types, of 48, in ChromHMM state E6 (repressed).', { default: 1.92 }],
    [93, 'chmm_e7', 'float', 'Cell types, of 48, in ChromHMM state E7 (weak).', { default: 1.92 }],
    [94, 'chmm_e8', 'float', 'Cell types, of 48, in ChromHMM state E8 (gene).', { default: 1.92 }],
    [95, 'chmm_e9', 'float', 'Cell types, of 48, in ChromHMM state E9 (gene).', { default: 1.92 }],
    [96, 'chmm_e10', 'float', 'Cell types, of 48, in ChromHMM state E10 (gene).', { default: 1.92 }],
    [97, 'chmm_e11', 'float', 'Cell types, of 48, in ChromHMM state E11 (gene).', { default: 1.92 }],
    [98, 'chmm_e12', 'float', 'Cell types, of 48, in ChromHMM state E12 (distal).', { default: 1.92 }],
    [99, 'chmm_e13', 'float', 'Cell types, of 48, in ChromHMM state E13 (distal).', { default: 1.92 }],
    [100, 'chmm_e14', 'float', 'Cell types, of 48, in ChromHMM state E14 (distal).', { default: 1.92 }],
    [101, 'chmm_e15', 'float', 'Cell types, of 48, in ChromHMM state E15 (weak).', { default: 1.92 }],
    [102, 'chmm_e16', 'float', 'Cell types, of 48, in ChromHMM state E16 (tss).', { default: 1.92 }],
    [103, 'chmm_e17', 'float', 'Cell types, of 48, in ChromHMM state E17 (proximal).', { default: 1.92 }],
    [104, 'chmm_e18', 'float', 'Cell types, of 48, in ChromHMM state E18 (proximal).', { default: 1.92 }],
    [105, 'chmm_e19', 'float', 'Cell types, of 48, in ChromHMM state E19 (tss).', { default: 1.92 }],
    [106, 'chmm_e20', 'float', 'Cell types, of 48, in ChromHMM state E20 (poised).', { default: 1.92 }],
    [107, 'chmm_e21', 'float', 'Cell types, of 48, in ChromHMM state E21 (dead).', { default: 1.92 }],
    [108, 'chmm_e22', 'float', 'Cell types, of 48, in ChromHMM state E22 (repressed).', { default: 1.92 }],
    [109, 'chmm_e23', 'float', 'Cell types, of 48, in ChromHMM state E23 (weak).', { default: 1.92 }],
    [110, 'chmm_e24', 'float', 'Cell types, of 48, in ChromHMM state E24 (distal).', { default: 1.92 }],
    [111, 'chmm_e25', 'float', 'Cell types, of 48, in ChromHMM state E25 (distal).', { default: 1.92 }],
  ],
  'Epigenetic marks': [
    [112, 'encodeh3k4me1_sum', 'float', 'Highest H3K4me1 signal in 13 ENCODE lines.', { range: [0.015, 91.954], default: 0.37 }],
    [113, 'encodeh3k4me2_sum', 'float', 'Highest H3K4me2 signal in 14 ENCODE lines.', { range: [0.024, 148.887], default: 0.37 }],
    [114, 'encodeh3k4me3_sum', 'float', 'Highest H3K4me3 signal in 14 ENCODE lines.', { range: [0.012, 239.512], default: 0.38 }],
    [115, 'encodeh3k9ac_sum', 'float', 'Highest H3K9ac signal in 13 ENCODE lines.', { range: [0.019, 281.187], default: 0.41 }],
    [116, 'encodeh3k9me3_sum', 'float', 'Highest H3K9me3 signal in 14 ENCODE lines.', { range: [0.011, 58.712], default: 0.38 }],
    [117, 'encodeh3k27ac_sum', 'float', 'Highest H3K27ac signal in 14 ENCODE lines.', { range: [0.013, 288.608], default: 0.36 }],
    [118, 'encodeh3k27me3_sum', 'float', 'Highest H3K27me3 signal in 14 ENCODE lines.', { range: [0.014, 87.122], default: 0.47 }],
    [119, 'encodeh3k36me3_sum', 'float', 'Highest H3K36me3 signal in 10 ENCODE lines.', { range: [0.009, 56.176], default: 0.39 }],
    [120, 'encodeh3k79me2_sum', 'float', 'Highest H3K79me2 signal in 13 ENCODE lines.', { range: [0.015, 118.706], default: 0.34 }],
    [121, 'encodeh4k20me1_sum', 'float', 'Highest H4K20me1 signal in 11 ENCODE lines.', { range: [0.054, 73.23], default: 0.47 }],
    [122, 'encodeh2afz_sum', 'float', 'Highest H2A.Z signal in 13 ENCODE lines.', { range: [0.031, 96.072], default: 0.42 }],
    [123, 'encode_dnase_sum', 'float', 'Highest DNase signal in 12 ENCODE lines.', { range: [0.001, 118672], default: 0 }],
    [124, 'encodetotal_rna_sum', 'float', 'Highest RNA signal in 10 ENCODE lines.', { range: [0, 92282.7] }],
  ],
  'Mutation density': [
    [125, 'freq100bp', 'float', 'SNVs with MAF over 0.05 in a 100-base window.', { range: [0, 13], default: 0 }],
    [126, 'rare100bp', 'float', 'SNVs with MAF under 0.05 in a 100-base window.', { range: [0, 31], default: 0 }],
    [127, 'sngl100bp', 'float', 'Singleton SNVs in a 100-base window.', { range: [0, 99], default: 0 }],
    [128, 'freq1000bp', 'float', 'SNVs with MAF over 0.05 in a 1,000-base window.', { range: [0, 73], default: 0 }],
    [129, 'rare1000bp', 'float', 'SNVs with MAF under 0.05 in a 1,000-base window.', { range: [0, 74], default: 0 }],
    [130, 'sngl1000bp', 'float', 'Singleton SNVs in a 1,000-base window.', { range: [0, 658], default: 0 }],
    [131, 'freq10000bp', 'float', 'SNVs with MAF over 0.05 in a 10,000-base window.', { range: [0, 443], default: 0 }],
    [132, 'rare10000bp', 'float', 'SNVs with MAF under 0.05 in a 10,000-base window.', { range: [0, 355], default: 0 }],
    [133, 'sngl10000bp', 'float', 'Singleton SNVs in a 10,000-base window.', { range: [0, 4750], default: 0 }],
  ],
  '1000 Genomes': [
    [134, 'tg_all', 'float', '1000 Genomes frequency in all samples.', { list: true, block: 'tg' }],
    [135, 'tg_afr', 'float', '1000 Genomes frequency in Africans.', { list: true, block: 'tg' }],
    [136, 'tg_amr', 'float', '1000 Genomes frequency in admixed Americans.', { list: true, block: 'tg' }],
    [137, 'tg_eas', 'float', '1000 Genomes frequency in East Asians.', { list: true, block: 'tg' }],
    [138, 'tg_eur', 'float', '1000 Genomes frequency in Europeans.', { list: true, block: 'tg' }],
    [139, 'tg_sas', 'float', '1000 Genomes frequency in South Asians.', { list: true, block: 'tg' }],
  ],
  'gnomAD': [
    [140, 'af_total', 'float', 'gnomAD frequency in all samples.', { list: true, block: 'af' }],
    [141, 'af_male', 'float', 'gnomAD frequency in males.', { block: 'af' }],
    [142, 'af_female', 'float', 'gnomAD frequency in females.', { block: 'af' }],
    [143, 'af_afr', 'float', 'gnomAD frequency in African samples.', { block: 'af' }],
    [144, 'af_afr_male', 'float', 'gnomAD frequency in African males.', { block: 'af' }],
    [145, 'af_afr_female', 'float', 'gnomAD frequency in African females.', { block: 'af' }],
    [146, 'af_ami', 'float', 'gnomAD frequency in Amish samples.', { block: 'af' }],
    [147, 'af_ami_male', 'float', 'gnomAD frequency in Amish males.', { block: 'af' }],
    [148, 'af_ami_female', 'float', 'gnomAD frequency in Amish females.', { block: 'af' }],
    [149, 'af_amr', 'float', 'gnomAD frequency in admixed American samples.', { block: 'af' }],
    [150, 'af_amr_male', 'float', 'gnomAD frequency in admixed American males.', { block: 'af' }],
    [151, 'af_amr_female', 'float', 'gnomAD frequency in admixed American females.', { block: 'af' }],
    [152, 'af_asj', 'float', 'gnomAD frequency in Ashkenazi Jewish samples.', { block: 'af' }],
    [153, 'af_asj_male', 'float', 'gnomAD frequency in Ashkenazi Jewish males.', { block: 'af' }],
    [154, 'af_asj_female', 'float', 'gnomAD frequency in Ashkenazi Jewish females.', { block: 'af' }],
    [155, 'af_eas', 'float', 'gnomAD frequency in East Asian samples.', { block: 'af' }],
    [156, 'af_eas_male', 'float', 'gnomAD frequency in East Asian males.', { block: 'af' }],
    [157, 'af_eas_female', 'float', 'gnomAD frequency in East Asian females.', { block: 'af' }],
    [158, 'af_fin', 'float', 'gnomAD frequency in Finnish samples.', { block: 'af' }],
    [159, 'af_fin_male', 'float', 'gnomAD frequency in Finnish males.', { block: 'af' }],
    [160, 'af_fin_female', 'float', 'gnomAD frequency in Finnish females.', { block: 'af' }],
    [161, 'af_nfe', 'float', 'gnomAD frequency in non-Finnish European samples.', { block: 'af' }],
    [162, 'af_nfe_male', 'float', 'gnomAD frequency in non-Finnish European males.', { block: 'af' }],
    [163, 'af_nfe_female', 'float', 'gnomAD frequency in non-Finnish European females.', { block: 'af' }],
    [164, 'af_oth', 'float', 'gnomAD frequency in remaining samples.', { block: 'af' }],
    [165, 'af_oth_male', 'float', 'gnomAD frequency in remaining males.', { block: 'af' }],
    [166, 'af_oth_female', 'float', 'gnomAD frequency in remaining females.', { block: 'af' }],
    [167, 'af_sas', 'float', 'gnomAD frequency in South Asian samples.', { block: 'af' }],
    [168, 'af_sas_male', 'float', 'gnomAD frequency in South Asian males.', { block: 'af' }],
    [169, 'af_sas_female', 'float', 'gnomAD frequency in South Asian females.', { block: 'af' }],
  ],
  'Consequence': [
    [170, 'gene', 'text', 'The gene in which the variant has its gravest consequence. In a set of genes, it is one of those.', { block: 'consequence', separators: ',' }],
    [171, 'transcript', 'text', 'The transcript that the consequence and the c. and p. names are for.', { block: 'consequence' }],
    [198, 'refseq', 'text', "That transcript's RefSeq accession: its own, or the one that MANE pairs with this version of it.", { block: 'consequence' }],
    [199, 'mane', 'text', 'select or plus_clinical, where that transcript is in MANE.', { block: 'consequence', vocabulary: MANE_STATUSES }],
    [172, 'consequence', 'text', 'Sequence Ontology terms, the gravest first, joined by &.', { block: 'consequence', separators: '&' }],
    [173, 'exon', 'text', 'The exon and the number of exons, as 4/23.', { block: 'consequence' }],
    [174, 'hgvsc', 'text', 'HGVS c. or n. name on that transcript.', { block: 'consequence' }],
    [175, 'hgvsp', 'text', 'HGVS protein name.', { block: 'consequence' }],
    [176, 'hgvsg', 'text', 'HGVS genomic name. An insertion or deletion has one only where the reference is loaded.'],
    [200, 'nmd', 'text', "For a new stop, a frameshift's too: whether nonsense-mediated decay is expected, or the transcript escapes it.", { block: 'consequence', vocabulary: DECAY_CALLS }],
  ],
  'Clinical evidence': [
    [177, 'clinvar_id', 'text', "ClinVar's variation id, as in VCV000017661 without its prefix and zeros.", { block: 'clinical' }],
    [178, 'clnsigconf', 'text', 'The classes behind a conflict, each with its number of submissions.', { block: 'clinical', separators: '|' }],
    [195, 'onc', 'text', "ClinVar's oncogenicity classification, such as Likely_oncogenic.", { block: 'clinical', separators: '|' }],
    [196, 'sci', 'text', "ClinVar's somatic clinical impact, such as Tier_I_-_Strong.", { block: 'clinical', separators: '|' }],
  ],
  'Genotype counts': [
    [179, 'cohort_hom', 'integer', 'Homozygotes in the cohort. On X, also males whom the file codes as diploid. On MT, homoplasmic samples.', { block: 'cohort' }],
    [180, 'cohort_hemi', 'integer', 'Hemizygotes in the cohort.', { block: 'cohort' }],
  ],
  'gnomAD evidence': [
    [181, 'gnomad_ac', 'integer', 'Allele count of the gnomAD call that gave af_total.', { block: 'af' }],
    [182, 'gnomad_an', 'integer', 'Allele number of that call.', { block: 'af' }],
    [183, 'gnomad_hom', 'integer', 'Its homozygotes. On MT, homoplasmic samples.', { block: 'af' }],
    [184, 'gnomad_hemi', 'integer', 'Its hemizygotes.', { block: 'af' }],
    [185, 'gnomad_filter', 'text', 'PASS, or the quality filters that it failed.', { block: 'af', separators: ';' }],
    [186, 'grpmax', 'text', 'The genetic ancestry group in which the variant is most frequent.', { block: 'af' }],
    [187, 'grpmax_af', 'float', 'Its frequency in that group.', { block: 'af' }],
    [188, 'faf95', 'float', 'Filtering allele frequency: the highest lower 95% bound among the groups.', { block: 'af' }],
    [194, 'faf95_group', 'text', 'The genetic ancestry group that faf95 is of.', { block: 'af' }],
    [193, 'af_mid', 'float', 'gnomAD frequency in Middle Eastern samples.', { block: 'af' }],
  ],
  'Further scores': [
    [189, 'revel', 'float', 'REVEL score of a missense variant. Higher is more damaging.', { range: [0, 1] }],
    [190, 'spliceai', 'float', "The largest of SpliceAI's four delta scores.", { range: [0, 1] }],
    [191, 'am_pathogenicity', 'float', 'AlphaMissense score. Higher is more damaging.', { range: [0, 1] }],
    [192, 'am_class', 'text', 'AlphaMissense call: likely_benign, ambiguous or likely_pathogenic.'],
  ],
} as const satisfies Record<string, readonly Declaration[]>;
