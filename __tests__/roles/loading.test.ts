import { linkSync, mkdirSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { declare, expectError, group, owned, projectWith, reportOf } from '../harness/claudeSettings';
import type { Json, TestProject } from '../harness/TestProject';

const PACKAGE = 'node_modules/rhachet-roles-acme';

/** the source of `getRoleRegistry`, for a role whose one command is the value of an expression */
const registryOf = (command: string): string =>
  `() => ({ slug: 'acme', roles: [{ slug: 'mechanic', hooks: { onBrain: { onStop: [{ command: ${command}, timeout: 'PT5S' }] } } }] })`;

const withSource = (source: string, manifest: object = {}): TestProject =>
  projectWith({})
    .write(`${PACKAGE}/index.js`, source)
    .write(`${PACKAGE}/package.json`, { name: 'rhachet-roles-acme', version: '1.0.0', ...manifest });

const commandsOf = (project: TestProject): string[] =>
  reportOf(project).findings.map(({ command }: Json) => command);

describe('a role package', () => {
  const ok = registryOf("'./ok'");

  test.each([
    ['is ESM', `export const getRoleRegistry = ${ok};`, { type: 'module' }],
    [
      'exports only to import, and awaits',
      `await 0; export const getRoleRegistry = async ${ok};`,
      { type: 'module', exports: { import: './index.js' } },
    ],
    [
      'exports only to require',
      `module.exports = { ...{ getRoleRegistry: ${ok} } };`,
      { exports: { require: './index.js' } },
    ],
    [
      'prints, and leaves a timer',
      `console.log('{"x":1}'); console.error('noise'); setInterval(() => {}, 9); exports.getRoleRegistry = ${ok};`,
      {},
    ],
  ])('loads when it %s', (_how, source, manifest) => {
    expect(commandsOf(withSource(source, manifest))).toEqual(['./ok']);
  });

  test('is the installed one, though the project has its name', () => {
    const project = withSource(`exports.getRoleRegistry = ${ok};`).write('own.js', 'throw 1');
    project.editJson('package.json', (manifest) =>
      Object.assign(manifest, { name: 'rhachet-roles-acme', exports: './own.js' }),
    );
    expect(commandsOf(project)).toEqual(['./ok']);
  });

  test.each([
    ['throws', "throw new Error('boom')", 'failed to load: boom'],
    ['exits', 'process.exit(0)', 'it ended (exit 0) before it gave its declarations'],
    [
      'never settles',
      'exports.getRoleRegistry = () => new Promise(() => {})',
      'before it gave its declarations',
    ],
    [
      'leaves a rejection unhandled',
      `Promise.reject(new Error('late')); exports.getRoleRegistry = ${ok};`,
      'late',
    ],
    ['exports nothing', '', 'exports no getRoleRegistry function'],
    [
      'gives no roles',
      "exports.getRoleRegistry = () => ({ slug: 'acme' })",
      'getRoleRegistry().roles is missing',
    ],
  ])('that %s is an error, and its entries stay', (_how, source, message) => {
    const project = withSource(source).write('.claude/settings.json', {
      hooks: { Stop: [group('*', owned('./a'))] },
    });
    expectError(project, ['rhachet-roles-acme 1.0.0', message]);
  });

  test('that hangs is ended', () => {
    const { status, stderr } = withSource('for (;;);').cliWith(
      { env: { RHACHET_HOOKS_LOAD_TIMEOUT: '0.5' } },
      'check',
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('no answer within 0.5 s')]);
  });

  test("sees none of the parent's secrets", () => {
    const project = withSource(
      `exports.getRoleRegistry = ${registryOf('Object.keys(process.env).sort().join()')};`,
    );
    const { stdout } = project.cliWith(
      { env: { INPUT_TOKEN: 'secret', ANY_NAME: 'secret' } },
      'check',
      '--json',
    );
    // under `npm run coverage`, Node hands its own variable to every child
    expect(JSON.parse(stdout).findings[0].command.replace('NODE_V8_COVERAGE,', '')).toBe('HOME,PATH');
  });
});

