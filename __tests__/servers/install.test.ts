import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { bashArgsOf } from '../action/harness/workflows';
import { callHook, shellCall } from '../harness/callHook';
import { type Outcome, PRODUCT, TestProject } from '../harness/TestProject';
import { Gitea } from './harness/Gitea';
import {
  expectSuccess,
  installWith,
  MANAGERS,
  type Manager,
  publishRole,
  registryEnv,
} from './harness/packageManagers';

const gitea = new Gitea();
const release = new TestProject();

/** the release workflow's own step; provenance needs GitHub, and is left out */
const publish = (): Outcome =>
  release.run('bash', bashArgsOf('.github/workflows/release.yml', 'Publish to npm'), {
    env: registryEnv(gitea.tokens.acme),
  });

beforeAll(() => {
  for (const path of ['package.json', 'README.md', 'LICENSE', 'dist'])
    cpSync(join(PRODUCT, path), release.path(path), { recursive: true });
  expectSuccess(publish());
  publishRole({ version: '1.0.0', commands: ['echo booted'] }, gitea);
});

test.each(Object.keys(MANAGERS) as Manager[])(
  '%s installs the release, which binds, checks and guards',
  (manager) => {
    const project = installWith(manager, ['rhachet-hooks', 'rhachet-roles-acme']);
    const { bin, path } = MANAGERS[manager];
    const launcher = bin === 'npm' ? ['exec', '--'] : [];
    const run = (...args: string[]): Outcome =>
      project.run(path, [...launcher, 'rhachet-hooks', ...args], { env: registryEnv() });

    expectSuccess(run('init', '--roles', 'mechanic', 'guard', '--hooks', 'claudecode', 'codex'));
    project.write('.claude/settings.json', '{}\n').git('add', '-A');
    expectSuccess(project.git('commit', '-m', 'start'));
    expect(project.git('show', 'HEAD:.claude/settings.json').stdout).toContain('echo booted');
    expectSuccess(run('check'));
    const statuses = ['git push --force', 'git status'].map(
      (command) => callHook(project, { brain: 'codex', ...shellCall(command) }).status,
    );
    expect(statuses).toEqual([2, 0]);
  },
);

test('the release workflow passes over a version that is published, unless its files differ', () => {
  expectSuccess(publish());
  release.write('dist/other.js', '');
  expect(publish()).toMatchObject({ status: 1, output: expect.stringContaining('previously published') });
});
