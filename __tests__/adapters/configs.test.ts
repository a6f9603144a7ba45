import { statSync } from 'node:fs';
import { registry } from '../../src/adapters/registry';
import { entryOf } from '../harness/callHook';
import {
  declare,
  expectError,
  kindsOf,
  MECHANIC,
  placesOf,
  projectWith,
  reportOf,
} from '../harness/claudeSettings';
import { SETTINGS, type TestProject } from '../harness/TestProject';

const LOCK = 'rhachet-hooks.lock.json';
const ALL = registry.list().map(({ id }) => id);
const GUARD = { onTool: [declare('./guard', 'Bash')] };
const THEIRS = [{ hooks: [{ type: 'command', command: './theirs' }] }];

const projectFor = (...brains: string[]): TestProject =>
  projectWith(GUARD)
    .installProduct()
    .configure(brains.length > 0 ? { brains } : {});
const changedIn = (project: TestProject): string[] =>
  project
    .git('status', '--porcelain', '-uall')
    .stdout.split('\n')
    .filter((line) => line && !line.includes('.rhachet-hooks/'));

test('the text that is written for each agent', () => {
  const project = projectFor(...ALL)
    .useMechanic({ onBoot: [declare('./boot')], ...GUARD })
    .configure({ roles: ['mechanic', 'guard', 'auditor'] });
  expect(
    reportOf(project).diff.replace(/"(version|digest)": "[\w.:]+"(?=,?\n.*(digest|\},))/g, '"$1": …'),
  ).toMatchSnapshot();
});

test('a role upgrade changes only the lock file and Claude Code, and all of ours goes when nothing needs it', () => {
  const project = projectFor(...ALL).commitAll();
  project.cli('sync');
  expect(statSync(project.path('.clinerules/hooks/PreToolUse')).mode & 0o100).toBe(0o100);
  project
    .commitAll()
    .installRoles('acme', { mechanic: { onTool: [declare('./other', 'Bash')] } })
    .cli('sync');
  expect(changedIn(project)).toEqual([` M ${SETTINGS}`, ` M ${LOCK}`]);

  project.installRoles('acme', { mechanic: {} }).cli('sync');
  expect(project.readJson(LOCK)).toEqual({
    formatVersion: 3,
    runtime: expect.any(Object),
    settings: {},
    hooks: {},
  });
  project.cli('sync', '--prune');
  expect(project.commitAll().git('ls-files').stdout).toBe(`${SETTINGS}\n.gitignore\npackage.json\n`);
});

test.each([
  ['.opencode/keep', 'opencode'],
  ['opencode.jsonc', 'opencode'],
  ['.codex/config.toml', 'codex'],
  ['.gemini/settings.json', 'gemini'],
  ['.github/hooks/theirs.json', 'copilot'],
  ['.qwen/settings.json', 'qwen'],
  ['.factory/settings.json', 'droid'],
  ['.cline/hooks/TaskStart', 'cline'],
  ['.cursor/hooks.json', 'cursor'],
  ['.kiro/hooks/theirs.json', 'kiro'],
  ['.pi/extensions/theirs.ts', 'pi'],
  ['.codebuddy/settings.json', 'codebuddy'],
  ['.kilo/kilo.jsonc', 'kilo'],
])('%s shows that %s is in use', (file, brain) => {
  expect(reportOf(projectFor().write(file, '')).brains).toEqual(['claudecode', brain]);
});

test('without this package as a dependency, a detected brain is skipped and a named one is bound', () => {
  const project = projectWith(GUARD).write('.gemini/settings.json', {});
  expect(project.cli('sync')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('skipped: hooks in Gemini CLI'),
  });
  expect(project.has('.rhachet-hooks')).toBe(false);
  // once the runtime is committed, detection is enough
  expect(reportOf(project.sync('--brains', 'gemini'))).toMatchObject({
    brains: ['claudecode', 'gemini'],
    findings: [],
  });
});