describe('the cache of declarations', () => {
  const countLoads =
    "require('fs').appendFileSync(require('os').homedir() + '/loads-' + require('path').basename(process.cwd()), 'x');";
  /** checks once the files are old enough to be trusted */
  const warm = async (project: TestProject): Promise<string[]> => {
    await sleep(30);
    return commandsOf(project);
  };
  const link = (project: TestProject, path: string, target: string): void => {
    mkdirSync(dirname(project.path(path)), { recursive: true });
    rmSync(project.path(path), { force: true, recursive: true });
    symlinkSync(project.path(target), project.path(path));
  };

  test('spares the second check the import, and a damaged one is ignored', async () => {
    const project = withSource(`${countLoads} exports.getRoleRegistry = ${registryOf("'./a'")};`);
    const loads = (): string => project.run('sh', ['-c', 'cat "$HOME/loads-$(basename "$PWD")"']).stdout;
    await warm(project);
    await warm(project);
    expect(loads()).toBe('x');
    project.run('sh', ['-c', 'for file in node_modules/.cache/rhachet-hooks/*; do echo "{" > "$file"; done']);
    expect([await warm(project), loads()]).toEqual([['./a'], 'xx']);
  });

  test.each([
    ['a file that it requires', 'word.js', 'module.exports = "WORD"', "require('./word.js')"],
    ['a JSON file', 'word.json', '"WORD"', "require('./word.json')"],
    [
      'a file that it reads',
      'word.txt',
      'WORD',
      "require('fs').readFileSync(__dirname + '/word.txt', 'utf8')",
    ],
    [
      'an ES module that it imports',
      'word.mjs',
      'export default "WORD"',
      "(await import('./word.mjs')).default",
    ],
    ['one of its dependencies', '../helper/index.js', 'module.exports = "WORD"', "require('helper')"],
  ])('sees a patch to %s, at the same version, size and time', async (_what, file, content, expression) => {
    const path = `${PACKAGE}/${file}`;
    const project = withSource(`exports.getRoleRegistry = async ${registryOf(expression)};`).write(
      path,
      content.replace('WORD', 'one'),
    );
    expect(await warm(project)).toEqual(['one']);
    const { atime, mtime } = statSync(project.path(path));
    project.write(path, content.replace('WORD', 'two'));
    utimesSync(project.path(path), atime, mtime);
    expect(commandsOf(project)).toEqual(['two']);
  });

  test.each([
    ['a required file', "require('./now.js')", 'now.js', '/word.js'],
    ['an imported file', "(await import('./now.mjs')).default", 'now.mjs', '/word.js'],
    ['a folder of hard links', "require('./now/index.js')", 'now', ''],
  ])('sees a link to %s point elsewhere', async (_what, expression, name, file) => {
    const project = withSource(`exports.getRoleRegistry = async ${registryOf(expression)};`);
    project.write('index.js', "module.exports = require('./word.js')");
    for (const word of ['one', 'two']) {
      project.write(`${PACKAGE}/${word}/word.js`, `module.exports = '${word}'`);
      linkSync(project.path('index.js'), project.path(`${PACKAGE}/${word}/index.js`));
    }
    link(project, `${PACKAGE}/${name}`, `${PACKAGE}/one${file}`);
    expect(await warm(project)).toEqual(['one']);
    link(project, `${PACKAGE}/${name}`, `${PACKAGE}/two${file}`);
    expect(commandsOf(project)).toEqual(['two']);
  });

  const attempt = (request: string): string =>
    `(() => { try { return require('${request}') } catch { return 'one' } })()`;

  test.each([
    ['a file that it tried to require', attempt('./word'), 'word.js'],
    ['a package that it tried to require', attempt('extra'), '../extra/index.js'],
    ['a file that takes the place of a folder', "require('./folder')", 'folder.js'],
    ['a dependency that npm nests', "require('helper')", 'node_modules/helper/index.js'],
    [
      'a file deep in a folder that it lists',
      "require('fs').readdirSync(__dirname + '/folder', { recursive: true }).length > 2 ? 'two' : 'one'",
      'folder/deep/new.js',
    ],
  ])('sees the arrival of %s', async (_what, expression, file) => {
    const project = withSource(`exports.getRoleRegistry = ${registryOf(expression)};`, {
      dependencies: { helper: '*' },
    })
      .write(`${PACKAGE}/folder/index.js`, 'module.exports = "one"')
      .write('node_modules/helper/index.js', 'module.exports = "one"')
      .write('node_modules/helper/package.json', { name: 'helper' });
    mkdirSync(project.path(`${PACKAGE}/folder/deep`));
    expect(await warm(project)).toEqual(['one']);
    project.write(`${PACKAGE}/${file}`, 'module.exports = "two"');
    if (file.endsWith('index.js')) project.write(`${PACKAGE}/${dirname(file)}/package.json`, {});
    expect(commandsOf(project)).toEqual(['two']);
  });

  test("sees a linked package's devDependency move, and its entry, behind a folder with a package.json of its own", async () => {
    const project = projectWith({}).depend('helper', '*').write('cjs/package.json', { type: 'commonjs' });
    const enter = (main: string): void => {
      project.editJson('package.json', (manifest) => Object.assign(manifest, { main, version: '1.0.0' }));
    };
    for (const word of ['a', 'b'])
      project
        .write(`cjs/${word}.js`, `exports.getRoleRegistry = ${registryOf(`'${word}' + require('helper')`)};`)
        .write(`node_modules/.pnpm/${word}/package.json`, { name: 'helper' })
        .write(`node_modules/.pnpm/${word}/index.js`, `module.exports = '${word}'`);
    enter('cjs/a.js');
    link(project, PACKAGE, '.');
    link(project, 'node_modules/helper', 'node_modules/.pnpm/a');
    expect(await warm(project)).toEqual(['aa']);
    link(project, 'node_modules/helper', 'node_modules/.pnpm/b');
    expect(await warm(project)).toEqual(['ab']);
    enter('cjs/b.js');
    expect(commandsOf(project)).toEqual(['bb']);
  });

  test('sees pnpm point the package, or a dependency of it, at another version', async () => {
    const project = projectWith({});
    const store = (name: string, version: string): string =>
      `node_modules/.pnpm/${name}@${version}/node_modules/${name}`;
    for (const version of ['1', '2']) {
      project
        .write(`${store('helper', version)}/package.json`, { name: 'helper' })
        .write(`${store('helper', version)}/index.js`, `module.exports = 'h${version}'`);
      project.write(`${store('rhachet-roles-acme', version)}/package.json`, {
        version: '1.0.0',
        dependencies: { helper: '*' },
      });
      project.write(
        `${store('rhachet-roles-acme', version)}/index.js`,
        `exports.getRoleRegistry = ${registryOf(`'r${version}' + require('helper')`)};`,
      );
      link(project, `${store('rhachet-roles-acme', version)}/../helper`, store('helper', '1'));
    }
    link(project, PACKAGE, store('rhachet-roles-acme', '1'));
    expect(await warm(project)).toEqual(['r1h1']);
    link(project, `${store('rhachet-roles-acme', '1')}/../helper`, store('helper', '2'));
    expect(await warm(project)).toEqual(['r1h2']);
    link(project, PACKAGE, store('rhachet-roles-acme', '2'));
    expect(await warm(project)).toEqual(['r2h1']);
  });
});

