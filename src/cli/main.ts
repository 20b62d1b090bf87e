#!/usr/bin/env node

import { EXIT } from './exit-status.ts';
import { withHeadStart } from './managed-mongod.ts';

async function fail(error: unknown): Promise<void> {
  const { describeFailure, say } = await import('./terminal.ts');
  say(`vargate: ${describeFailure(error)}`);
  process.exitCode = EXIT.failed;
}

// A failed write must not stop a change of the store midway, so it is told of at the end.
let unwritten: NodeJS.ErrnoException | undefined;
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // Whoever reads the output may have seen enough, as `head` does.
  if (error.code !== 'EPIPE') unwritten ??= error;
});
process.stderr.on('error', () => undefined);
process.once('beforeExit', async () => {
  if (unwritten && process.exitCode !== EXIT.failed)
    await fail(new (await import('./output.ts')).OutputError(unwritten));
});

await withHeadStart(process.argv.slice(2), async () => (await import('./program.ts')).program.parseAsync()).catch(fail);
