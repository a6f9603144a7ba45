import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync, symlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TestReport } from '../../src/domain/TestReport';
import { readFolder } from '../../src/project/readProject';
import { runTests } from '../../src/trial/runTests';
import { CLEAN_ENV, CLI, newFolder, SETTINGS, TestProject } from '../harness/TestProject';

const TESTS = 'rhachet-hooks.test.json';
const GATE = 'if grep -q alpha; then echo "no alpha here" >&2; exit 2; fi';
const BLOCKED = { try: ['shell', 'echo alpha > ran.txt'], expect: 'blocked' };
const ALLOWED = { try: ['shell', 'echo beta > ran.txt'], expect: 'allowed' };
const AFTER = { what: 'Write|Edit', when: 'after' };

const answer = (json: object): string => `echo '${JSON.stringify(json)}'`;
const before = (fields: object): string =>
  answer({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } });

const byHand = (body: string, entry: object = {}, more: object = {}): TestProject =>
  new TestProject().write('gate.sh', `#!/bin/sh\n${body}\n`, 0o755).write(SETTINGS, {
    hooks: {
      PreToolUse: [
        { matcher: 'Bash', hooks: [{ type: 'command', command: '"$CLAUDE_PROJECT_DIR/gate.sh"', ...entry }] },
      ],
    },
    ...more,
  });

const withRole = (onBrain: object, roles: string[] = []): TestProject =>
  new TestProject()
    .write('team.role.json', { slug: 'team', hooks: { onBrain } })
    .configure({ roles: ['./team.role.json', ...roles], brains: ['claudecode', 'codex', 'opencode'] });

const play = async (project: TestProject, ...cases: object[]): Promise<TestReport> =>
  runTests({
    project: await readFolder({ cwd: project.write(TESTS, { cases }).dir }),
    unbound: [],
    drift: [],
  });

const reasonsOf = ({ cases }: TestReport): string =>
  cases.flatMap(({ results }) => results.flatMap(({ reasons }) => reasons)).join('\n');

describe('the command', () => {
  test('prints a line for each case, and runs no action', () => {
    const project = withRole({ onTool: [{ command: './gate.sh' }] })
      .write('gate.sh', GATE, 0o755)
      .sync()
      .write(TESTS, {
        cases: [
          { ...BLOCKED, name: 'refuses alpha', by: '*gate.sh', says: '*no alpha*' },
          { ...ALLOWED, expect: 'blocked' },
          { try: ['read', 'a.txt'], expect: 'allowed' },
        ],
      });
    const { stdout, status } = project.cli('test');
    expect(stdout).toMatchSnapshot();
    expect([status, project.has('ran.txt')]).toEqual([1, false]);
    expect(project.cli('test', 'refuses')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/\n1 passed\n$/),
    });
    expect(JSON.parse(project.cli('test', 'beta', '--json').stdout)).toMatchObject({
      status: 'failed',
      cases: [
        {
          file: TESTS,
          line: 13,
          expected: 'blocked',
          results: [{ brain: 'claudecode', got: 'allowed' }, {}, {}],
        },
      ],
    });
    expect(project.cli('test', 'gamma').status).toBe(2);
    expect(project.remove('.codex/hooks.json').cli('test', 'refuses')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('.codex/hooks.json: the configs have drifted'),
    });
  });

  test('saves no rescue, and writes no log or trail', () => {
    const project = withRole({}, ['guard', 'auditor']).sync().commitAll().write('notes.md', 'unsaved');
    project.write(TESTS, {
      cases: [{ try: ['shell', 'rm notes.md'], expect: 'allowed', says: '*would be copied*' }],
    });
    expect(project.cli('test').status).toBe(0);
    expect(project.run('ls', ['.git/rhachet-hooks']).stdout).toBe('cache\n');
    expect(JSON.stringify(project.cli('undo', '--json').stdout)).not.toContain('notes.md');
  });

  test('try runs a hand-written hook with no role', () => {
    expect(byHand(GATE).cli('try', 'shell', 'echo alpha', '--expect', 'blocked').status).toBe(0);
    expect(
      byHand(GATE, { type: 'prompt', prompt: 'Is it safe?' }).cli('try', 'shell', 'ls').stdout,
    ).toContain('was not played, as its type is "prompt"');
  });
});

