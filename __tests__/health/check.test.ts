import { readFileSync, symlinkSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';
import { checkOf, handWritten, hooksOf, problemsOf, ROOT, SCRIPT } from './healthKit';

const OK = `${ROOT}/hooks/ok.sh`;
const CRLF = SCRIPT.replaceAll('\n', '\r\n');
const sound = (): TestProject => handWritten(hooksOf([OK])).commitAll();

describe('faults that users of other tools have reported', () => {
  test('a script without its run bit, and an entry that outlived its script, fail the check but not a sync', () => {
    const project = handWritten(hooksOf([`${ROOT}/hooks/plain.sh`, 'node hooks/gone.js'], { timeout: 5 }))
      .write('hooks/plain.sh', SCRIPT)
      .commitAll();
    const { status, stdout } = project.cli('check');
    expect(status).toBe(1);
    expect(stdout).toMatchSnapshot();
    expect(project.cli('sync')).toMatchObject({ status: 0, stdout });
    expect(checkOf(project)).toMatchObject({
      status: 'broken',
      findings: [
        { kind: 'broken', file: SETTINGS, line: 7, event: 'PreToolUse Bash' },
        { command: 'node hooks/gone.js' },
      ],
    });
  });

  const atStart = hooksOf(['true'], { event: 'SessionStart', matcher: '*', name: 'hello' });
  test.each<[string, Record<string, object | string>]>([
    ['hooks-switched-off', { [SETTINGS]: { ...atStart, disableAllHooks: true } }],
    ['hooks-switched-off', { [SETTINGS]: atStart, '.claude/settings.local.json': { disableAllHooks: true } }],
    [
      'hooks-switched-off',
      { '.github/hooks/a.json': atStart, '.github/copilot/settings.json': { disableAllHooks: true } },
    ],
    [
      'hooks-switched-off',
      { '.codex/hooks.json': atStart, '.codex/config.toml': 'features = { hooks = false }\n' },
    ],
    ['hooks-switched-off', { '.gemini/settings.json': { ...atStart, hooksConfig: { enabled: false } } }],
    [
      'hook-switched-off',
      { '.gemini/settings.json': { ...atStart, hooksConfig: { disabled: ['hello', 'other'] } } },
    ],
  ])('a committed switch is found: %s, case %#', (code, files) => {
    const project = handWritten({});
    for (const [file, content] of Object.entries(files)) project.write(file, content);
    const { findings } = checkOf(project.commitAll());
    expect(findings).toMatchObject([{ code }]);
    expect(findings[0].problem).toMatchSnapshot();
  });
});

test('a sound project passes, a personal file is not judged, and no hook at all is exit 2', () => {
  const project = sound().write('.claude/settings.local.json', { disableAllHooks: true });
  expect(project.cli('check')).toMatchObject({
    status: 0,
    stdout: '✓ nothing is broken: 1 hand-written hook\n',
  });
  expect(project.write(SETTINGS, { disableAllHooks: true }).cli('check')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nothing to check'),
  });
});

test("the manual's report is what its example gives", () => {
  const { status, stdout } = handWritten({}).cli('check', '--cwd', `${PRODUCT}/examples/dead-hook`);
  expect(status).toBe(1);
  expect(readFileSync(`${PRODUCT}/docs/check.md`, 'utf8')).toContain(stdout);
});

test('allowBroken accepts a command, and --brains leaves out other agents', () => {
  const project = handWritten(hooksOf(['./a.sh --now', './b.sh'])).write(
    '.codex/hooks.json',
    hooksOf(['./c.sh']),
  );
  project.write('rhachet-hooks.json', { allowBroken: ['./a.sh*'] });
  expect(problemsOf(project)).toEqual(['script-missing ./b.sh', 'script-missing ./c.sh']);
  expect(checkOf(project, '--brains', 'claude').findings).toMatchObject([{ command: './b.sh' }]);
});

test("a role's hook is judged once, in its role file, also behind the runtime", () => {
  const project = new TestProject()
    .installProduct()
    .configure({ roles: ['./team.role.json'], brains: ['claudecode', 'codex'] });
  project
    .write('team.role.json', { slug: 'team', hooks: { onBrain: { onStop: [{ command: './gone.sh' }] } } })
    .cli('sync');
  expect(checkOf(project).findings).toMatchObject([
    { kind: 'broken', author: 'rhachet-hooks:file/team', file: 'team.role.json', line: 7 },
  ]);
});

