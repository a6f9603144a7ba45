import { declare, expectError, group, owned, projectWith } from '../harness/claudeSettings';
import { CLI, SETTINGS, TestProject } from '../harness/TestProject';

const STOP = { onStop: [declare('./a')] };

test.each([
  [
    'conflict markers',
    '{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> theirs\n}',
    ':2: the file has merge conflict markers',
  ],
  ['a missing comma', '{\n"a": 1\n"b": 2\n}', ':3: this is not valid JSON: comma expected'],
  ['a comment', '{\n// note\n}', ':2: a comment is not valid JSON'],
  ['a trailing comma', '{\n"a": [1,\n]\n}', ':2: a trailing comma'],
  ['typographic quotes', '{\n“a”: 1\n}', ':2: this is not valid JSON'],
  ['a cut-off file', '{\n"a": {', ':2: this is not valid JSON'],
  ['a key twice', '{\n"hooks": {},\n"hooks": {}\n}', ':3: the key "hooks" stands twice'],
  ['a key twice, once escaped', '{"a": "\\\\",\n"\\u0061": ":"}', ':2: the key "a" stands twice'],
  ['a list', '[]', ':1: the file must hold a JSON object'],
  ['hooks as a list', '{\n"hooks": []\n}', ':2: hooks must be an object'],
  ['an event as an object', '{"hooks": {\n"Stop": {}}}', ':2: hooks.Stop must be a list'],
  ['env as a string', '{\n"env": "x"}', ':2: env must be an object'],
  [
    'deep nesting',
    `{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`,
    'nested deeper than the limit of 100',
  ],
])('settings with %s', (_name, text, message) => {
  expectError(projectWith(STOP, text), [SETTINGS, message, 'to fix it: ']);
});

test.each([
  ['UTF-16', Buffer.from('\uFEFF{}', 'utf16le')],
  ['Latin-1', Buffer.from('{"a":"é"}', 'latin1')],
])('settings saved as %s are refused, so that no byte is replaced', (_name, bytes) => {
  expectError(projectWith(STOP).write(SETTINGS, bytes), ['not UTF-8', 'save it as UTF-8']);
});

test.each([
  ['33 MB', () => `"${'a'.repeat(33 * 2 ** 20)}"`, 'larger than the limit of 32 MB'],
  ['17 MB of JSON', () => `"${'a'.repeat(17 * 2 ** 20)}"`, 'larger than the limit of 16 MB of JSON'],
  ['two million values', () => `[${'0,'.repeat(2e6)}0]`, 'larger than the limit of 1000000 JSON values'],
  ['15 MB of escapes', () => `"${'a\\"'.repeat(5 * 2 ** 20)}"`, ''],
  ['nearly a million values', () => `[${'{},'.repeat(990_000)}0]`, ''],
])(
  'in a heap of 512 MB, a file of %s is refused or synced as the limits say',
  (_size, makeValue, refusal) => {
    const project = projectWith(STOP, `{"note":${makeValue()}}`);
    const outcome = project.run(process.execPath, ['--max-old-space-size=512', CLI, 'sync']);
    expect(outcome).toMatchObject({ status: refusal ? 2 : 0, stderr: expect.stringContaining(refusal) });
  },
);

test.each([
  [{ timeout: '30s' }, 'onStop[0].timeout must be an ISO 8601 duration'],
  [{ timeout: 'PT1M30' }, 'onStop[0].timeout must be an ISO 8601 duration'],
  [{ timeout: 30 }, 'onStop[0].timeout must be an ISO 8601 duration'],
  [{ timeout: { second: 3 } }, 'onStop[0].timeout must be an ISO 8601 duration'],
  [{ timeout: 'PT0S' }, 'onStop[0].timeout must be above zero'],
  [{ timeout: { seconds: -1 } }, 'onStop[0].timeout must be above zero'],
  [{ command: 7 }, 'onStop[0].command must be a string, not 7'],
  [{ command: ' ' }, 'onStop[0].command must not be empty'],
  [{ filter: { what: 'Bash', when: 'later' } }, 'filter.when must be "before" or "after", not "later"'],
])('a declaration with %j names its package, role and field', (flaw, message) => {
  expectError(projectWith({ onStop: [{ ...declare('./a'), ...flaw }] }), [
    'rhachet-roles-acme 1.0.0, role "mechanic"',
    message,
  ]);
});

