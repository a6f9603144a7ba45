import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { build } from 'esbuild';
import { emitTypes } from './emitTypes.mjs';
import { listLicences } from './listLicences.mjs';

const ENTRIES = {
  action: 'src/action/main.ts',
  cli: 'src/cli/main.ts',
  opencode: 'src/runtime/opencodeEntry.ts',
  roleLoader: 'src/roles/load/roleLoader.ts',
  index: 'src/index.ts',
};

// one file for all their importers: each is large and on most paths, or holds classes that `instanceof` must know
const SHARED = ['src/adapters/registry.ts', 'src/domain/BrainHook.ts'].map((path) => resolve(path));

const sources = new Map(Object.entries(ENTRIES).map(([name, path]) => [name, resolve(path)]));

const addChunk = (source) => {
  const name = basename(source, '.ts');
  if ((sources.get(name) ?? source) !== source) throw new Error(`two sources would become dist/${name}.js`);
  sources.set(name, source);
  return `./${name}.js`;
};

const lazyChunks = {
  name: 'lazy-chunks',
  setup: (esbuild) => {
    esbuild.onResolve({ filter: /^(\.|node:)/ }, ({ kind, path, importer, namespace, resolveDir }) => {
      if (namespace === 'lazy') return { path, external: true };
      if (importer.includes('node_modules')) return undefined;
      const source = resolve(resolveDir, `${path}.ts`);
      if (kind !== 'dynamic-import')
        return SHARED.includes(source)
          ? { path: addChunk(source), external: true, sideEffects: false }
          : undefined;
      return {
        namespace: 'lazy',
        path: path[0] === '.' ? addChunk(source) : path,
      };
    });
    esbuild.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)})`,
    }));
  },
};

// @actions/core imports an HTTP client for OIDC, which we never call, and which takes longer to load than a check
const withoutOidc = {
  name: 'without-oidc',
  setup: (esbuild) =>
    esbuild.onResolve({ filter: /^\.\/oidc-utils\.js$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path),
      sideEffects: false,
    })),
};

const files = [];
const inputs = new Set();
// a Map's iterator also visits the chunks that are added along the way
for (const [name, source] of sources) {
  const { outputFiles, metafile } = await build({
    entryPoints: { [name]: source },
    outdir: 'dist',
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    platform: 'node',
    target: 'node20.20',
    format: 'cjs',
    legalComments: 'none',
    // its default entry is UMD, whose requires no bundler can follow
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    // CommonJS has no `import.meta`, and fdir passes this to `createRequire`, which takes a path as well
    define: { 'import.meta.url': '__filename' },
    plugins: [lazyChunks, withoutOidc],
  });
  files.push(...outputFiles);
  for (const input of Object.keys(metafile.inputs)) inputs.add(input);
}

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
for (const { path, text } of files) writeFileSync(path, text);
writeFileSync('dist/licences.txt', listLicences([...inputs]));
emitTypes('dist/types');
chmodSync('dist/cli.js', 0o755);
