// The detached process that owns mongod. It reads mongod's path from standard input, and writes a line to standard output
// once it can be connected to.

import { createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { messageOf } from '../../errors.ts';
import { foldersUnder } from '../folders.ts';
import { takeSupervision } from './control.ts';
import { Supervisor } from './supervisor.ts';

const folders = foldersUnder(process.argv[2] as string);
const binary = await text(process.stdin);
// None was found, or whoever was looking for one has gone.
if (!binary) process.exit(0);

// The process that started this one may be gone by the time it writes.
process.stdout.on('error', () => {});

try {
  // From here, socket paths are short however long the data folder's is.
  process.chdir(folders.run);
  const control = createServer({ allowHalfOpen: true });
  const resign = await takeSupervision('.', control);
  if (resign) {
    const supervisor = new Supervisor(binary, folders, () => {
      resign();
      // Exiting closes every connection, which ends the last release and sends latecomers to a new supervisor.
      process.exit(0);
    });
    control.on('connection', (user) => supervisor.accept(user));
    process.stdout.write('listening\n');
  }
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
