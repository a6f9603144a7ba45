import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { HookedProject } from '../commit/HookedProject';
import { type Json, PRODUCT, type TestProject } from '../harness/TestProject';
import { add, newRepository, newSource, statusOf, urlOf } from './sourceKit';

const FOLDER = '.github/workflows';
const ACTION = 'ehmpathy/rhachet-hooks-action@v1';
const [CHECK, AUTOFIX, BOTS, UPDATE] = ['', '-autofix', '-bots', '-update'].map(
  (suffix) => `rhachet-hooks${suffix}.yml`,
) as [string, string, string, string];
const { HOOK_TOOLS_DIR } = process.env;

/** Gives each workflow by its file's name. Where HOOK_TOOLS_DIR holds actionlint, they must pass that too. */
const workflowsOf = (project: TestProject): Json => {
  if (HOOK_TOOLS_DIR)
    expect(project.run(join(HOOK_TOOLS_DIR, 'actionlint'), [])).toMatchObject({ status: 0, output: '' });
  const names = readdirSync(project.path(FOLDER));
  return Object.fromEntries(names.map((name) => [name, parse(project.read(`${FOLDER}/${name}`))]));
};

const namesOf = (project: TestProject): string[] => Object.keys(workflowsOf(project)).sort();

test('--autofix writes the workflows for main and for bots, which install as the check does', () => {
  const project = new HookedProject()
    .write('pnpm-lock.yaml', "lockfileVersion: '9.0'")
    .write('.npmrc', `//npm.acme.test/:_authToken=\${ACME_TOKEN}\n`);
  const { status, stdout } = project.cli('init', '--hooks', '--autofix');
  expect(status).toBe(0);
  expect(stdout).toMatch(/Allow GitHub Actions to create.*secrets, so add ACME_TOKEN.*gitIgnoredAuthors/s);
  expect(namesOf(project)).toEqual([AUTOFIX, BOTS, CHECK]);

  const { [CHECK]: check, [AUTOFIX]: main, [BOTS]: bots } = workflowsOf(project);
  const install = check.jobs.check.steps.slice(1, -1);
  expect(install.at(-1).run).toBe('pnpm install --frozen-lockfile --ignore-scripts');
  for (const { permissions, jobs } of [main, bots]) {
    expect(permissions).toEqual({ contents: 'write', 'pull-requests': 'write' });
    expect(jobs.fix.steps[0].with['persist-credentials']).toBe(false);
    expect(jobs.fix.steps.slice(1, -1)).toEqual(install);
  }
  expect(main.on.push.branches).toContain('main');
  expect(main.jobs.fix.steps.at(-1)).toEqual({ uses: ACTION, with: { mode: 'fix' } });
  expect(bots.jobs.fix.if).toMatch(/dependabot\[bot\].*renovate\[bot\]/);
  expect(bots.jobs.fix.steps[0].with.ref).toContain('pull_request.head.sha');
  expect(bots.jobs.fix.steps.at(-1).with).toEqual({ mode: 'fix', comment: true });
});

test('--autofix alone writes only workflows, once, and they do not pass for the check', () => {
  const project = new HookedProject().init().commitAll();
  project.cli('init', '--autofix');
  expect(statusOf(project)).toBe(`?? ${FOLDER}/${AUTOFIX}\n?? ${FOLDER}/${BOTS}\n`);
  expect(project.cli('init', '--autofix').stdout).toBe('nothing to change\n');
  expect(project.remove(`${FOLDER}/${CHECK}`).init().has(`${FOLDER}/${CHECK}`)).toBe(true);
});

test.each([
  ['autofix.yml', [BOTS, CHECK]],
  ['update-bots.yml', [AUTOFIX]],
])('beside a copy of the example %s, --autofix writes only %j', (name, written) => {
  const text = readFileSync(join(PRODUCT, 'examples/workflows', name), 'utf8');
  const project = new HookedProject().write(`${FOLDER}/${name}`, text);
  project.cli('init', '--hooks', '--autofix');
  expect(namesOf(project)).toEqual([name, ...written].sort());
});

test('in a repository that pins actions, --autofix fetches the head by hand, and asks to pin the Action', () => {
  const other = `on: push\njobs:\n  a:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: acme/other@${'1'.repeat(40)}\n`;
  const project = new HookedProject().write(`${FOLDER}/other.yml`, other);
  expect(project.cli('init', '--hooks', '--autofix').stdout).toContain(`${BOTS} names the Action by its tag`);
  expect(workflowsOf(project)[BOTS].jobs.fix.steps[0].env.COMMIT).toContain('pull_request.head.sha');
  project.cli('uninstall');
  expect(namesOf(project)).toEqual(['other.yml']);
});

test('a copied role brings the update workflow, with no install, from `add` and from `init`', () => {
  const source = newSource();
  const project = newRepository();
  expect(project.cli('add', urlOf(source), '--autofix').status).toBe(0);
  expect(namesOf(project)).toEqual([AUTOFIX, BOTS, UPDATE, CHECK]);
  const { on, jobs } = workflowsOf(project)[UPDATE];
  expect(Object.keys(on)).toEqual(['schedule', 'workflow_dispatch']);
  expect(jobs.update.steps.slice(1)).toEqual([{ uses: ACTION, with: { mode: 'update' } }]);
  project.cli('uninstall');
  expect(statusOf(project)).toBe('');

  const withoutCheck = add(newRepository(), urlOf(source));
  withoutCheck.cli('init', '--autofix');
  expect(namesOf(withoutCheck)).toEqual([AUTOFIX, BOTS, UPDATE]);
});

test('uninstall keeps and names an autofix workflow that has gained a step', () => {
  const project = new HookedProject();
  project.cli('init', '--hooks', '--autofix');
  project.write(`${FOLDER}/${BOTS}`, `${project.read(`${FOLDER}/${BOTS}`)}      - run: ./notify\n`);
  expect(project.cli('uninstall').stdout).toContain(`${BOTS} still runs rhachet-hooks`);
  expect(namesOf(project)).toEqual([BOTS]);
});

test.each([
  ['with --no-workflow', () => new HookedProject(), ['--no-workflow'], 'declines them'],
  ['with no hooks', () => newRepository().write('README.md', ''), [], 'nothing to check'],
  ['outside git', () => new HookedProject().remove('.git'), ['--hooks'], 'no git repository'],
])('--autofix %s is refused', (_, create, args, message) => {
  const project = create();
  expect(project.cli('init', '--autofix', ...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(project.has(FOLDER)).toBe(false);
});
