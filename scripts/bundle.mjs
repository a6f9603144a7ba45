// Builds dist/. Each `import('./x')` in src/ becomes a file of its own, which holds all it needs:
// a hot path then reads a few small files, and never starts Node's slow ES module loader.
// What a hook call can reach goes into dist/runtime/, from where `sync` copies it into projects.
import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { build } from 'esbuild';
import { emitTypes } from './emitTypes.mjs';
import { listLicences } from './listLicences.mjs';
import { packRuntime } from './packRuntime.mjs';

const ENTRIES = {
  action: 'src/action/main.ts',
  cli: 'src/cli/main.ts',
  index: 'src/index.ts',
  roleLoader: 'src/roles/load/roleLoader.ts',
  supplierLoader: 'src/hooks-sync/suppliers/supplierLoader.ts',
  userCode: 'src/runtime/userCode.ts',
};

const AGENTS = readdirSync('src/adapters').filter((id) => existsSync(`src/adapters/${id}/${id}.ts`));

// each part of the runtime, with the files that it starts from; a project gets only the parts that it uses
const PARTS = {
  core: { run: 'src/runtime/main.ts' },
  handlers: { runHandlers: 'src/runtime/handlers/runHandlers.ts' },
  guard: { guards: 'src/builtins/guard/guards.ts' },
  if: { matchRule: 'src/shell/matchRule.ts' },
  permissions: { permissions: 'src/builtins/permissions/permissions.ts' },
  auditor: { auditorHooks: 'src/builtins/auditor/auditorHooks.ts' },
  ...Object.fromEntries(AGENTS.map((id) => [id, { [id]: `src/adapters/${id}/${id}.ts` }])),
};

// an adapter's plugin.ts becomes `run-<id>`, which the agent loads into its own process
const PLUGINS = new Set();
for (const id of AGENTS.filter((id) => existsSync(`src/adapters/${id}/plugin.ts`))) {
  PARTS[id][`run-${id}`] = `src/adapters/${id}/plugin.ts`;
  PLUGINS.add(resolve(PARTS[id][`run-${id}`]));
}

// an adapter may not import the runtime, so a plugin is joined to it here
const pluginEntry = (source) => ({
  resolveDir: resolve('src/runtime'),
  contents: `import { createPlugin } from ${JSON.stringify(source)};
    import { fireFromPlugin } from './fireFromPlugin';
    module.exports = createPlugin(fireFromPlugin);`,
});

// one file for all their importers: each is large and on many paths, or holds classes that `instanceof` must know
const SHARED = [resolve('src/adapters/registry.ts'), resolve('src/domain/BrainHook.ts'), 'unbash'];

/** by source: `{ name, isRuntime, imports, inputs, text }` */
const chunks = new Map();

const addChunk = ({ source, isRuntime, name = basename(source, '.ts') }) => {
  if (chunks.has(source)) return chunks.get(source);
  if ([...chunks.values()].some((other) => other.name === name && other.isRuntime === isRuntime))
    throw new Error(`two sources would become the bundle "${name}"`);
  return chunks.set(source, { source, name, isRuntime, imports: new Set() }).get(source);
};

