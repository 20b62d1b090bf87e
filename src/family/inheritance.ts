import { type Genotype, type Place, ZYGOSITIES } from './genotype.ts';
import type { Family, Member } from './pedigree.ts';

export const MODELS = ['de-novo', 'dominant', 'recessive', 'x-linked', 'compound-het', 'mitochondrial'] as const;
export type Model = (typeof MODELS)[number];

/** One allele's genotypes, in the order of a family's members. */
export type Genotypes = readonly Genotype[];

type Test = (genotype: Genotype, member: Member, all: Genotypes) => boolean;

/** A missing call passes no test. So it rules a model out in an affected member, and in nobody else. */
interface Rule {
  readonly places?: readonly Place[];
  readonly everyAffected: Test;
  readonly noUnaffected?: Test;
}

const carries: Test = (genotype) => genotype.carries;
const hasNoOtherAllele: Test = ({ zygosity }) => zygosity === 'hom' || zygosity === 'hemi';

/** For a compound heterozygote these are the demands on each allele alone. `arePaired` has the rest. */
const RULES: Record<Model, Rule> = {
  'de-novo': {
    everyAffected: (genotype, { parents }, all) =>
      genotype.carries && parents.length === 2 && !parents.some((parent) => all[parent]?.carries),
    noUnaffected: carries,
  },
  dominant: { everyAffected: carries, noUnaffected: carries },
  recessive: { places: ['autosome'], everyAffected: hasNoOtherAllele, noUnaffected: hasNoOtherAllele },
  // Where the sex is unknown, it is taken to be the one that keeps the allele.
  'x-linked': {
    places: ['X'],
    everyAffected: (...args) => (args[1].sex === 'female' ? hasNoOtherAllele : carries)(...args),
    noUnaffected: (...args) => (args[1].sex === 'male' ? carries : hasNoOtherAllele)(...args),
  },
  'compound-het': { places: ['autosome', 'X'], everyAffected: ({ zygosity }) => zygosity === 'het' },
  mitochondrial: { places: ['MT'], everyAffected: carries },
};

/** The models that an allele fits. `compound-het` among them means only that it may, if it has a partner. */
function modelsOf({ members }: Family, genotypes: Genotypes, place: Place): Model[] {
  return MODELS.filter((model) => {
    const { places, everyAffected, noUnaffected } = RULES[model];
    if (places && !places.includes(place)) return false;
    return members.every((member, index) => {
      const genotype = genotypes[index] as Genotype;
      if (!member.isAffected) return member.isAffected === undefined || !noUnaffected?.(genotype, member, genotypes);
      // A male has one X, whatever his call says.
      if (model === 'compound-het' && place === 'X' && member.sex === 'male') return false;
      return everyAffected(genotype, member, genotypes);
    });
  });
}

/** Beyond so many members, few alleles share their zygosities. */
const MOST_MEMBERS_REMEMBERED = 6;
const PLACES: readonly Place[] = ['autosome', 'X', 'Y', 'MT'];

/** Gives `modelsOf` for one family. That depends only on the zygosities and the place, so alleles share their lists. */
export function modelFinder(family: Family): (genotypes: Genotypes, place: Place) => readonly Model[] {
  if (family.members.length > MOST_MEMBERS_REMEMBERED) return (genotypes, place) => modelsOf(family, genotypes, place);
  const known = new Map<number, readonly Model[]>();
  return (genotypes, place) => {
    let key = PLACES.indexOf(place);
    for (const { zygosity } of genotypes) key = key * 8 + (zygosity ? ZYGOSITIES.indexOf(zygosity) + 1 : 0);
    if (!known.has(key)) known.set(key, modelsOf(family, genotypes, place));
    return known.get(key) as readonly Model[];
  };
}

function areOnOneCopy({ parents }: Member, index: number, a: Genotypes, b: Genotypes): boolean {
  const first = a[index] as Genotype;
  const second = b[index] as Genotype;
  if (first.copy !== undefined && first.copy === second.copy && first.call.phase?.set === second.call.phase?.set)
    return true;
  return (
    parents.some((parent) => a[parent]?.carries && b[parent]?.carries) &&
    parents.some((parent) => a[parent]?.zygosity === 'ref' && b[parent]?.zygosity === 'ref')
  );
}

/** Whether two alleles of one gene, each of which may be `compound-het`, are so together. */
export function arePaired({ members }: Family, a: Genotypes, b: Genotypes): boolean {
  for (let index = 0; index < members.length; index++) {
    const member = members[index] as Member;
    if (member.isAffected === false && a[index]?.carries && b[index]?.carries) return false;
    if (member.isAffected && areOnOneCopy(member, index, a, b)) return false;
  }
  return true;
}