describe('git decides, so that every machine agrees', () => {
  test('the mode, where the disk has none to trust', () => {
    const project = sound();
    project.git('config', 'core.fileMode', 'false');
    project.run('chmod', ['-x', 'hooks/ok.sh']);
    expect(problemsOf(project)).toEqual([]);
    project.run('chmod', ['+x', 'hooks/ok.sh']);
    project.git('update-index', '--chmod=-x', 'hooks/ok.sh');
    expect(problemsOf(project)).toEqual([`script-not-executable ${OK}`]);
  });

  test('the line ends, which core.autocrlf changes on the disk', () => {
    const project = sound().write('hooks/ok.sh', `${CRLF}# edited\r\n`);
    expect(problemsOf(project)).toEqual([`script-crlf ${OK}`]);
    project.git('config', 'core.autocrlf', 'true');
    expect(problemsOf(project)).toEqual([]);
  });

  test('what a sparse checkout leaves out is there', () => {
    const project = sound();
    project.git('sparse-checkout', 'set', '.claude');
    expect(project.has('hooks/ok.sh')).toBe(false);
    expect(problemsOf(project)).toEqual([]);
  });

  test('a link is followed, and a submodule is not judged', () => {
    const project = handWritten(hooksOf(['./linked/ok.sh', './linked/gone.sh', './module/x.sh']));
    symlinkSync('hooks', project.path('linked'));
    project.commitAll().git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},module`);
    expect(problemsOf(project)).toEqual(['script-missing ./linked/gone.sh']);
  });

  test("a project in a subfolder reaches the repository's top", () => {
    const commands = ['ok', 'gone'].map((name) => `"$(git rev-parse --show-toplevel)"/hooks/${name}.sh`);
    const project = handWritten(hooksOf(commands), `app/${SETTINGS}`).commitAll();
    expect(checkOf(project, '--cwd', 'app').findings).toMatchObject([{ command: commands[1] }]);
  });
});

test.each([
  ['a script that is not in git yet', (project: TestProject): TestProject => project],
  ['a folder that is no repository', (project: TestProject): TestProject => project.remove('.git')],
])('%s is judged from the disk', (_name, prepare) => {
  const project = handWritten(hooksOf([OK, './plain.sh', './gone.sh', './bin/built']))
    .write('plain.sh', SCRIPT)
    .write('.gitignore', '/bin/\n');
  expect(problemsOf(prepare(project))).toEqual([
    'script-not-executable ./plain.sh',
    'script-missing ./gone.sh',
  ]);
  expect(checkOf(project).findings[0].fix).not.toContain('git add');
});

test.each<[string, (project: TestProject) => unknown]>([
  ['a deleted script', (project) => project.remove('hooks/ok.sh')],
  ['a mode on the disk', (project) => project.run('chmod', ['-x', 'hooks/ok.sh'])],
  ['a mode in the index', (project) => project.git('update-index', '--chmod=-x', 'hooks/ok.sh')],
  ['an edited config', (project) => project.write(SETTINGS, hooksOf(['./gone.sh']))],
  ["another agent's new config", (project) => project.write('.github/hooks/a.json', hooksOf(['./gone.sh']))],
  ['a path that is no longer ignored', (project) => project.write('.gitignore', '')],
])('a warm check needs no git, and still sees %s', async (_name, change) => {
  const project = handWritten(hooksOf([OK, './bin/built']))
    .write('.gitignore', 'bin\n')
    .commitAll();
  // files that have only just changed are not cached
  await setTimeout(30);
  expect(project.cli('check').status).toBe(0);
  expect(project.cliWith({ env: { GIT_TRACE: project.path('trace') } }, 'check').status).toBe(0);
  expect(project.has('trace')).toBe(false);
  change(project);
  expect(project.cli('check').status).toBe(1);
});

test('a config that is a link to nothing is named, and does not pass for a project with no hooks', () => {
  const project = handWritten('', '.claude/notes.md');
  project.run('ln', ['-s', 'shared/settings.json', SETTINGS]);
  expect(project.cli('check')).toMatchObject({
    status: 2,
    output: expect.stringContaining('submodules: true'),
  });
});

test('the cache sees a new file that differs from an absent script in letter case', () => {
  const project = handWritten(hooksOf(['./hooks/gone.sh || true'])).commitAll();
  expect([project.cli('check').status, project.cli('check').status]).toEqual([0, 0]);
  expect(project.write('hooks/Gone.sh', SCRIPT, 0o755).cli('check').status).toBe(1);
});
