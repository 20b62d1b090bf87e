import { execSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync } from 'node:fs';

const { bin } = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync('dist', { recursive: true, force: true });
execSync('tsc --project tsconfig.build.json', { stdio: 'inherit' });
chmodSync(bin.vargate, 0o755);
