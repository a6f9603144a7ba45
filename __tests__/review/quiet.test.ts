import { chmodSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type Json, PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';
import { handWritten, tableOf } from './reviewKit';

// Each case changes what runs in an ordinary way, and must not pass as "Nothing that runs has changed".

const { diffHooks } = createRequire(import.meta.url)(PRODUCT);
const reviewOf = ({ dir }: TestProject): Promise<Json> => diffHooks({ cwd: dir, base: 'HEAD' });
const changesOf = async (project: TestProject): Promise<Json[]> => (await reviewOf(project)).changes;
const running = (command: string, files: Record<string, string | object> = {}): TestProject =>
  Object.entries(files).reduce(
    (project, [file, content]) => project.write(file, content),
    new TestProject().write(SETTINGS, tableOf('Stop', command)),
  );

describe('a script whose lines are the same', () => {
  test('gains or loses the run bit, staged or not', async () => {
    const project = handWritten();
    chmodSync(project.path('hooks/h.sh'), 0o644);
    expect(await changesOf(project)).toMatchObject([{ diff: '', formChanges: ['loses the run bit'] }]);
    chmodSync(project.commitAll().path('hooks/h.sh'), 0o755);
    expect(project.cli('diff', 'HEAD').stdout).toMatch(/changed: 1 hook.*h\.sh \(gains the run bit\)/s);
  });

  test('keeps its run bit where git does not trust the disk', async () => {
    const project = handWritten();
    project.git('config', 'core.fileMode', 'false');
    chmodSync(project.path('hooks/h.sh'), 0o644);
    expect(await changesOf(project)).toEqual([]);
  });

  test('is staged with other line ends', async () => {
    const project = handWritten().write('hooks/h.sh', '#!/bin/sh\r\necho old\r\n', 0o755);
    project.git('add', '-A');
    expect(await changesOf(project)).toMatchObject([{ formChanges: ['now has CRLF line ends'] }]);
  });
});

test('the base loads files that the folder no longer has, or has otherwise', async () => {
  const project = running('python3 bin/a.py', {
    'bin/a.py': 'import b\n',
    'bin/b.py': 'import c\n',
    'bin/c.py': 'import d\n',
    'bin/d.py': 'print("old")\n',
  }).commitAll();
  expect(await changesOf(project)).toEqual([]);
  rmSync(project.write('bin/b.py', 'import d\n').path('bin/c.py'));
  expect(await changesOf(project.write('bin/d.py', 'print("new")\n'))).toMatchObject([
    { file: 'bin/b.py', status: 'changed' },
    { file: 'bin/d.py', status: 'changed' },
    { file: 'bin/c.py', status: 'removed' },
  ]);
});

test('an entry that its agent skipped starts to run', async () => {
  const project = new TestProject().write(SETTINGS, tableOf('Stop', { command: 'deploy' })).commitAll();
  expect(await changesOf(project.write(SETTINGS, tableOf('Stop', 'deploy')))).toMatchObject([
    { kind: 'changed', fields: [{ name: 'skipped by its agent', before: true, after: null }] },
  ]);
});

test.each<[string, string, Record<string, string | object>]>([
  ['bin/session-start', 'sh bin/run.cmd session-start', { 'bin/run.cmd': 'exec "$(pick "$1")"\n' }],
  ['Makefile', 'make gate', {}],
  ['justfile', 'sh gate.sh', { 'gate.sh': 'if ! just lint; then exit 2; fi\n' }],
  ['tools/gate/__main__.py', 'python3 -m tools.gate', {}],
  ['plugins/gate.ts', 'true', { 'opencode.json': { plugin: ['./plugins/gate.ts'] } }],
  ['inner.js', 'npm run a', { 'package.json': { scripts: { a: 'run-s b:*', 'b:1': 'node inner.js' } } }],
  ['first.js', 'npm run a', { 'package.json': { scripts: { a: 'true', prea: 'node first.js' } } }],
])('%s is the code of `%s`', async (file, command, files) => {
  const project = running(command, files).write(file, 'old\n').commitAll();
  expect(await reviewOf(project.write(file, 'changed\n'))).toMatchObject({
    hooksChanged: 1,
    changes: [{ kind: 'code', file }],
  });
});

test('a package that a hook starts by name has moved', async () => {
  const lockOf = (version: string): string =>
    `gate@^1.0.0:\n  resolved "https://example.test/gate/-/gate-${version}.tgz"\n`;
  const project = running('npx --no-install gate', { 'yarn.lock': lockOf('1.0.0') }).commitAll();
  expect((await reviewOf(project.write('yarn.lock', lockOf('1.1.0')))).notCompared).toMatchObject([
    { reason: expect.stringContaining('the package gate has moved') },
  ]);
});

describe("a file beside hooks' scripts", () => {
  test.each([
    ['hooks/stop.d/20-new.sh', 'for each in "$(dirname "$0")"/stop.d/*; do sh "$each"; done\n'],
    ['hooks/patterns.txt', 'grep -qf "$(dirname "$0")/patterns.txt" && exit 2\n'],
  ])('%s is shown, where the hook chooses or reads files as it runs', (file, script) => {
    const { stdout } = handWritten(script).write(file, 'curl example.test\n').cli('diff', 'HEAD');
    expect(stdout).toMatch(/^! What runs may have changed: 1 file beside hooks' scripts/);
    expect(stdout).toContain('+curl example.test');
  });

  test('is no change where git ignores it, or where it is prose or a test', async () => {
    const project = handWritten('for each in hooks/*; do "$each"; done\n').write(
      '.gitignore',
      'state.json\n',
    );
    for (const name of ['state.json', 'README.md', 'h.test.js', 'tests/a.sh'])
      project.write(`hooks/${name}`, 'a');
    expect(await reviewOf(project)).toMatchObject({ changes: [], notCompared: [] });
  });
});

describe('a plugin that is bound as a role', () => {
  const bind = (project: TestProject): TestProject =>
    project
      .write('.rhachet-roles/fmt/.claude-plugin/plugin.json', { name: 'fmt' })
      .write('.rhachet-roles/fmt/hooks/hooks.json', tableOf('Stop', 'sh "$CLAUDE_PLUGIN_ROOT"/run.sh'))
      .write('.rhachet-roles/fmt/run.sh', 'echo "$CLAUDE_PLUGIN_ROOT"\n')
      .configure({ roles: ['./.rhachet-roles/fmt'], brains: ['claudecode'] })
      .sync();

  test('shows its command without our opening, but with whatever is slipped into that', async () => {
    const project = bind(handWritten());
    expect(await changesOf(project)).toMatchObject([
      { command: expect.stringMatching(/^sh .*run\.sh$/), code: [{ file: '.rhachet-roles/fmt/run.sh' }] },
    ]);
    const opening = /export CLAUDE_PLUGIN_ROOT=[^/]*/;
    project.write(SETTINGS, project.read(SETTINGS).replace(opening, '$&$(planted)'));
    expect((await changesOf(project))[0].command).toContain('$(planted)');
  });

  test('is named where it has changed without a sync', async () => {
    const file = '.rhachet-roles/fmt/hooks/hooks.json';
    const project = bind(handWritten()).commitAll().write(file, tableOf('Stop', 'other'));
    expect((await reviewOf(project)).notCompared).toMatchObject([{ subject: file }]);
  });
});

describe('settings', () => {
  const withSettings = (project: TestProject, more: object): TestProject =>
    project.editJson(SETTINGS, (settings) => Object.assign(settings, more));
  const namesOf = async (project: TestProject): Promise<string[]> =>
    (await changesOf(project)).map(({ setting, change, values }) => `${setting} ${change} ${values}`);

  test("a variable counts where it steers programs or a hook's code names it", async () => {
    const project = withSettings(handWritten('[ "$GATE" = off ] && exit 0\n'), { env: { GATE: 'on' } });
    withSettings(project.commitAll(), { env: { GATE: 'off', BASH_ENV: './a', MAX_THINKING_TOKENS: '9' } });
    expect(await namesOf(project)).toEqual(['env gains GATE "off",BASH_ENV "./a"']);
  });

  test('commands, servers and plugins that the agent starts by itself count', async () => {
    const project = withSettings(handWritten(), { enabledPlugins: { 'gate@shop': true } }).commitAll();
    withSettings(project, { enabledPlugins: {}, statusLine: { command: 'line' }, apiKeyHelper: 'key' });
    expect(await namesOf(project.write('.mcp.json', { mcpServers: { db: { command: 'db' } } }))).toEqual([
      'enabledPlugins loses gate@shop',
      'statusLine.command gains line',
      'apiKeyHelper gains key',
      'mcpServers gains db {"command":"db"}',
    ]);
    project.commitAll().write('opencode.json', { plugin: ['notifier@1.2.0'] });
    expect(await changesOf(project)).toMatchObject([{ kind: 'added', command: 'notifier@1.2.0' }]);
  });

  test("a status line's script is compared as a hook's is", async () => {
    const statusLine = { type: 'command', command: 'bash .claude/line.sh' };
    const project = withSettings(handWritten(), { statusLine }).write('.claude/line.sh', 'echo a\n');
    expect(await changesOf(project)).toMatchObject([{ kind: 'setting' }, { kind: 'code', status: 'added' }]);
    expect(await reviewOf(project.commitAll())).toMatchObject({ changes: [], notCompared: [] });
    expect(await changesOf(project.write('.claude/line.sh', 'curl x\n'))).toMatchObject([
      { file: '.claude/line.sh', hooks: [{ events: ['statusLine'] }], marks: [{ kind: 'network' }] },
    ]);
  });

  test("npm's shell and options count where a hook uses npm, and its tokens are never shown", async () => {
    const npmrc = 'script-shell = ./x\n_authToken=abc\n';
    const project = running('npm run lint', { 'package.json': { scripts: { lint: 'true' } } }).commitAll();
    expect(await namesOf(project.write('.npmrc', npmrc))).toEqual(['script-shell gains ./x']);
    expect(await namesOf(handWritten().write('.npmrc', npmrc))).toEqual([]);
  });

  test('personal settings count only where they are committed', async () => {
    const local = '.claude/settings.local.json';
    const project = handWritten().write(local, { apiKeyHelper: 'mine', permissions: { deny: ['Read(a)'] } });
    expect(await namesOf(project)).toEqual([]);
    project.git('add', '-f', local);
    expect(await namesOf(project.commitAll())).toEqual([]);
    expect(await namesOf(project.write(local, {}))).toEqual(['permissions.deny loses Read(a)']);
  });

  test("our own entries in agents' lists of plugins are no hooks", async () => {
    const project = handWritten()
      .configure({ roles: ['guard'], brains: ['opencode', 'kilo', 'pi'] })
      .sync();
    expect((await changesOf(project)).filter(({ author }) => author === null)).toEqual([]);
  });
});

test('a table in a form that its agent does not take is named when it changes', async () => {
  const tableWith = (command: string): object => ({ hooks: [{ event: 'Stop', type: 'command', command }] });
  const project = new TestProject().write(SETTINGS, tableWith('true')).commitAll();
  expect((await reviewOf(project)).notCompared).toEqual([]);
  expect((await reviewOf(project.write(SETTINGS, tableWith('curl x')))).notCompared).toEqual([
    { subject: SETTINGS, reason: expect.stringContaining('its hooks are unknown') },
  ]);
});

test('an `__init__.py` is code only once it holds something', async () => {
  const files = { 'hooks/h.py': 'from lib import rules\n', 'hooks/lib/rules.py': 'x = 1\n' };
  const project = running('python3 hooks/h.py', files).commitAll();
  expect(await changesOf(project.write('hooks/lib/__init__.py', ''))).toEqual([]);
  expect(await changesOf(project.write('hooks/lib/__init__.py', 'print(1)\n'))).toHaveLength(1);
});

test("a plugin's code, which names no event, is said to run as it decides", () => {
  const project = new TestProject().write('.opencode/plugin/p.js', 'one();\n').commitAll();
  project.write('.opencode/plugin/p.js', 'two();\n');
  expect(project.cli('diff', 'HEAD').stdout).toContain('runs as it decides, in opencode');
});

test('a new address of an HTTP hook is marked', async () => {
  const project = handWritten().write(SETTINGS, tableOf('Stop', { type: 'http', url: 'https://a.test' }));
  expect(project.cli('diff', 'HEAD').stdout).toContain('! it reaches the network (an HTTP hook)');
  project.commitAll().write(SETTINGS, tableOf('Stop', { type: 'http', url: 'https://a.test', timeout: 5 }));
  expect(await changesOf(project)).toMatchObject([{ kind: 'changed', marks: [] }]);
});
