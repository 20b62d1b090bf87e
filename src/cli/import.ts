import { openFile } from '../formats/input.ts';
import { importFile } from '../import/import-file.ts';
import type { ImportReport } from '../import/report.ts';
import type { Store } from '../store/store.ts';
import type { Assembly } from '../variant/chromosomes.ts';
import { formatCount } from '../variant/errors.ts';
import { EXIT, type ExitStatus } from './exit-status.ts';
import { Progress } from './progress.ts';
import { describeRows } from './status.ts';
import { describeFailure, say } from './terminal.ts';
import { withStore } from './with-store.ts';

export interface ImportFlags {
  readonly source?: string;
  readonly assembly?: Assembly;
}

function reportLines(path: string, report: ImportReport, seconds: number): string[] {
  const { format, source, release, rows, variants, skips, unusedColumns } = report;
  const [added, changed, unchanged] = [variants.added, variants.changed, variants.unchanged].map(formatCount);
  return [
    `${path}: ${format}${release ? ` of ${release}` : ''}, source "${source}", ${seconds.toFixed(1)} s`,
    `  ${describeRows(rows)}`,
    ...(Object.values(variants).some(Boolean)
      ? [`  variants: ${added} new, ${changed} changed, ${unchanged} unchanged`]
      : []),
    ...[...skips].map(([reason, count]) => `  skipped ${formatCount(count)}: ${reason}`),
    ...(unusedColumns.length > 0 ? [`  not used: ${unusedColumns.join(', ')}`] : []),
  ];
}

async function importPath(store: Store, path: string, flags: ImportFlags): Promise<ImportReport> {
  const input = await openFile(path);
  const progress = new Progress(input.name);
  const report = await importFile(store, input, {
    ...flags,
    onNotice: (notice) => say(`Note: ${notice}.`),
    onRejection: ({ line, reason }) => say(`${path}:${line}: rejected: ${reason}`),
    onProgress: (activity, count) =>
      activity === 'reading'
        ? progress.show(count, 'rows', input.fractionRead)
        : progress.show(count, 'variants merged again'),
  });
  for (const line of reportLines(path, report, progress.seconds)) say(line);
  return report;
}

export function importPaths(paths: readonly string[], flags: ImportFlags): Promise<ExitStatus> {
  return withStore(async (store) => {
    let status: ExitStatus = EXIT.done;
    for (const [index, path] of paths.entries()) {
      try {
        const { rows } = await importPath(store, path, flags);
        if (rows.rejected > 0) status = EXIT.rowsRejected;
      } catch (error) {
        say(`vargate: ${path}: ${describeFailure(error)}`);
        if (index + 1 < paths.length) say(`Not imported: ${paths.slice(index + 1).join(', ')}`);
        return EXIT.failed;
      }
    }
    return status;
  });
}
