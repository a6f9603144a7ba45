import { readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { type Json, PRODUCT, TestProject } from '../../harness/TestProject';

const CONFIG = 'rhachet-hooks.config.ts';
const CACHE = 'node_modules/.cache/rhachet-hooks';

/** each config under test hands back a value as its `cwd` setting */
const giving = (expression: string): string => `{ settings: { cwd: String(${expression}) } }`;

const LOAD = `const load = (file) => require(${JSON.stringify(PRODUCT)}).loadConfig(file).then(
  ({ settings }) => ({ value: settings.cwd }),
  ({ message, file, line }) => ({ message, file, line }));`;

const runScript = (project: TestProject, script: string): Json => {
  // not `node -e`, which makes `require` and `module` globals
  project.write('probe.cjs', `${LOAD} (async () => console.log(JSON.stringify(${script})))();`);
  const { stdout, stderr } = project.run(process.execPath, ['probe.cjs']);
  expect(stderr).toBe('');
  return JSON.parse(stdout);
};

const load = (project: TestProject, file = CONFIG): Json => runScript(project, `await load('${file}')`);

const projectWith = (files: Record<string, string | object>): TestProject => {
  const project = new TestProject().installProduct();
  for (const [file, content] of Object.entries(files)) project.write(file, content);
  return project;
};

const packageWith = (manifest: object, source: string): Record<string, string | object> => ({
  'node_modules/dep/package.json': { name: 'dep', ...manifest },
  'node_modules/dep/index.js': source,
});

const USES_DEP = `import a, { b } from 'dep'; export default ${giving('a + b')};`;

describe('a user module loads, cold and warm, without a warning', () => {
  // the first file is the entry
  test.each<[string, Record<string, string | object>]>([
    ['ESM syntax in a package with no type', { 'a.js': `export default ${giving('"ok"')};` }],
    ['CommonJS', { 'a.cjs': `module.exports = ${giving('"ok"')}; return;` }],
    ['named exports', { 'a.mjs': `export const hooks = [], settings = { cwd: 'ok' };` }],
    [
      'a BOM, a shebang and CRLF',
      { 'a.ts': `\uFEFF#!/usr/bin/env node\r\nexport default ${giving('"ok"')};\r\n// end` },
    ],
    [
      'TypeScript files by each spelling',
      {
        'a.mts': `import { o } from './o'; import k from './k.js'; import * as e from './e.ts'; import './lib';
          export default ${giving('o + k + e.e')};`,
        'o.ts': `export const o: string = 'o';`,
        'k.ts': `export default 'k' as string;`,
        'k.js': `module.exports = 'compiled long ago';`,
        'e.ts': `export * from './lib/index.js';`,
        'lib/index.ts': `export const e = '';`,
      },
    ],
    [
      'types, enums and parameter properties',
      {
        'a.ts': `import type { A } from 'absent'; import { B } from './absent'; import { type C, E } from './e';
          class Box { constructor(readonly value: A | B | C) {} }
          export default ${giving('new Box(E.Ok).value')} satisfies object;`,
        'e.ts': `export const enum E { Ok = 'ok' } export type C = 1;`,
      },
    ],
    [
      'JSON with the older `assert`',
      {
        'a.ts': `import o from './o.json' assert { type: 'json' };\nimport {\n  k,\n} from "./k.json" assert {type: "json"}
          export default ${giving('o[0] + k')};`,
        'o.json': ['o'],
        'k.json': { k: 'k' },
      },
    ],
    [
      "package.json's own imports, as TypeScript reads them",
      {
        'a.ts': `import o from '#lib/o'; import k from '#k'; export default ${giving('o + k')};`,
        'package.json': { imports: { '#lib/*': './lib/*.js', '#k': { import: './lib/k.ts' } } },
        'lib/o.ts': `export default 'o' as string;`,
        'lib/k.ts': `export default 'k' as string;`,
      },
    ],
    [
      'JSON',
      {
        'a.ts': `import o from './o.json' with { type: 'json' }; import { k } from './k.json';
          export default ${giving('o[0] + k')};`,
        'o.json': '\uFEFF["o"]',
        'k.json': { k: 'k' },
      },
    ],
    [
      'import.meta, with its own require and __dirname',
      {
        'a.ts': `import { createRequire } from 'node:module'; import path from 'path'; import { fileURLToPath } from 'url';
          const require = createRequire(import.meta.url), __dirname = path.dirname(fileURLToPath(import.meta.url));
          const same = __dirname === import.meta.dirname && 'import.meta'.length === 11;
          export default ${giving("same && require('./ok.json')")};`,
        'ok.json': '"ok"',
      },
    ],
    [
      'top-level await and import()',
      {
        'a.ts': `import { o } from './o'; const { k } = await import('./' + 'k'); export default ${giving('o + k')};`,
        'o.ts': `export const o = await new Promise((done) => setTimeout(done, 5, 'o'));`,
        'k.ts': `export let k = ''; for await (const letter of ['k']) k += letter;`,
      },
    ],
    [
      'every form of export',
      {
        'a.js': `import K, { all, again, o, rest, count, bump, late, unset } from './b.js'; bump();
          const isRight = all.default === again && rest[0] === 2 && count === 1 && late === 3 && !unset;
          export default ${giving('isRight && o + new K().k')};`,
        'b.js': `export * as all from './c.js'; export { default as again } from './c.js';
          export const { o } = { o: 'o' }, [, ...rest] = [1, 2]; export let count = 0, unset;
          export function bump() { count++; } export { three as late }; const three = 3;
          export default class { k = 'k'; }`,
        'c.js': 'export default async function* () {}\n[0].at()',
      },
    ],
    [
      'an import below its first use, and no semicolons',
      {
        'a.js': `export default ${giving('ok')}\nimport ok from './b.js'\n[0].at()`,
        'b.js': `export default 'ok'`,
      },
    ],
    [
      'import() as the default export',
      { 'a.js': `export default(await import('./b.js')).b`, 'b.js': `export const b = ${giving('"ok"')}` },
    ],
    [
      'a cycle',
      {
        'a.ts': `import { read } from './b'; export const ok = 'ok'; export default ${giving('read()')};`,
        'b.ts': `import { ok } from './a'; export const read = () => ok;`,
      },
    ],
    [
      'TypeScript that is required',
      {
        'a.cts': `import b = require('./b'); export = ${giving('b.ok')};`,
        'b.ts': `export { ok } from './c';`,
        'c.ts': `export const ok: string = 'ok';`,
      },
    ],
    [
      'a CommonJS package',
      {
        'a.ts': `import a, { b } from 'dep'; export default ${giving('a() + b')};`,
        ...packageWith({}, `module.exports = () => 'o'; module.exports.b = 'k';`),
      },
    ],
    [
      'an ESM package',
      { 'a.ts': USES_DEP, ...packageWith({ type: 'module' }, `export default 'o'; export const b = 'k';`) },
    ],
    [
      'a package that exports only to import, and awaits',
      {
        'a.ts': USES_DEP,
        ...packageWith(
          { type: 'module', exports: { import: './index.js' } },
          `export default await 'o'; export const b = 'k';`,
        ),
      },
    ],
  ])('%s', (_name, files) => {
    const project = projectWith(files);
    const [entry] = Object.keys(files);
    expect([load(project, entry), load(project, entry)]).toEqual([{ value: 'ok' }, { value: 'ok' }]);
  });

  test('a workspace package that exports TypeScript', () => {
    const project = projectWith({
      [CONFIG]: USES_DEP,
      'packages/dep/package.json': { name: 'dep', exports: './index.ts' },
      'packages/dep/index.ts': `export default 'o'; export const b: string = 'k';`,
    });
    symlinkSync(project.path('packages/dep'), project.path('node_modules/dep'));
    expect(load(project)).toEqual({ value: 'ok' });
  });
});

describe('an error names the file and the line', () => {
  test.each([
    ['bad syntax', 'const a: = ;', /syntax error/],
    ['a name declared twice', 'const a = 1; const a = 2;', /already been declared/],
    ['a throw', "throw new Error('no token');", /no token/],
    ['a missing file', "import './absent';", /cannot import "\.\/absent"/],
    ['a missing package', "import 'absent';", /cannot import "absent"/],
  ])('%s', (_name, third, message) => {
    const project = projectWith({ [CONFIG]: "import './b';", 'b.ts': `type A = {\r\n};\r\n${third}\r\n` });
    expect(load(project)).toEqual({ message: expect.stringMatching(message), file: 'b.ts', line: 3 });
  });
});

describe('the cache', () => {
  const files = {
    [CONFIG]: `import b from './b'; export default ${giving('b')};`,
    'b.ts': 'export default 1;',
  };

  test('spares a warm run the compiler', () => {
    const project = projectWith(files);
    // The library's loader compiles each module with `Function`.
    const usesCompiler = `await (async (texts) => {
      Function = new Proxy(Function, { construct: (real, args) => (texts.push(args[0]), new real(...args)) });
      await load();
      return texts.some((text) => text.includes('"roles/code/compileModule":'));
    })([])`;
    expect([runScript(project, usesCompiler), runScript(project, usesCompiler)]).toEqual([true, false]);
  });

  test('sees an edit that keeps size and date', () => {
    const project = projectWith(files);
    const values = [1, 2].map((value) => {
      project.write('b.ts', `export default ${value};`);
      utimesSync(project.path('b.ts'), 1, 1);
      return load(project).value;
    });
    expect(values).toEqual(['1', '2']);
  });

  test('sees an edit within one process', () => {
    const edit = `require('fs').writeFileSync('b.ts', 'export default 2;')`;
    expect(runScript(projectWith(files), `[await load(), (${edit}, await load())]`)).toEqual([
      { value: '1' },
      { value: '2' },
    ]);
  });

  test('may be damaged', () => {
    const project = projectWith(files);
    load(project);
    for (const name of readdirSync(project.path(CACHE))) project.write(`${CACHE}/${name}`, '{"modu');
    expect(load(project)).toEqual({ value: '1' });
  });
});