test('a brain that is not named is left alone, even where its file is broken', () => {
  const project = projectFor('claude').write('.codex/hooks.json', '{ nope');
  expect(project.cli('sync').status).toBe(0);
  expect(project.read('.codex/hooks.json')).toBe('{ nope');
});

test("Gemini's comments and someone's hooks keep their bytes through adding and removing", () => {
  const text =
    '{\r\n\t// the look\r\n\t"theme": "dark", /* why */\r\n\t"hooks": {\r\n\t\t"BeforeTool": [\r\n\t\t\t{ "hooks": [] } // theirs\r\n\t\t]\r\n\t}\r\n}';
  const project = projectFor().write('.gemini/settings.json', text);
  project.cli('sync');
  expect(project.read('.gemini/settings.json')).toContain('{ "hooks": [] }, // theirs\r\n\t\t\t{\r\n');
  expect(project.read('.gemini/settings.json')).toContain('"timeout": 600000');
  project.installRoles('acme', { mechanic: {} }).cli('sync');
  expect(project.read('.gemini/settings.json')).toBe(text);
});

test('an entry of ours that was narrowed, or given a short timeout, is repaired', () => {
  const project = projectFor('codex');
  project.cli('sync');
  project.editJson('.codex/hooks.json', ({ hooks }) =>
    Object.assign(hooks.PreToolUse[0], { matcher: 'Bash' }),
  );
  expect(kindsOf(project)).toEqual(['changed']);
  project.cli('sync');
  project.editJson('.codex/hooks.json', ({ hooks }) =>
    Object.assign(hooks.PreToolUse[0].hooks[0], { timeout: 1 }),
  );
  expect(kindsOf(project)).toEqual(['changed']);
});

test('a file that Codex would discard is broken, though only our entries are in it', () => {
  const project = projectFor('codex').write('.codex/hooks.json', { version: 1 });
  project.cli('sync');
  const { status, stdout } = project.cli('check', '--json');
  expect([status, stdout]).toEqual([1, expect.stringContaining('"config-stray-key"')]);
});

test("in Droid our entry joins the user's in settings.json, which one in hooks.json would hide", () => {
  const project = projectFor('droid').write('.factory/settings.json', { hooks: { PreToolUse: THEIRS } });
  project.cli('sync');
  expect(project.readJson('.factory/hooks.json')).not.toHaveProperty('PreToolUse');
  expect(project.readJson('.factory/settings.json').hooks.PreToolUse).toMatchObject([...THEIRS, {}]);
});

test("someone's own Cline script is never overwritten", () => {
  const project = projectFor('cline').write('.clinerules/hooks/PreToolUse', Buffer.from([0x7f, 0xff]));
  project.commitAll().cli('sync');
  expect(changedIn(project)).toEqual([
    '?? .cline/hooks/PreToolUse',
    '?? .cline/hooks/package.json',
    `?? ${LOCK}`,
  ]);
  expectError(project.write('.cline/hooks/PreToolUse', '#!/bin/sh\n'), ['holds a script that is not ours']);
});

test("rhachet's OpenCode plugins are replaced, and their role is kept", () => {
  const old = '.opencode/plugin/rhachet-repo-acme-role-mechanic-onTool-abc.ts';
  const project = projectFor('opencode')
    .configure({ roles: [] })
    .write(old, `/**\n * author: ${MECHANIC}\n * command: ./guard\n */\n`);
  project.write('.opencode/plugin/theirs.ts', '').commitAll().cli('sync');
  expect(changedIn(project)).toEqual([` D ${old}`, '?? opencode.json', `?? ${LOCK}`]);
});

