// Shows that an import's memory and speed do not depend on the size of its file.
import { figure, printTable, verdict } from './support/measure.ts';
import { run, VARGATE } from './support/processes.ts';
import { generatedCsv, inWorkspace, note } from './support/workspace.ts';

const SMALL = Number(process.argv[2] ?? 200_000);
const LARGE = Number(process.argv[3] ?? 2_000_000);
const ALLOWED_MB = 600;
const ALLOWED_SLOWDOWN = 0.25;

await inWorkspace(async ({ uriOf }) => {
  const rows: string[][] = [];
  const speeds: number[] = [];
  for (const [index, count] of [SMALL, LARGE].entries()) {
    const file = await generatedCsv(count);
    note(`importing ${figure(count)} rows`);
    const { seconds, peakMb } = await run([...VARGATE, 'import', file], { MONGODB_URI: uriOf(`import${index}`) });
    speeds.push(count / seconds);
    rows.push([...[count, seconds, count / seconds, peakMb].map(figure), verdict(peakMb > 0 && peakMb < ALLOWED_MB)]);
  }
  printTable(['Rows', 'Seconds', 'Rows/s', 'Peak memory, MB', `Under ${ALLOWED_MB} MB`], rows);
  const [small = 0, large = 0] = speeds;
  printTable(
    ['Rows/s of the large file, as a share of the small', `At most ${ALLOWED_SLOWDOWN * 100}% slower`],
    [[`${figure((100 * large) / small)}%`, verdict(large / small >= 1 - ALLOWED_SLOWDOWN)]],
  );
});
