import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { HookedProject, roleOf } from '../pre-commit/HookedProject';
import type { Json } from '../support/TestProject';

const WORKFLOW = '.github/workflows/rhachet-hooks.yml';
const ACTION = { uses: 'ehmpathy/rhachet-hooks-action@v1' };
const { HOOK_TOOLS_DIR } = process.env;

/** those after the checkout and Node's set-up; where HOOK_TOOLS_DIR holds actionlint, that must pass too */
const stepsOf = (project: HookedProject): Json[] => {
  if (HOOK_TOOLS_DIR)
    expect(project.run(join(HOOK_TOOLS_DIR, 'actionlint'), [WORKFLOW])).toMatchObject({
      status: 0,
      output: '',
    });
  const workflow = parse(project.read(WORKFLOW));
  expect(workflow.permissions).toEqual({ contents: 'read' });
  return workflow.jobs.check.steps.slice(2);
};

const pnpm = (options: object): object[] => [
  { uses: 'pnpm/action-setup@v6', with: options },
  { run: 'pnpm install --frozen-lockfile' },
];

test.each([
  ['notes.txt', '', undefined, [{ run: 'npm install' }]],
  ['package-lock.json', '{}', undefined, [{ run: 'npm ci' }]],
  ['pnpm-lock.yaml', "lockfileVersion: '6.0'", undefined, pnpm({ version: 8 })],
  ['pnpm-lock.yaml', '', 'pnpm@10.1.0', pnpm({ package_json_file: 'package.json' })],
  ['yarn.lock', '', undefined, [{ run: 'yarn install --frozen-lockfile' }]],
  [
    'yarn.lock',
    '',
    'yarn@4.1.0',
    [{ run: expect.stringContaining('corepack') }, { run: 'yarn install --immutable' }],
  ],
  ['bun.lock', '{}', undefined, [{ uses: 'oven-sh/setup-bun@v2' }, { run: 'bun install --frozen-lockfile' }]],
])(
  'with %s holding %j and the pin %s, it installs as the project does',
  (file, text, packageManager, steps) => {
    const project = new HookedProject().write(file, text);
    project.editJson('package.json', (manifest) => Object.assign(manifest, { packageManager }));
    expect(stepsOf(project.init())).toEqual([...steps, ACTION]);
  },
);

test('a role package that links to itself is built first', () => {
  const project = new HookedProject().depend('rhachet-roles-self', 'link:.');
  project.editJson('package.json', (manifest) => Object.assign(manifest, { scripts: { build: 'tsc' } }));
  project.write('index.js', "exports.getRoleRegistry = () => ({ slug: 'self', roles: [] });");
  symlinkSync('..', project.path('node_modules/rhachet-roles-self'));
  expect(stepsOf(project.init())).toEqual([{ run: 'npm install' }, { run: 'npm run build' }, ACTION]);
});

test("a monorepo's package installs at the top, and is checked in its folder with the top's bin", () => {
  const project = new HookedProject().write('package-lock.json', {}).write('apps/web/package.json', {});
  project.write('apps/web/team.role.json', roleOf('team-hook'));
  project.cliWith({ cwd: 'apps/web' }, 'init', '--roles', './team.role.json', '--hooks', 'claudecode');
  expect(stepsOf(project)).toEqual([
    { run: 'npm ci' },
    { ...ACTION, with: { 'working-directory': 'apps/web' } },
  ]);
  expect(project.read('.git/hooks/pre-commit')).toContain(
    ' ./node_modules/.bin/rhachet-hooks pre-commit --cwd apps/web ',
  );
});

test('no workflow is added where one uses the Action already', () => {
  const project = new HookedProject().write(
    '.github/workflows/ci.yaml',
    `steps:\n  - uses: ${ACTION.uses}\n`,
  );
  expect(project.init().has(WORKFLOW)).toBe(false);
});

test("someone else's workflow of the same name stays", () => {
  const project = new HookedProject().write(WORKFLOW, 'name: mine\n');
  expect(project.cli('init', '--hooks').stdout).toContain(`${WORKFLOW} is left as it is`);
  expect(project.read(WORKFLOW)).toBe('name: mine\n');
});