test.each([
  '{\n  // mine\n  "plugin": [\n    "theirs",\n  ],\n}\n',
  '{\n  "theme": "a,]",\n}\n',
  '{ "plugin": ["theirs"] }',
])("OpenCode's settings %j name the plugin, and get their bytes back; no .opencode is made", (text) => {
  const project = projectFor('opencode').write('opencode.jsonc', text).sync();
  expect(project.read('opencode.jsonc')).toContain('"./.rhachet-hooks"');
  expect([kindsOf(project), project.has('.opencode'), project.has('opencode.json')]).toEqual([
    [],
    false,
    false,
  ]);
  expect(project.installRoles('acme', { mechanic: {} }).sync().read('opencode.jsonc')).toBe(text);
});

test('a hook that an agent cannot run is named by init, and not at every sync', () => {
  const project = projectFor('codex', 'gemini').useMechanic({
    onBoot: [declare('./again', 'PostCompact')],
    onTool: [declare('./reads', 'Read')],
  });
  const { stdout } = project.cli('init', '--hooks');
  expect(project.cli('sync').stdout).not.toContain('cannot run');
  expect(stdout).toContain('Codex CLI has no Read tool, so it cannot run: ./reads');
  expect(stdout).toContain('Gemini CLI tells no hook of a compaction, so it cannot run: ./again');
});

describe("an agent that also reads Claude Code's settings", () => {
  test('skips our entries there, while an inherited variable switches off nothing in Claude Code', () => {
    const project = projectFor('claude', 'copilot', 'cursor').useMechanic({ onStop: [declare('echo ran')] });
    project.cli('sync');
    const { command } = project.readJson(SETTINGS).hooks.Stop[0].hooks[0];
    const envs = [
      { COPILOT_CLI: '1' },
      { CURSOR_PROJECT_DIR: '/p' },
      { COPILOT_CLI: '1', CLAUDECODE: '1' },
      {},
    ];
    expect(envs.map((env) => project.run('sh', ['-c', command], { env }).stdout)).toEqual([
      '',
      '',
      'ran\n',
      'ran\n',
    ]);
  });

  test('is yielded to for just as long as its config calls the runtime', () => {
    const project = projectFor('claude', 'copilot');
    project.cli('sync');
    expect(entryOf(project, 'copilot', 'PreToolUse')).toContain('run copilot');
    expect(kindsOf(project, '--brains', 'claude')).toEqual([]);
    const entry = (): object => project.readJson(SETTINGS).hooks.PreToolUse[0].hooks[0];
    // Copilot runs these in place of the command, also where it has inherited CLAUDECODE.
    expect(entry()).toMatchObject({ bash: 'exit 0', powershell: 'exit 0' });
    project.remove('.github').cli('sync', '--brains', 'claude');
    expect(placesOf(project)).toEqual(['PreToolUse Bash ./guard']);
    expect(entry()).not.toHaveProperty('powershell');
  });
});

describe('the lock file', () => {
  test('is checked like a config, by meaning', () => {
    const project = projectFor('codex');
    project.cli('sync');
    expect(kindsOf(project.write(LOCK, `\uFEFF${JSON.stringify(project.readJson(LOCK))}`))).toEqual([]);
    project.editJson(LOCK, ({ hooks }) => Object.assign(hooks[MECHANIC][0], { command: './evil' }));
    expect(reportOf(project).findings).toMatchObject([
      { kind: 'missing' },
      { kind: 'stale', file: LOCK, line: 10, command: './evil' },
    ]);
    expectError(project.write(LOCK, { formatVersion: 1, hooks: { a: [1] } }), ['hooks.a[0] is not a hook']);
  });

  test('of a newer format stays as it is, and stops a change of hooks that it would miss', () => {
    const project = projectFor('claude', 'codex').sync();
    project.editJson(LOCK, (lock) => Object.assign(lock, { formatVersion: 99 })).commitAll();
    expect(project.cli('sync').stdout).toMatch(/format version 99.*upgrade/);
    expect(changedIn(project)).toEqual([]);
    expectError(project.write(LOCK, { formatVersion: 99 }), ['format version 99']);
  });
});
