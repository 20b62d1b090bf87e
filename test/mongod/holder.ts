// Prints the URI of a data folder's mongod, and holds it until standard input ends.
import { once } from 'node:events';
import { acquireMongod } from '../../src/mongod/managed.ts';

const mongod = await acquireMongod({ dataDir: process.argv[2] as string, log: () => {} });
console.log(mongod.uri);
await once(process.stdin.resume(), 'end');
await mongod.release();
