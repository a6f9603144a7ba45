import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { HookedProject, roleOf } from '../commit/HookedProject';
import type { Json } from '../harness/TestProject';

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
  expect(workflow.permissions.contents).toBe('read');
  return workflow.jobs.check.steps.slice(2);
};

const pnpm = (options: object): object[] => [
  { uses: 'pnpm/action-setup@v6', with: options },
  { run: 'pnpm install --frozen-lockfile --ignore-scripts' },
];

test.each([
  ['notes.txt', '', undefined, [{ run: 'npm install --ignore-scripts' }]],
  ['package-lock.json', '{}', undefined, [{ run: 'npm ci --ignore-scripts' }]],
  ['pnpm-lock.yaml', "lockfileVersion: '6.0'", undefined, pnpm({ version: 8 })],
  ['pnpm-lock.yaml', '', 'pnpm@10.1.0', pnpm({ package_json_file: 'package.json' })],
  ['yarn.lock', '', undefined, [{ run: 'yarn install --frozen-lockfile --ignore-scripts' }]],
  [
    'yarn.lock',
    '',
    'yarn@4.1.0',
    [{ run: expect.stringContaining('corepack') }, { run: 'yarn install --immutable --mode=skip-build' }],
  ],
  [
    'bun.lock',
    '{}',
    undefined,
    [{ uses: 'oven-sh/setup-bun@v2' }, { run: 'bun install --frozen-lockfile --ignore-scripts' }],
  ],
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
  expect(stepsOf(project.init())).toEqual([
    { run: 'npm install --ignore-scripts' },
    { run: 'npm run build' },
    ACTION,
  ]);
});

test("a monorepo's package installs at the top, and is checked in its folder with the top's bin", () => {
  const project = new HookedProject()
    .write('package-lock.json', {})
    .write('apps/web/package.json', { 'rhachet-hooks': {} });
  project.write('apps/web/team.role.json', roleOf('team-hook'));
  project.cliWith({ cwd: 'apps/web' }, 'init', '--roles', './team.role.json', '--hooks', 'claudecode');
  expect(stepsOf(project)).toEqual([
    { run: 'npm ci --ignore-scripts' },
    { ...ACTION, with: { 'working-directory': 'apps/web' } },
  ]);
  expect(project.read('.git/hooks/pre-commit')).toContain('pre-commit --cwd apps/web;');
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

describe('where the repository pins its actions by commit', () => {
  const pinning = (...actions: string[]): HookedProject =>
    new HookedProject().write(
      '.github/workflows/test.yml',
      `steps:\n${actions.map((action, index) => `  - uses: ${action}@${String(index + 1).repeat(40)} # v6.1\n`).join('')}`,
    );

  test('it takes those pins with their comments, and the commit that the lockfile has for ours', () => {
    const resolved = `git+ssh://git@github.com/ehmpathy/rhachet-hooks-action.git#${'a'.repeat(40)}`;
    const project = pinning('actions/checkout', 'actions/setup-node').write('package-lock.json', {
      resolved,
    });
    expect(stepsOf(project.init()).at(-1)).toEqual({
      uses: `ehmpathy/rhachet-hooks-action@${'a'.repeat(40)}`,
    });
    expect(project.read(WORKFLOW)).toContain(`uses: actions/checkout@${'1'.repeat(40)} # v6.1\n`);
  });

  test('it takes no pin of a version that runs on Node 20', () => {
    const project = pinning('actions/checkout', 'actions/setup-node');
    const path = '.github/workflows/test.yml';
    project.write(path, project.read(path).replace('v6.1', 'v4.2.2')).init();
    expect(project.read(WORKFLOW).match(/(?<=uses: ).*(?=@)/g)).toEqual(['actions/setup-node']);
  });

  test('it does without the actions for which it knows no commit', () => {
    const project = pinning('acme/other').write('pnpm-lock.yaml', '').init();
    expect(stepsOf(project).at(-1)).toEqual({ run: './node_modules/.bin/rhachet-hooks check' });
    expect(project.read(WORKFLOW)).not.toContain('uses:');
    expect(project.cli('init', '--hooks').stdout).not.toContain(WORKFLOW);
  });
});

test('it follows the default branch', () => {
  const project = new HookedProject().commitAll();
  project.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/trunk');
  expect(parse(project.init().read(WORKFLOW)).on.push.branches).toEqual(['trunk']);
});

test('a linked package that a published role package imports is built first', () => {
  const project = new HookedProject().depend('framework', 'link:framework');
  project.write('framework/package.json', { scripts: { build: 'tsc' } }).write('framework/index.js', '');
  symlinkSync('../framework', project.path('node_modules/framework'));
  const entry = 'node_modules/rhachet-roles-acme/index.js';
  project.write(entry, `require('framework');\n${project.read(entry)}`);
  expect(stepsOf(project.init())[1]).toEqual({ run: 'npm run build', 'working-directory': 'framework' });
});

test.each([
  [`//npm.acme.test/:_authToken=\${ACME_TOKEN}`, 'ACME_TOKEN', 'secrets.ACME_TOKEN', ''],
  ['@acme:registry=https://npm.pkg.github.com', 'GITHUB_TOKEN', 'github.token', '//npm.pkg.github.com/'],
  ['@acme:registry=https://acme.test/npm/', 'NPM_TOKEN', 'secrets.NPM_TOKEN', '//acme.test/npm/'],
])('with %s in .npmrc, the install logs in', (npmrc, variable, secret, address) => {
  const project = new HookedProject().write('.npmrc', `${npmrc}\n`).init();
  const steps = stepsOf(project);
  expect(steps.at(-2).env).toEqual({ [variable]: `\${{ ${secret} }}` });
  const home = project.write('home/.npmrc', '').path('home');
  for (const { run } of steps.slice(0, -2)) project.run('sh', ['-c', run], { env: { HOME: home } });
  expect(project.read('home/.npmrc')).toBe(address && `${address}:_authToken=\${${variable}}\n`);
  expect('packages' in parse(project.read(WORKFLOW)).permissions).toBe(secret === 'github.token');
});
