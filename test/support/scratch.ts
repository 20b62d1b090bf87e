import { randomUUID } from 'node:crypto';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';

/** Everything made here is removed when the run ends. */
export function scratchFolder() {
  return mkdtempSync(join(inject('scratch'), 'case-'));
}

export function scratchFile(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** The URI of an empty database on the run's mongod. */
export function freshDatabase() {
  return inject('mongoUri').replace(/^(mongodb:\/\/[^/]*)\/?/, `$1/t${randomUUID().slice(0, 8)}`);
}