const linkChunks = (chunk) => ({
  name: 'link-chunks',
  setup: (esbuild) => {
    const link = (source) => {
      const target = addChunk({ source, isRuntime: chunk.isRuntime });
      chunk.imports.add(target);
      if (!target.isRuntime) return `./${target.name}.js`;
      return chunk.isRuntime ? `./${target.name}` : `./runtime/${target.name}`;
    };
    esbuild.onResolve(
      { filter: /^(\.|node:|unbash$)/ },
      ({ kind, path, importer, namespace, resolveDir }) => {
        if (namespace === 'lazy') return { path, external: true };
        if (kind === 'entry-point' || importer.includes('node_modules')) return undefined;
        const source = path[0] === '.' ? resolve(resolveDir, `${path}.ts`) : path;
        if (kind === 'dynamic-import')
          return { namespace: 'lazy', path: path.startsWith('node:') ? path : link(source) };
        if (AGENTS.includes(chunk.name.replace('run-', '')) && path[0] === '.' && !SHARED.includes(source))
          return { path: source, sideEffects: false };
        return SHARED.includes(source)
          ? { path: link(source), external: true, sideEffects: false }
          : undefined;
      },
    );
    esbuild.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)})`,
    }));
  },
});

// @actions/core imports an HTTP client for OIDC, which we never call, and which takes longer to load than a check
const withoutOidc = {
  name: 'without-oidc',
  setup: (esbuild) =>
    esbuild.onResolve({ filter: /^\.\/oidc-utils\.js$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path),
      sideEffects: false,
    })),
};

// Of an agent's description, the runtime takes only the wire.
const entryOf = ({ name, source }) => {
  if (PLUGINS.has(source)) return { stdin: pluginEntry(source) };
  if (!AGENTS.includes(name)) return { entryPoints: [source] };
  return { stdin: { resolveDir: '.', contents: `export { wire } from ${JSON.stringify(source)};` } };
};

const buildPending = async () => {
  // a Map's iterator also visits the chunks that are added along the way
  for (const chunk of chunks.values()) {
    if (chunk.text) continue;
    const { outputFiles, metafile } = await build({
      ...entryOf(chunk),
      // for scripts/measureCoverage.mjs
      ...(process.env.SOURCE_MAPS && { sourcemap: 'external', outfile: 'bundle.js' }),
      bundle: true,
      minify: true,
      write: false,
      metafile: true,
      platform: 'node',
      target: 'node20.20',
      format: 'cjs',
      legalComments: 'none',
      alias: {
        // its default entry is UMD, whose requires no bundler can follow
        'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
        // proper-lockfile needs none of its patches to `fs`, which would also reach users' code
        'graceful-fs': 'node:fs',
      },
      // CommonJS has no `import.meta`, and fdir passes this to `createRequire`, which takes a path as well
      define: { 'import.meta.url': '__filename' },
      plugins: [linkChunks(chunk), withoutOidc],
    });
    chunk.text = outputFiles.at(-1).text;
    // a bundle asks for these dozens of times, and `require` is the slower way; a source map needs the columns as they are
    if (!process.env.SOURCE_MAPS)
      chunk.text = chunk.text.replace(/(?<![.\w$'`])require\((?="node:)/g, 'process.getBuiltinModule(');
    if (process.env.SOURCE_MAPS)
      writeFileSync(
        `${process.env.SOURCE_MAPS}/${chunk.name}${chunk.isRuntime ? '' : '.js'}`,
        outputFiles[0].text,
      );
    chunk.inputs = Object.keys(metafile.inputs);
    // an import that only unused code made is gone by now
    for (const target of chunk.imports)
      if (!chunk.text.includes(`/${target.name}`)) chunk.imports.delete(target);
  }
};

const addAll = (sources, isRuntime) =>
  Object.entries(sources).map(([name, path]) => addChunk({ source: resolve(path), name, isRuntime }));

// first, so that the rest shares its files
const parts = Object.entries(PARTS).map(([part, sources]) => [part, addAll(sources, true)]);
await buildPending();
addAll(ENTRIES, false);
await buildPending();

const all = [...chunks.values()];
rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/runtime', { recursive: true });
for (const [name, text] of packRuntime(parts)) writeFileSync(`dist/runtime/${name}`, text);
for (const { name, text } of all.filter(({ isRuntime }) => !isRuntime))
  writeFileSync(`dist/${name}.js`, text);
// the OpenCode plugin of format 1 loads this path, until a `sync` replaces it
writeFileSync(
  'dist/opencode.js',
  "exports.createOpenCodePlugin = require('./runtime/run-opencode').server;\n",
);
writeFileSync('dist/licences.txt', listLicences(all.flatMap(({ inputs }) => inputs)));
emitTypes('dist/types');
chmodSync('dist/cli.js', 0o755);
