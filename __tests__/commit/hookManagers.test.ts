import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder, PRODUCT, SETTINGS } from '../harness/TestProject';
import { bumpedProject, expectFixed, HookedProject } from './HookedProject';

const LINT_STAGED = `node ${join(PRODUCT, 'node_modules/lint-staged/bin/lint-staged.js')}`;

const FIRST_LINE = `if [ -x ./node_modules/.bin/rhachet-hooks ] && command -v node >/dev/null; then ./node_modules/.bin/rhachet-hooks pre-commit || exit; else echo 'rhachet-hooks: hooks not checked. Install the dependencies, and put node on the PATH.' >&2; fi`;

/** a PATH of just these programs */
const pathOf = (project: HookedProject, programs: string[]): string => {
  const folder = newFolder();
  for (const program of programs)
    symlinkSync(project.run('sh', ['-c', `command -v ${program}`]).stdout.trim(), join(folder, program));
  return folder;
};

describe.each([
  ['husky 8', 'husky8/lib/bin.js', ['install'], '#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n\n'],
  ['husky 9', 'husky/bin.js', [], ''],
])('%s', (_name, bin, args, header) => {
  const start = (ownLine = 'echo own-line'): HookedProject => {
    const project = new HookedProject();
    project.run('node', [join(PRODUCT, 'node_modules', bin), ...args]);
    return project.write('.husky/pre-commit', `${header}${ownLine}\n`, 0o755).init().commitAll();
  };
  const commitFromGui = (project: HookedProject, programs: string[]) =>
    project.run('git', ['commit', '-qam', 'work'], {
      env: { PATH: pathOf(project, ['git', 'sh', 'dirname', 'basename', ...programs]) },
    });

  test("syncs on a GUI client's bare PATH, which has no npx, and runs the user's own line once", () => {
    const project = start().bump();
    const outcome = commitFromGui(project, ['node']);
    expectFixed(project, outcome);
    expect(outcome.output.match(/own-line/g)).toHaveLength(1);
  });

  test('without node on the PATH, it gives a hint and lets the commit through', () => {
    const outcome = commitFromGui(start().bump(), []);
    expect(outcome).toMatchObject({ status: 0, output: expect.stringContaining('put node on the PATH') });
  });

  test('warns a teammate who has not installed, and lets the commit through', () => {
    const outcome = start().bump().remove('node_modules').commit('-a');
    expect(outcome).toMatchObject({ status: 0, output: expect.stringContaining('Install the dependencies') });
  });

  const commitWith = (project: HookedProject, env: Record<string, string>) =>
    project.run('git', ['commit', '--allow-empty', '-qm', 'work'], { env });
  // the line warns once for each time that it runs
  const countRuns = (project: HookedProject, env = {}): number =>
    commitWith(project, env).output.split('hooks not checked').length - 1;

  test.each([
    ['no script', null],
    ["a script that starts with the team's own check", `${header.replace('\n', '\ntrue\n')}true\n`],
    ["the first release's line on top", `#!/usr/bin/env sh\n${FIRST_LINE}\n${header.replace(/^#!.*\n/, '')}`],
    ["the first release's script", `#!/usr/bin/env sh\n${FIRST_LINE}\n`],
  ])('from %s, it runs once, obeys HUSKY=0, and works in a core.autocrlf clone', (_start, script) => {
    const project = new HookedProject();
    const install = (cwd: string) =>
      project.run('node', [join(PRODUCT, 'node_modules', bin), ...args], { cwd });
    install('.');
    if (script) project.write('.husky/pre-commit', script, 0o755);
    project.init().commitAll().remove('node_modules');
    expect([countRuns(project), countRuns(project, { HUSKY: '0' })]).toEqual([1, 0]);

    project.git('clone', '-c', 'core.autocrlf=true', '.', 'clone');
    install('clone');
    const { output, status } = project.git('-C', 'clone', 'commit', '--allow-empty', '-qm', 'work');
    // under husky 9, the team's own line `true` is what the carriage return breaks
    const isTheirs = header === '' && script === 'true\n';
    expect([status, output]).toEqual([isTheirs ? 1 : 0, expect.stringContaining('hooks not checked')]);
  });

  test('runs before lint-staged, with a partly staged config', () => {
    const project = start(LINT_STAGED).write('.lintstagedrc', { '*': 'true' }).commitAll().bump();
    project.setModel('staged').stage('-A').setModel('unstaged');
    expectFixed(project, project.commit(), ` M ${SETTINGS}\n`);
    expect(project.read(SETTINGS)).toBe(project.committed().replace('staged', 'unstaged'));
  });
});

test("in a plain git hook, neither our failure nor the user's own is lost", () => {
  const own = new HookedProject().write('.git/hooks/pre-commit', '#!/bin/sh\nfalse\n', 0o755).init();
  expect(own.stage('-A').commit().status).toBe(1);
  const ours = bumpedProject().remove('node_modules/rhachet-roles-acme');
  expect(
    ours.write('.git/hooks/pre-commit', `${ours.read('.git/hooks/pre-commit')}true\n`).commit().status,
  ).toBe(1);
});

describe('as a lint-staged task', () => {
  const start = (): HookedProject =>
    new HookedProject()
      .write('.git/hooks/pre-commit', `#!/bin/sh\n${LINT_STAGED}\n`, 0o755)
      .write('.lintstagedrc.json', { '*.txt': 'true' })
      .init()
      .commitAll()
      .bump();

  test('it stages its own fix, and no unstaged edit', () => {
    const project = start().stage('package.json').setModel('unstaged');
    expectFixed(project, project.commit(), ` M ${SETTINGS}\n`);
    expect(project.read(SETTINGS)).toBe(project.committed().replace('committed', 'unstaged'));
  });

  test('the edits that lint-staged hides in a partly staged config come back', () => {
    const project = start().setModel('staged').stage('-A').setModel('unstaged');
    expectFixed(project, project.commit(), ` M ${SETTINGS}\n`);
    expect(project.read(SETTINGS)).toBe(project.committed().replace('staged', 'unstaged'));
  });

  test('it takes file arguments, and leaves no stale index after commit <paths>', () => {
    const project = start()
      .write('.lintstagedrc.json', { '*': 'rhachet-hooks pre-commit' })
      .stage('.lintstagedrc.json');
    project.commit('--no-verify');
    const env = { PATH: `${project.path('node_modules/.bin')}:${pathOf(project, ['git', 'node'])}` };
    expectFixed(project, project.run('git', ['commit', '-m', 'work', 'package.json'], { env }));
  });

  test('it lets a teammate through who has not installed', () => {
    expect(start().remove('node_modules').commit('-a').status).toBe(0);
  });
});
