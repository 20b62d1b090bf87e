// Builds the package into dist/, or into the folder given.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2] ?? 'dist';

rmSync(folder, { recursive: true, force: true });
const tsc = 'node_modules/typescript/bin/tsc';
execFileSync(process.execPath, [tsc, '--project', 'tsconfig.build.json', '--outDir', folder], { stdio: 'inherit' });
chmodSync(join(folder, 'src/cli/main.js'), 0o755);

const assets = join(folder, 'assets');
cpSync('src/web/static', assets, { recursive: true });
for (const name of ['swagger-ui.css', 'swagger-ui-bundle.js', 'swagger-ui-bundle.js.LICENSE.txt']) {
  cpSync(join('node_modules/swagger-ui-dist', name), join(assets, name));
}
cpSync('node_modules/swagger-ui-dist/LICENSE', join(assets, 'swagger-ui.LICENSE.txt'));
