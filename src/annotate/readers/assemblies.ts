import { UserError } from '../../errors.ts';
import type { VcfHeader } from '../../formats/vcf/vcf.ts';
import { assemblyOfVcf } from '../../formats/vcf/vcf-assembly.ts';
import { noChainFrom } from '../../store/finding/finder.ts';
import { assemblyOf } from '../../store/meta.ts';
import type { Store } from '../../store/store.ts';
import type { Assembly, ShownAssembly } from '../../variant/chromosomes.ts';

/** The assembly that a file of questions is taken to be of. */
export interface Assemblies {
  readonly expected: Assembly;
  /** Whether the sender said so. Otherwise it is the store's. */
  readonly isAsked?: boolean;
  /** Another that a file may state, since it can be lifted. */
  readonly liftable?: Assembly | undefined;
}

export async function assembliesFor(store: Store, asked: Assembly | undefined): Promise<Assemblies> {
  const own = assemblyOf(await store.meta());
  const liftable = await store.liftableAssembly();
  if (asked && asked !== own && asked !== liftable) throw noChainFrom(asked, own);
  return asked ? { expected: asked, isAsked: true } : { expected: own, liftable };
}

/** Whether positions of this assembly can be answered, as they are or lifted. */
export function isAccepted(assembly: ShownAssembly, { expected, liftable }: Assemblies): assembly is Assembly {
  return assembly === expected || assembly === liftable;
}

/** `finding` is the words before the assembly, such as "the VCF declares". */
export function wrongAssembly(finding: string, shown: ShownAssembly, { expected, isAsked }: Assemblies): UserError {
  const expectation = `${isAsked ? 'the assembly given' : 'this store'} is ${expected}`;
  const advice = `; lift it over first${shown === 'another assembly' ? '' : ', or import a chain file'}`;
  return new UserError('wrong_assembly', `${finding} ${shown}, and ${expectation}${isAsked ? '' : advice}`);
}

/** The assembly that the lines below a header are of. */
export function assemblyBelow(header: VcfHeader, assemblies: Assemblies): Assembly {
  const declared = assemblyOfVcf(header) ?? assemblies.expected;
  if (!isAccepted(declared, assemblies)) throw wrongAssembly('the VCF declares', declared, assemblies);
  return declared;
}

/** Files that were joined must be of one assembly. */
export function requireSameAssembly(first: VcfHeader, later: VcfHeader, assemblies: Assemblies): void {
  const above = assemblyBelow(first, assemblies);
  const below = assemblyOfVcf(later);
  if (below && below !== above)
    throw new UserError(
      'wrong_assembly',
      `a later header of the VCF declares ${below}, and the lines above it are ${above}`,
    );
}
