// Builds the package into dist/, or into the folder given.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';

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

const { metafile } = buildSync({
  entryPoints: [
    { in: 'src/web/main.tsx', out: 'page' },
    { in: 'src/web/page.css', out: 'page' },
  ],
  outdir: assets,
  bundle: true,
  minify: true,
  metafile: true,
  format: 'esm',
  target: ['chrome111', 'firefox115', 'safari16.4'],
});

// The bundled libraries' licences ask that their notices travel with them.
const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
const libraries = new Set(bundled.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const notices = [...libraries].sort().flatMap((library) =>
  readdirSync(library)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${library.split('node_modules/').at(-1)}\n\n${readFileSync(join(library, name), 'utf8')}`),
);
writeFileSync(join(assets, 'page.LICENSE.txt'), notices.join('\n\n'));
