// Builds the package into dist/, or into the folder given.
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2] ?? 'dist';

rmSync(folder, { recursive: true, force: true });
const tsc = 'node_modules/typescript/bin/tsc';
execFileSync(process.execPath, [tsc, '--project', 'tsconfig.build.json', '--outDir', folder], { stdio: 'inherit' });
chmodSync(join(folder, 'src/cli/main.js'), 0o755);
