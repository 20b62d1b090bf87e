// Builds the package into dist/, or into the folder given.
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';

const folder = process.argv[2] ?? 'dist';

rmSync(folder, { recursive: true, force: true });

// Node takes longer to find and link hundreds of modules than a small command takes to run.
const BUNDLED = ['commander', 'dataloader', 'fastest-levenshtein', 'lru-cache', 'mongodb', 'proxy-addr', 'zod'];
const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const program = buildSync({
  entryPoints: [
    'src/cli/main.ts',
    'src/mongod/supervisor/supervisor-main.ts',
    'src/mongod/install/download.ts',
    'src/import/frequencies/piece-thread.ts',
  ],
  outdir: join(folder, 'src'),
  // As deep as the modules that find files by a relative path.
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  metafile: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
});
chmodSync(join(folder, 'src/cli/main.js'), 0o755);

const assets = join(folder, 'assets');
cpSync('src/web/static', assets, { recursive: true });
for (const name of ['swagger-ui.css', 'swagger-ui-bundle.js', 'swagger-ui-bundle.js.LICENSE.txt']) {
  cpSync(join('node_modules/swagger-ui-dist', name), join(assets, name));
}
cpSync('node_modules/swagger-ui-dist/LICENSE', join(assets, 'swagger-ui.LICENSE.txt'));

const page = buildSync({
  entryPoints: [
    { in: 'src/web/main.tsx', out: 'page' },
    { in: 'src/web/styles/page.css', out: 'page' },
    { in: 'src/web/explorers/graphiql.ts', out: 'graphiql' },
    { in: 'src/web/explorers/reference.ts', out: 'reference' },
  ],
  outdir: assets,
  bundle: true,
  minify: true,
  metafile: true,
  format: 'esm',
  target: ['chrome111', 'firefox115', 'safari16.4'],
});

/** The bundled libraries' licences ask that their notices travel with them. */
function noticesOf({ metafile }) {
  const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const libraries = new Set(bundled.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...libraries].sort().flatMap((library) =>
    readdirSync(library)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => `${library.split('node_modules/').at(-1)}\n\n${readFileSync(join(library, name), 'utf8')}`),
  );
  return notices.join('\n\n');
}

writeFileSync(join(assets, 'page.LICENSE.txt'), noticesOf(page));
writeFileSync(join(assets, 'program.LICENSE.txt'), noticesOf(program));