test.each<[string, string, object, RegExp, object?]>([
  ['exits 1', GATE.replace('exit 2', 'exit 1'), BLOCKED, /failed with exit code 1/],
  ['crashes on a call that it allows', 'exit 3', ALLOWED, /exit code 3/],
  ['times out', 'sleep 5', ALLOWED, /timeout of 0.1 s/, { timeout: 0.1 }],
  ['is another than "by"', GATE, { ...BLOCKED, by: '*other.sh' }, /matches "by"/],
  ['says something else', GATE, { ...BLOCKED, says: '*beta*' }, /reads "no alpha here"/],
  ['only asks', before({ permissionDecision: 'ask' }), BLOCKED, /approval/],
  ['puts context at the top', answer({ additionalContext: 'x' }), ALLOWED, /"additionalContext" at the top/],
  ['names no event', answer({ hookSpecificOutput: { additionalContext: 'x' } }), ALLOWED, /hookEventName/],
  ['invents a decision', answer({ decision: 'deny' }), ALLOWED, /"decision": "deny"/],
  ['invents a permission', before({ permissionDecision: 'block' }), ALLOWED, /"permissionDecision": "block"/],
  ['prints broken JSON', `echo '{"decision": block}'`, ALLOWED, /broken JSON/],
  ['refuses from the background', 'exit 2', ALLOWED, /from the background/, { async: true }],
])('a case fails where the hook %s', async (_name, body, testCase, reason, entry = {}) => {
  const report = await play(byHand(body, entry), testCase);
  expect(report.status).toBe('failed');
  expect(reasonsOf(report)).toMatch(reason);
});

test.each<[string, string, object]>([
  ['ends in a quote', GATE, { ...BLOCKED, by: '*gate.sh' }],
  ['prints a log line', 'echo checked', ALLOWED],
  ['also says yes in the words of another agent', answer({ continue: true, permission: 'allow' }), ALLOWED],
  ['gives context', before({ additionalContext: 'use pnpm' }), { ...ALLOWED, says: '*pnpm' }],
])('a case passes where the hook %s', async (_name, body, testCase) => {
  expect(await play(byHand(body), testCase)).toMatchObject({ status: 'passed', counts: { passed: 1 } });
});

test('hooks that are switched off fail the run, and those that cannot be played are named', async () => {
  const project = byHand(GATE, {}, { disableAllHooks: true }).write('.codex/hooks.json', {
    hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: './theirs.sh' }] }] },
  });
  expect(await play(project, BLOCKED)).toMatchObject({
    counts: { failed: 1 },
    problems: [{ code: 'hooks-switched-off' }],
    unplayed: [{ brain: 'claudecode' }, { brain: 'codex', name: './theirs.sh', line: 6 }],
  });
});

test('a hook runs once for all agents, unless it looks at which one calls', () => {
  const project = withRole({ onTool: [{ command: 'echo >> runs' }, { command: './aware.sh' }] });
  project.write('aware.sh', '[ "$RHACHET_HOOKS_BRAIN" = codex ] || exit 2', 0o755);
  const { cases }: TestReport = JSON.parse(
    project.write(TESTS, { cases: [BLOCKED] }).cli('test', '--json').stdout,
  );
  expect(cases[0]?.results.map(({ got }) => got)).toEqual(['blocked', 'blocked', 'allowed']);
  expect(project.read('runs')).toBe('\n');
  project.sync().write(TESTS, { cases: [{ ...BLOCKED, except: ['codex'] }] });
  expect(project.cli('test').status).toBe(0);
});

test('a question is a question also in an agent that must refuse instead', async () => {
  const project = withRole({ onTool: [{ command: before({ permissionDecision: 'ask' }) }] });
  expect((await play(project, { ...BLOCKED, expect: 'asked' })).status).toBe('passed');
});

