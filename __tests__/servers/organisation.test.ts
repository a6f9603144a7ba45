import { symlinkSync } from 'node:fs';
import { bashArgsOf } from '../action/harness/workflows';
import { CLEAN_ENV, type Outcome, PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';
import { GITEA_URL, Gitea } from './harness/Gitea';
import {
  expectSuccess,
  installWith,
  MANAGERS,
  type Manager,
  publishRole,
  registryEnv,
} from './harness/packageManagers';

const gitea = new Gitea();
beforeAll(() => publishRole({ version: '1.0.0', commands: ['echo booted'] }, gitea));

/** a runner's workspace; `gh` is a stand-in that prints pages.json, and `yarn` one for corepack's choice of a version */
const runner = new TestProject()
  .write('bin/gh', '#!/bin/sh\ncat pages.json\n', 0o755)
  .write(
    'bin/yarn',
    `#!/bin/sh\n[ -f .yarnrc.yml ] && exec "${MANAGERS.yarn4.path}" "$@"\nexec "${MANAGERS.yarn1.path}" "$@"\n`,
    0o755,
  );
// These stand in for the downloads that the other examples' install script starts.
runner
  .write('bin/corepack', '#!/bin/sh\nexec "$@"\n', 0o755)
  .write('bin/npx', '#!/bin/sh\nshift\nexec "$@"\n', 0o755);
for (const { bin, path } of [MANAGERS.npm12, MANAGERS.pnpm, MANAGERS.bun])
  symlinkSync(path, runner.path(`bin/${bin}`));
symlinkSync(PRODUCT, runner.path('action'));

const runStep = (step: string, env: Record<string, string> = {}): Outcome =>
  runner
    .write('output', '')
    .write('summary', '')
    .run('bash', bashArgsOf('examples/workflows/organisation.yml', step), {
      env: {
        ...registryEnv(),
        PATH: `${runner.path('bin')}:${CLEAN_ENV.PATH}`,
        CI: 'true',
        OWNER: 'acme',
        GITHUB_REPOSITORY: 'acme/platform',
        GITHUB_EVENT_NAME: 'schedule',
        GITHUB_SERVER_URL: GITEA_URL,
        GITHUB_API_URL: `${GITEA_URL}/api/v1`,
        GITHUB_OUTPUT: runner.path('output'),
        GITHUB_STEP_SUMMARY: runner.path('summary'),
        ...env,
      },
    });

test.each([3, 256, 1000])('%i repositories are each in one job, of at most 256', (count) => {
  const names = Array.from({ length: count }, (_, index) => `r${index}`);
  const pages = [names.map((name) => ({ name })), [{ name: 'old', archived: true }]];
  runner.write('pages.json', pages.map((repositories) => JSON.stringify({ repositories })).join(''));
  expectSuccess(runStep('Find the repositories'));
  const groups: string[] = JSON.parse(runner.read('output').replace('groups=', ''));
  expect(groups).toHaveLength(Math.min(count, 256));
  expect(groups.join().split(',').sort()).toEqual(names.sort());
});

test('each repository is installed with its own package manager and fixed, and all end in one table', async () => {
  const managers: Manager[] = ['npm12', 'pnpm', 'yarn1', 'yarn4', 'bun'];
  for (const manager of managers) {
    const project = installWith(manager, ['rhachet-roles-acme']).configure({ roles: ['mechanic'] });
    await gitea.createRepository(manager, project.write(SETTINGS, '{}\n'));
  }
  const python = new TestProject()
    .remove('package.json')
    .write('rhachet-hooks.json', { roles: ['./team.role.json'], brains: ['claudecode'] })
    .write('team.role.json', {
      slug: 'team',
      hooks: { onBrain: { onStop: [{ command: 'true', timeout: 'PT5S' }] } },
    });
  expectSuccess(python.cli('sync'));
  await gitea.createRepository('python', python);
  await gitea.createRepository('.github', new TestProject().remove('package.json'));
  await gitea.createRepository(
    'uninstallable',
    new TestProject().useMechanic({}, '9.0.0').write(SETTINGS, '{}\n'),
  );
  await gitea.createRepository('empty');

  const NAMES = ['gone', 'empty', 'uninstallable', '.github', 'python', ...managers].join();
  const check = runStep('Check each repository', { NAMES, MODE: 'fix', APP_TOKEN: gitea.tokens.acme });
  expectSuccess(check);
  expect(check.output).not.toContain(gitea.tokens.acme);

  // as the artifacts arrive in the last job
  runner.run('sh', ['-c', 'mv reports acme && mkdir reports && mv acme reports']);
  expect(runStep('Make the table', { NAMES }).status).toBe(1);
  expect(runner.read('summary')).toMatchSnapshot();
});

test.each<Manager>(['npm12', 'pnpm', 'yarn1', 'yarn4', 'bun'])(
  "the other examples' script installs from %s's lockfile",
  (manager) => {
    const scripts = ['check', 'autofix', 'update-bots', 'update'].map((name) =>
      bashArgsOf(`examples/workflows/${name}.yml`, 'Install the role packages'),
    );
    expect(new Set(scripts.map(String)).size).toBe(1);
    const project = installWith(manager, ['rhachet-roles-acme']).commitAll().remove('node_modules');
    const env = { ...registryEnv(), PATH: `${runner.path('bin')}:${CLEAN_ENV.PATH}`, CI: 'true' };
    expectSuccess(project.run('bash', scripts[0] as string[], { env }));
    expect(project.has('node_modules/rhachet-roles-acme/index.js')).toBe(true);
    expect(project.git('status', '--porcelain').stdout).toBe('');
  },
);
