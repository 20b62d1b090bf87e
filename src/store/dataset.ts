import type { Assembly } from '../variant/chromosomes.ts';
import { RegionSet } from '../variant/region-set.ts';
import {
  assemblyOf,
  type ImportEntry,
  type Meta,
  pendingSetUp,
  type RowCounts,
  unfinishedReplacements,
} from './meta.ts';
import type { Store } from './store.ts';

export interface SourceFile {
  readonly name: string;
  readonly release: string | null;
  readonly sha256: string | null;
  readonly imported_at: string;
  readonly finished: boolean;
  readonly rows: RowCounts;
}

export interface Source {
  readonly name: string;
  readonly kind: string;
  readonly release: string | null;
  /** Of all its files, oldest first. */
  readonly releases: string[];
  readonly finished: boolean;
  readonly files: SourceFile[];
}

/** What is loaded, as `status --json` and /v1/dataset show it. */
export interface Dataset {
  readonly assembly: Assembly;
  readonly revision: string;
  readonly synthetic: boolean;
  readonly unfinished: boolean;
  readonly cohort_source: string | null;
  readonly counts: { readonly variants: number; readonly snv: number; readonly indel: number };
  readonly sources: Source[];
}

/** A later run over the same file stands in for an earlier one. */
function isRepeatedBy(earlier: ImportEntry, later: ImportEntry): boolean {
  if (later.generation <= earlier.generation || later.source !== earlier.source) return false;
  if (!earlier.finishedAt) return later.file === earlier.file;
  if (later.checksum !== earlier.checksum) return false;
  const covered = RegionSet.of(later.spans);
  return earlier.spans === later.spans || earlier.spans.every((span) => covered.contains(span));
}

export function sourcesOf(imports: readonly ImportEntry[]): Source[] {
  const live = imports.filter(({ retired }) => !retired);
  const current = live.filter((entry) => !live.some((later) => isRepeatedBy(entry, later)));
  return [...new Set(current.map(({ source }) => source))].sort().map((name) => {
    const entries = current.filter(({ source }) => source === name);
    const files = entries.map((entry) => ({
      name: entry.file,
      release: entry.release ?? null,
      sha256: entry.checksum ?? null,
      imported_at: (entry.finishedAt ?? entry.startedAt).toISOString(),
      finished: entry.finishedAt !== undefined && !entry.provisional,
      rows: entry.rows,
    }));
    const releases = [...new Set(entries.flatMap(({ release }) => release ?? []))].sort();
    const kind = entries.at(-1)?.kind ?? '';
    return {
      name,
      kind,
      release: releases.at(-1) ?? null,
      releases,
      finished: files.every(({ finished }) => finished),
      files,
    };
  });
}

/** A source that setup has still to begin has no file, and no kind yet. */
export function allSourcesOf(meta: Meta): Source[] {
  const sources = sourcesOf(meta.imports);
  const pending = pendingSetUp(meta);
  return [
    ...sources.map((source) => (pending.includes(source.name) ? { ...source, finished: false } : source)),
    ...pending
      .filter((name) => !sources.some((source) => source.name === name))
      .map((name) => ({ name, kind: 'pending', release: null, releases: [], finished: false, files: [] })),
  ];
}

export function datasetOf(meta: Meta, snv: number, indel: number): Dataset {
  const sources = allSourcesOf(meta);
  return {
    assembly: assemblyOf(meta),
    revision: meta.revision,
    synthetic: meta.synthetic,
    unfinished: meta.writing || unfinishedReplacements(meta).length > 0 || sources.some(({ finished }) => !finished),
    cohort_source: meta.cohortSource ?? null,
    counts: { variants: snv + indel, snv, indel },
    sources,
  };
}

export async function describeDataset(store: Store): Promise<Dataset> {
  const everything = store.everything();
  return datasetOf(
    ...(await Promise.all([store.meta(), everything.count({ kind: 'SNV' }), everything.count({ kind: 'INDEL' })])),
  );
}