describe('an install that cannot be trusted', () => {
  const installed = (): TestProject =>
    projectWith({ onStop: [declare('./a')] }).depend('rhachet-roles-acme', '^1.0.0');

  test('is missing', () => {
    expectError(installed().remove('node_modules'), [
      'package.json:5: rhachet-roles-acme is a dependency, but it is not installed',
      '`npm install`',
    ]);
  });

  test.each(['1.1.0', '^1.1.0', 'npm:other@2'])('is not the %s that package.json asks for', (range) => {
    expectError(installed().depend('rhachet-roles-acme', range), [
      `installed at 1.0.0, but package.json asks for ${range}`,
    ]);
  });

  test.each(['>=0.5 <2', 'latest', 'workspace:*', 'github:acme/roles#main', 'file:../roles'])(
    'is not suspected under the range %s',
    (range) => {
      expect(installed().depend('rhachet-roles-acme', range).cli('sync').status).toBe(0);
    },
  );

  test.each([
    [
      'package-lock.json',
      'npm',
      '{"packages":{"node_modules/x/node_modules/rhachet-roles-acme":{"version":"9.0.0"},"node_modules/rhachet-roles-acme":{"version":"V"}}}',
    ],
    [
      'pnpm-lock.yaml',
      'pnpm',
      'importers:\n\n  .:\n    devDependencies:\n      a:\n        specifier: 1\n        version: 9.0.0\n      rhachet-roles-acme:\n        specifier: ^1.0.0\n        version: V(peer@1.0.0)\n',
    ],
    [
      'pnpm-lock.yaml',
      'pnpm',
      'devDependencies:\r\n  rhachet-roles-acme:\r\n    specifier: ^1.0.0\r\n    version: V\r\n',
    ],
    [
      'yarn.lock',
      'yarn',
      'rhachet-roles-acme@^9.0.0:\n  version "9.0.0"\n\nrhachet-roles-acme@1, rhachet-roles-acme@^1.0.0:\n  version "V"\n',
    ],
    ['yarn.lock', 'yarn', '"rhachet-roles-acme@npm:^1.0.0":\n  version: V\n'],
    [
      'bun.lock',
      'bun',
      '{\n  "packages": {\n    "rhachet-roles-acme": ["rhachet-roles-acme@V", "", {}],\n  }\n}',
    ],
  ])('is not the version in %s', (file, manager, text) => {
    const project = installed().write(file, text.replace('V', '1.2.0'));
    expectError(project, [
      `installed at 1.0.0, but ${file} asks for 1.2.0`,
      manager === 'npm' ? '`npm ci`' : `\`${manager} install\``,
    ]);
    expect(project.write(file, text.replace('V', '1.0.0')).cli('sync').status).toBe(0);
  });
});
