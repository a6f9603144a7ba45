import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { COMMAND_HELP } from '../../src/cli/commandHelp';
import {
  declare,
  group,
  MECHANIC,
  owned,
  projectWith,
  reportOf,
  syncedProject,
} from '../harness/claudeSettings';
import { PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';
import { library } from '../library/library';

const manyHooks = (count: number): object => ({
  onStop: Array.from({ length: count }, (_, index) => declare(`./hook-${index}`)),
});

test.each([
  ['README.md', 'examples/dead-hook'],
  ['docs/check.md', 'examples/drifted'],
])('the report in %s is what check prints for %s', (page, example) => {
  const { status, stdout } = new TestProject().run('sh', [
    '-c',
    'cd "$0" && node dist/cli.js check --cwd "$1"',
    PRODUCT,
    example,
  ]);
  expect(status).toBe(1);
  expect(readFileSync(join(PRODUCT, page), 'utf8')).toContain(stdout.replace(/^ $/gm, ''));
});

test('the command that the report ends with fixes the example', () => {
  const project = new TestProject();
  cpSync(join(PRODUCT, 'examples/drifted'), project.path("it's here"), { recursive: true });
  const command = /to fix it, run: (.*)/.exec(project.cli('check', '--cwd', "it's here").stdout)?.[1] ?? '';
  expect(project.run('sh', ['-c', command]).status).toBe(0);
  expect(project.cli('check', '--cwd', "it's here").status).toBe(0);
});

test('--json has the documented shape', () => {
  expect(reportOf(projectWith({}, { Stop: [group('*', owned('./old'))] }))).toEqual({
    status: 'drift',
    tally: { broken: 0, suspect: 0, notJudged: 0, isLowerBound: false },
    brains: ['claudecode'],
    roles: [
      {
        author: MECHANIC,
        source: { kind: 'package', name: 'rhachet-roles-acme', version: '1.0.0' },
        hooks: 0,
      },
    ],
    findings: [
      {
        kind: 'stale',
        code: 'stale',
        author: MECHANIC,
        file: SETTINGS,
        line: 10,
        event: 'Stop',
        command: './old',
        problem: expect.any(String),
      },
    ],
    disabled: 0,
    handWritten: 0,
    runtimeVersion: null,
    notices: [],
    changedFiles: [SETTINGS],
    diff: expect.stringContaining('-            "command": "./old",\n'),
  });
});

test.each([3, 2000])('git applies the diff of %i scattered findings, and gets what sync writes', (count) => {
  const project = syncedProject(manyHooks(count));
  const clean = project.read(SETTINGS).trimEnd();
  project.write(SETTINGS, clean.replaceAll('"timeout": 5', '"timeout": 7'));
  const { diff } = reportOf(project);
  expect(diff.match(/^- /gm)).toHaveLength(count);
  expect(project.run('git', ['apply'], { input: diff })).toMatchObject({ status: 0 });
  expect(project.read(SETTINGS)).toBe(clean);
});

test('300 findings of one kind are one line, and the diff is cut unless --full', () => {
  const project = projectWith(manyHooks(300));
  const { stdout } = project.cli('check');
  expect(stdout).toMatch(/missing +\.claude\/settings\.json:5 +300 hooks\n/);
  expect(stdout.split('\n').length).toBeLessThan(170);
  expect(project.cli('check', '--full').stdout).toMatch(/missing .* \.\/hook-299\n[\s\S]*\+ .*\.\/hook-299/);
});

test('hooks that only the lock file lacks are not said to be missing from the config', () => {
  const project = projectWith(manyHooks(4)).installProduct();
  const { stdout } = project.cli('check', '--brains', 'claude,codex');
  expect(stdout).toMatch(/lock\.json +4 hooks\n +each is declared but not in the lock file/);
  expect(stdout).toMatch(/settings\.json:5 +4 hooks\n +each is declared but not in the config/);
});

test('colour comes with FORCE_COLOR, and never under NO_COLOR or in a pipe', () => {
  const project = projectWith(manyHooks(1));
  const isColoured = (env: Record<string, string | undefined>): boolean =>
    project.cliWith({ env }, 'check').stdout.includes('\u001b[32m+');
  expect(
    [{ NO_COLOR: undefined, FORCE_COLOR: '1' }, { FORCE_COLOR: '1' }, { NO_COLOR: undefined }].map(
      isColoured,
    ),
  ).toEqual([true, false, false]);
});

test("a role's text cannot drive the terminal", () => {
  const command = './a \u001b[2J \u009b1m \u202e\nb';
  const project = projectWith({ onStop: [declare(command)] });
  const [stdout, json, listed] = [['check'], ['check', '--json'], ['list', '--json']].map(
    (args) => project.cli(...args).stdout,
  );
  expect(JSON.parse(json as string).findings).toContainEqual(expect.objectContaining({ command }));
  expect(stdout).toContain('./a \\u001b[2J \\u009b1m \\u202e\\nb');
  for (const character of ['\u001b', '\u009b', '\u202e'])
    expect(`${stdout}${json}${listed}`).not.toContain(character);
});

test('each command has help with an example, and an unknown one gets a suggestion', () => {
  const project = new TestProject();
  const commands = project.cli('--help').stdout.match(/(?<=^ {2})[a-z-]+(?= {2})/gm) ?? [];
  expect(commands.sort()).toEqual(Object.keys(COMMAND_HELP).sort());
  expect(commands).toHaveLength(readdirSync(join(PRODUCT, 'src/cli/commands')).length);
  for (const name of commands)
    expect(project.cli(name, '--help').stdout).toMatch(
      new RegExp(`examples?:\\n(.*\\n)*.*rhachet-hooks ${name}`),
    );
  expect(project.cli('chekc')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('did you mean "check"?'),
  });
});

test("the library's plan and `list --json` give each problem in the shape of the JSON report", async () => {
  const handWritten = ['sh gone.sh', 'cat ~/a < /dev/stdin'].map((command) => ({ type: 'command', command }));
  const project = projectWith({}, { Stop: [group('*', owned('./old'), ...handWritten)] });
  const { findings, notices } = reportOf(project);
  expect([...findings, ...notices].map(({ code }) => code)).toEqual([
    'stale',
    'script-missing',
    'opens-dev-stdin',
  ]);
  expect({ findings, notices }).toMatchSnapshot();

  const shared = { broken: [findings[1]], notices };
  const plan = await library.checkHooks({ cwd: project.dir });
  expect([plan.findings, plan.broken, plan.notices]).toEqual([[findings[0]], shared.broken, notices]);
  const { broken, notices: listed } = JSON.parse(project.cli('list', '--json').stdout);
  expect({ broken, notices: listed }).toEqual(shared);
});
