import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { SiteQuery } from './generated/operations.ts';

export type Field = SiteQuery['fields'][number];

/** What is loaded, and the field dictionary. */
export const SiteContext = createContext<SiteQuery | undefined>(undefined);

export const useSite = (): SiteQuery => useContext(SiteContext) as SiteQuery;

export function groupsOf(fields: readonly Field[]): [string, Field[]][] {
  const names = new Set(fields.map(({ group }) => group));
  return [...names].map((name) => [name, fields.filter(({ group }) => group === name)]);
}
