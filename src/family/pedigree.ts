import { quote, UserError } from '../errors.ts';
import type { Sex } from './genotype.ts';

/** One line of a PED file. What it leaves unknown is absent. */
export interface Person {
  readonly line: number;
  readonly family: string;
  readonly id: string;
  readonly father?: string | undefined;
  readonly mother?: string | undefined;
  readonly sex?: Sex | undefined;
  readonly isAffected?: boolean | undefined;
}

/** A person who is a sample of the VCF. */
export interface Member extends Pick<Person, 'sex' | 'isAffected'> {
  readonly name: string;
  /** The index of its column among the VCF's samples. */
  readonly sample: number;
  /** The indexes among the family's members of those parents that the VCF has. */
  readonly parents: readonly number[];
}

export interface Family {
  readonly name: string;
  readonly members: readonly Member[];
}

const PARENTS = [
  ['father', 'male'],
  ['mother', 'female'],
] as const;
const NAMES_SHOWN = 5;

export const someNames = (names: readonly string[]): string =>
  names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? ', …' : '');

const refuse = (line: number, cause: string): UserError =>
  new UserError('unreadable_file', `on line ${line}, ${cause}`);
const keyOf = (family: string, id: string): string => `${family}\t${id}`;

/** PLINK writes 0, or the person's own id, where it knows of no family. Then parenthood alone makes the families. */
function withFamilies(people: readonly Person[]): readonly Person[] {
  if (!people.every(({ family, id }) => family === '0' || family === id)) return people;
  const links = new Map<string, string>();
  const rootOf = (id: string): string => (links.has(id) ? rootOf(links.get(id) as string) : id);
  for (const { id, father, mother } of people)
    for (const parent of [father, mother])
      if (parent && rootOf(parent) !== rootOf(id)) links.set(rootOf(parent), rootOf(id));
  return people.map((person) => ({ ...person, family: rootOf(person.id) }));
}

/** Everyone by family and id, with the parents that have no line of their own. A parent's role gives its sex. */
function indexed(people: readonly Person[]): Map<string, Person> {
  const byKey = new Map<string, Person>();
  for (const person of people) {
    const twin = byKey.get(keyOf(person.family, person.id));
    const differs = twin && JSON.stringify({ ...twin, line: 0 }) !== JSON.stringify({ ...person, line: 0 });
    if (differs) throw refuse(person.line, `${quote(person.id)} is described otherwise than on line ${twin.line}`);
    if (!twin) byKey.set(keyOf(person.family, person.id), person);
  }
  for (const child of people) {
    for (const [role, sex] of PARENTS) {
      const { line, family, [role]: id } = child;
      if (id === undefined) continue;
      const parent = byKey.get(keyOf(family, id)) ?? { line, family, id };
      if (parent.sex && parent.sex !== sex)
        throw refuse(line, `the ${role} ${quote(id)} is ${parent.sex}; the father's column comes before the mother's`);
      byKey.set(keyOf(family, id), { ...parent, sex });
    }
  }
  return byKey;
}

function refuseCycles(byKey: ReadonlyMap<string, Person>): void {
  const open = new Set<Person>();
  const done = new Set<Person>();
  const visit = (person: Person): void => {
    if (done.has(person)) return;
    if (open.has(person)) throw refuse(person.line, `${quote(person.id)} is their own ancestor`);
    open.add(person);
    for (const id of [person.father, person.mother]) if (id) visit(byKey.get(keyOf(person.family, id)) as Person);
    done.add(person);
  };
  for (const person of byKey.values()) visit(person);
}

/** The families that have an affected member among a VCF's samples, and warnings of whoever is left out. */
export function familiesAmong(
  lines: readonly Person[],
  samples: readonly string[],
): { families: Family[]; warnings: string[] } {
  const people = withFamilies(lines);
  const byKey = indexed(people);
  refuseCycles(byKey);
  const columns = new Map(samples.map((name, sample) => [name, sample]));
  // PLINK names a VCF's samples by family and id together.
  const sampleOf = ({ family, id }: Person): number | undefined => columns.get(`${family}_${id}`) ?? columns.get(id);
  const everyone = [...byKey.values()];
  const present = everyone.filter((person) => sampleOf(person) !== undefined);
  if (present.length === 0)
    throw new UserError(
      'refused',
      `it names no sample of the VCF: it has ${someNames(everyone.map(({ id }) => id))}, and the VCF ${someNames(samples)}`,
    );

  const all = [...new Set(present.map(({ family }) => family))].map((name): Family => {
    const own = present.filter(({ family }) => family === name);
    const members = own.map((person) => ({
      name: samples[sampleOf(person) as number] as string,
      sample: sampleOf(person) as number,
      sex: person.sex,
      isAffected: person.isAffected,
      parents: own.flatMap(({ id }, index) => (id === person.father || id === person.mother ? [index] : [])),
    }));
    return { name, members };
  });
  const families = all.filter(({ members }) => members.some(({ isAffected }) => isAffected));
  if (families.length === 0)
    throw new UserError(
      'refused',
      'no sample of the VCF is affected; the sixth column is 2 for affected, and 1 for unaffected',
    );

  const described = new Set(people.map(({ family, id }) => keyOf(family, id)));
  const named = new Set(present.map(sampleOf));
  const findings = {
    'The VCF lacks these members, so they rule nothing in or out': everyone
      .filter((person) => sampleOf(person) === undefined && all.some(({ name }) => name === person.family))
      .map(({ id }) => id),
    'The PED file has no line for these parents, so they count as neither affected nor unaffected': present
      .filter(({ family, id }) => !described.has(keyOf(family, id)))
      .map(({ id }) => id),
    'These families have no affected sample, and are left out': all
      .filter((family) => !families.includes(family))
      .map(({ name }) => name),
    'The PED file does not name these samples, so they are left out': samples.filter((_, sample) => !named.has(sample)),
  };
  const warnings = Object.entries(findings).flatMap(([text, names]) =>
    names.length > 0 ? `${text}: ${someNames(names)}.` : [],
  );
  return { families, warnings };
}