test('a filter that is no regex, or no moment of a boot, is an error', () => {
  expectError(projectWith({ onTool: [declare('./a', '(')] }), [
    'filter.what must be tool names or a valid regex',
  ]);
  expectError(projectWith({ onBoot: [declare('./a', 'Startup')] }), [
    'filter.what must be SessionStart, PreCompact',
  ]);
});

test.each([
  ['bash', 'did you mean "Bash"?'],
  ['Write Edit', 'separate names with |'],
  ['Bash(git push:*)', 'is a permission rule'],
])('the filter %s, which can never match, is reported', (what, message) => {
  expect(projectWith({ onTool: [declare('./a', what)] }).cli('check').stdout).toContain(message);
});

test.each([
  [
    { role: ['mechanic'] },
    ['package.json:', 'rhachet-hooks.role is not a known key (did you mean "roles"?)'],
  ],
  [{ guard: { allowCommand: [] } }, ['did you mean "allowCommands"?']],
  [{ audit: { bead: true } }, ['rhachet-hooks.audit.bead is not a known key (did you mean "beads"?)']],
  [{ prune: 'yes' }, ['rhachet-hooks.prune must be true or false, not "yes"']],
  [
    { roles: ['mechnic'] },
    ['package.json:9: unknown role "mechnic" (did you mean "mechanic"?)', 'acme/mechanic'],
  ],
  [
    { brains: ['codx'] },
    ['package.json:', 'unknown agent "codx" (did you mean "codex"?)', 'claudecode, opencode'],
  ],
])('the settings %j', (settings, texts) => {
  expectError(projectWith(STOP).configure(settings), texts);
});

test.each([
  [['--role', 'x'], 'unknown flag --role (did you mean "--roles"?)'],
  [['--roles'], '--roles needs a value'],
  [['--cwd', 'nowhere'], 'there is no folder nowhere'],
  [['mechanic'], 'unexpected argument "mechanic"'],
])('the arguments %j', (flags, message) => {
  expectError(projectWith(STOP), [message], ...flags);
});

test('a check with nothing to check does not pass', () => {
  expectError(new TestProject().useMechanic(STOP), ["no agent's config was found"]);
  expectError(new TestProject().write(SETTINGS, {}), ['no role is named']);
});

test('owned entries with no package.json are not taken for orphans', () => {
  expectError(projectWith(STOP, { Stop: [group('*', owned('./a'))] }).remove('package.json'), [
    'there is no package.json',
  ]);
});

test('--json gives an error as data', () => {
  const { status, stdout } = projectWith(STOP, '{\n,}').cli('check', '--json');
  expect(status).toBe(2);
  expect(JSON.parse(stdout)).toEqual({
    status: 'error',
    error: { file: SETTINGS, line: 2, message: expect.any(String), mend: expect.any(String) },
  });
});

test.each(['Command', 'command ', ''])(
  'the type "%s" spoils the file, so it is fixed where the entry is ours',
  (type) => {
    const withEntry = (entry: object) =>
      projectWith({ onTool: [declare('./a')] }, { PreToolUse: [group('*', entry)] });
    expectError(withEntry({ type, command: './theirs' }), ['must have the "type" "command"']);
    const project = withEntry(owned('./a', { type }));
    project.cli('sync');
    expect(project.readJson(SETTINGS).hooks).toEqual({ PreToolUse: [group('*', owned('./a'))] });
  },
);

test.each([
  ['values', `{"a":[${'{},'.repeat(5_000_000)}{}]}`],
  ['levels', `{"a":${'['.repeat(15_000_000)}`],
  ['lines', `{${'\n'.repeat(15_000_000)}}`],
])('millions of %s are refused under a memory cap', (_what, text) => {
  const { status, stderr } = projectWith(STOP, text).run(process.execPath, [
    '--max-old-space-size=64',
    CLI,
    'check',
  ]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('larger than the limit')]);
});

test('no file is written that is too large to be read again', () => {
  const project = projectWith({ onStop: [declare('x'.repeat(2 ** 24))] });
  expectError(project, [`${SETTINGS}: with these hooks, it would pass the limit`]);
});