describe('the files of a case', () => {
  const upper =
    'for f in a.txt new/b.txt; do [ -f $f ] && t=$(tr a-z A-Z < $f) && printf "$t!" > $f; done; true';

  test('have their text for the hooks, and end as they began', async () => {
    const project = withRole({ onTool: [{ command: upper, filter: AFTER }] }).write('a.txt', 'mine', 0o600);
    const { mtimeMs, mode } = statSync(project.path('a.txt'));
    const report = await play(
      project,
      {
        try: ['edit', 'a.txt', '--after'],
        expect: 'allowed',
        files: { 'a.txt': { before: 'x', after: 'X!' } },
      },
      { try: ['edit', 'a.txt', '--after'], expect: 'allowed' },
      {
        try: ['write', 'new/b.txt', 'y', '--after'],
        expect: 'allowed',
        files: { 'new/b.txt': { after: 'y' }, 'a.txt': {} },
      },
    );
    expect(report.cases.map(({ status }) => status)).toEqual(['passed', 'passed', 'failed']);
    expect(reasonsOf(report)).toContain('new/b.txt holds "Y!", not "y"');
    expect([project.read('a.txt'), project.has('new')]).toEqual(['mine', false]);
    expect(report.changed).toEqual([]);
    expect(statSync(project.path('a.txt'))).toMatchObject({ mtimeMs, mode });
  });

  test('are put back where a hook cleans the tree, and any other change is named', async () => {
    const command = 'rm -r new a.txt.*; echo more >> log.txt; echo x > made.txt; git add b.txt';
    const project = withRole({ onTool: [{ command, filter: AFTER }] })
      .write('b.txt', '')
      .commitAll();
    project.write('a.txt', 'mine').write('b.txt', 'edited').write('log.txt', '').write('idle.txt', '');
    const files = { 'new/c.txt': { before: '' } };
    const report = await play(project, { try: ['write', 'a.txt', 'x', '--after'], expect: 'allowed', files });
    expect([report.status, project.read('a.txt')]).toEqual(['passed', 'mine']);
    expect(report.changed).toEqual(expect.arrayContaining(['b.txt', 'log.txt', 'made.txt']));
    expect(report.changed).not.toContain('idle.txt');
    expect(project.cli('test').stdout).toMatch(/changed while the hooks ran: .*log\.txt/);
  });

  test('are put back after Ctrl-C', async () => {
    const project = withRole({ onTool: [{ command: 'touch started; sleep 30', filter: AFTER }] });
    project
      .write('a.txt', 'mine')
      .write(TESTS, { cases: [{ try: ['write', 'a.txt', 'x', '--after'], expect: 'allowed' }] });
    const child = spawn(process.execPath, [CLI, 'test'], { cwd: project.dir, env: CLEAN_ENV });
    while (!project.has('started') && child.exitCode === null) await sleep(20);
    expect(project.read('a.txt')).toBe('x');
    child.kill('SIGINT');
    await once(child, 'exit');
    expect(project.read('a.txt')).toBe('mine');
  });
});

test.each<[object, string, number]>([
  [
    { try: ['shell', 'ls'], expcet: 'allowed' },
    'cases[0].expcet is not a known key (did you mean "expect"?)',
    8,
  ],
  [{ try: ['shell', 'ls'], expect: 'denied' }, 'cases[0].expect must be "blocked" or', 8],
  [{ try: 'shell ls', expect: 'allowed' }, 'cases[0].try must be a list', 4],
  [{ expect: 'allowed', try: ['shel', 'ls'] }, 'cases[0].try cannot be played: unknown event "shel"', 5],
  [{ except: ['kodex'], ...ALLOWED }, 'cases[0].except[0] must name an agent', 5],
  [{ files: { '../a': {} }, ...ALLOWED }, 'names ../a, which is outside the project', 4],
  [{ files: { 'out/a': {} }, ...ALLOWED }, 'names out/a, which is outside the project', 4],
  [{ files: { '.git/config': {} }, ...ALLOWED }, "which is git's own", 4],
])('the bad case %j is named by file, line and field', async (testCase, message, line) => {
  const project = byHand(GATE);
  symlinkSync(newFolder(), project.path('out'));
  await expect(play(project, testCase)).rejects.toMatchObject({
    file: TESTS,
    line,
    message: expect.stringContaining(message),
  });
});

test('a run that plays nothing cannot pass', async () => {
  await expect(play(byHand(GATE))).rejects.toThrow('no case');
  await expect(play(byHand(GATE), { ...ALLOWED, except: ['claude'] })).rejects.toThrow(
    'every case was skipped',
  );
  await expect(play(new TestProject(), ALLOWED)).rejects.toThrow('no role is bound');
});
