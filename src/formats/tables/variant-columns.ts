import { ASSEMBLIES, type Assembly, assemblyStatedBy, type ShownAssembly } from '../../variant/chromosomes.ts';
import { columnKey } from './table.ts';

/** Which columns of a table name its variants. −1 is a column that it lacks. */
export interface VariantColumns {
  readonly id: number;
  readonly chromosome: number;
  readonly position: number;
  readonly ref: number;
  readonly alt: number;
  readonly end: number;
  readonly assembly: number;
}

/** Column keys, the preferred one first. */
// biome-ignore format: lists
const KEYS: Record<keyof VariantColumns, readonly string[]> = {
  id: ['variantvcf', 'gnomadid', 'variantid', 'variant', 'varid'],
  chromosome: ['chromosome', 'chrom', 'chr', 'contig', 'chrname'],
  // GENPOS is REGENIE's position, but beside BP it is a genetic distance.
  position: ['positionvcf', 'position', 'pos', 'pos1based', 'bp', 'basepairlocation', 'start', 'startposition', 'genpos'],
  ref: ['refvcf', 'referenceallelevcf', 'ref', 'reference', 'refallele', 'referenceallele'],
  alt: [
    'altvcf', 'alternateallelevcf', 'alt', 'alternate', 'altallele', 'alternateallele', 'alternative', 'alternativeallele',
  ],
  end: ['end'],
  assembly: [
    'assembly', 'genomebuild', 'ncbibuild', 'build', 'genomeassembly', 'assemblyversion', 'assemblyname', 'assemblyid',
    'referencegenome', 'refgenome', 'referenceassembly', 'refassembly', 'referencebuild', 'refbuild', 'genomeversion',
    'referencegenomeversion', 'referencegenomebuild', 'referenceversion', 'genomereference', 'genomicbuild',
    'buildversion', 'hgbuild', 'hgversion', 'genome', 'grch', 'hg',
  ],
};

const BUILD_IN_KEY = /(?:grch|hg|build|ncbi|b)(?:3[678]|1[89])(?:p\d+)?/;

/** A column's key without the build that it may be named for, as `hg19_pos` is. */
interface HeaderCell {
  readonly key: string;
  readonly build?: ShownAssembly | undefined;
}

function columnOf(name: string): HeaderCell {
  const key = columnKey(name);
  const word = BUILD_IN_KEY.exec(key)?.[0];
  const build = word && assemblyStatedBy(word);
  return build ? { key: key.replace(word, ''), build } : { key };
}

function columnsFor(columns: readonly HeaderCell[], build: ShownAssembly | undefined): VariantColumns {
  const indexes = (wanted: ShownAssembly | undefined): Map<string, number> =>
    new Map(columns.flatMap(({ key, build }, index) => (build === wanted ? [[key, index] as const] : [])).reverse());
  const own = indexes(build);
  const plain = indexes(undefined);
  const find = (keys: readonly string[], ...among: Map<string, number>[]): number =>
    among.flatMap((present) => keys.flatMap((key) => present.get(key) ?? []))[0] ?? -1;
  return {
    id: find(KEYS.id, own),
    chromosome: find(KEYS.chromosome, own, plain),
    position: find(KEYS.position, own),
    ref: find(KEYS.ref, own, plain),
    alt: find(KEYS.alt, own, plain),
    end: find(KEYS.end, own),
    assembly: find(KEYS.assembly, plain),
  };
}

/** Of the coordinates for several builds, those of the store's. */
export function variantColumnsOf(names: readonly string[], store?: Assembly): VariantColumns {
  const columns = names.map(columnOf);
  const plain = columnsFor(columns, undefined);
  if (!columns.some(({ build }) => build)) return plain;
  const builds = [store, undefined, ...ASSEMBLIES, 'another assembly'] as const;
  const choices = builds.map((build) => columnsFor(columns, build));
  return (
    choices.find((choice) => choice.id >= 0 || hasCoordinates(choice)) ??
    choices.find(({ position }) => position >= 0) ??
    plain
  );
}

/** The usual columns, less those that the user named. A position named for a build brings that build's chromosome. */
export function mappedColumnsOf(
  names: readonly string[],
  mapped: Partial<VariantColumns>,
  store?: Assembly,
): VariantColumns {
  if (Object.keys(mapped).length === 0) return variantColumnsOf(names, store);
  const place = names[mapped.position ?? mapped.id ?? -1];
  const usual =
    place === undefined ? variantColumnsOf(names, store) : columnsFor(names.map(columnOf), columnOf(place).build);
  // An id or an end beside mapped coordinates may well be of another assembly.
  return { ...usual, id: -1, end: -1, ...mapped };
}

export function hasCoordinates({ chromosome, position, ref, alt }: VariantColumns): boolean {
  return Math.min(chromosome, position, ref, alt) >= 0;
}

/** The build in a column's name. */
export function buildOfColumn(name: string | undefined): ShownAssembly | undefined {
  return name === undefined ? undefined : columnOf(name).build;
}

/** The table's position column for this build, or −1. */
export function positionColumnFor(names: readonly string[], build: Assembly): number {
  return columnsFor(names.map(columnOf), build).position;
}
