import { writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { runAction, type Step, type StepOptions } from '../../action/harness/runAction';
import { bashArgsOf } from '../../action/harness/workflows';
import { newFolder, type TestProject } from '../../harness/TestProject';
import { GITEA_URL, type Gitea } from './Gitea';
import { expectSuccess, registryEnv, toolPath } from './packageManagers';

export const BUMP = 'renovate/rhachet-roles-acme-1.x';

/** This is the repository `acme/<name>`, with a developer's clone of it. */
interface Hosted {
  gitea: Gitea;
  dev: TestProject;
  name: string;
}

/** Runs the real Renovate, which must leave a branch for the role package. */
export const runRenovate = ({ gitea, dev, name }: Hosted): void => {
  const home = registryEnv();
  // Renovate's address has the token as its user and no password, for which git 2.39 asks a helper.
  const helper = `!echo username=renovate; echo password=${gitea.tokens.renovate}; true`;
  writeFileSync(`${home.HOME}/.gitconfig`, `[credential]\nhelper = "${helper}"\n`);
  const env = {
    ...home,
    // The test's own identity would win over Renovate's.
    ...Object.fromEntries(['AUTHOR', 'COMMITTER'].map((who) => [`GIT_${who}_EMAIL`, undefined])),
    LOG_LEVEL: 'debug',
    RENOVATE_PLATFORM: 'gitea',
    RENOVATE_ENDPOINT: GITEA_URL,
    RENOVATE_TOKEN: gitea.tokens.renovate,
    RENOVATE_BASE_DIR: newFolder(),
    RENOVATE_BINARY_SOURCE: 'global',
    RENOVATE_FETCH_CHANGE_LOGS: 'off',
    RENOVATE_ONBOARDING: 'false',
    RENOVATE_X_IGNORE_RE2: 'true',
  };
  const { output } = dev.run(toolPath('renovate', '.bin/renovate'), [`acme/${name}`], { env });
  // Renovate exits with 0 after most faults.
  expect(output).toContain('"result": "done"');
  expect(dev.git('ls-remote', 'origin', BUMP).stdout || output).toMatch(/^\w{40}\t/);
};

/** Takes the steps of the example workflows: a checkout of depth 1, their own install script, and the Action. */
export const runJob = (
  { gitea, dev, name }: Hosted,
  options: StepOptions & { branch: string },
): Promise<Step> => {
  const workspace = newFolder();
  expectSuccess(dev.git('clone', '--depth=1', '--branch', options.branch, gitea.urlOf(name), workspace));
  const runner = registryEnv();
  const install = bashArgsOf('examples/workflows/autofix.yml', 'Install the role packages');
  expectSuccess(dev.run('bash', install, { cwd: relative(dev.dir, workspace), env: runner }));
  const env = { ...runner, GITHUB_SERVER_URL: GITEA_URL, GITHUB_API_URL: `${GITEA_URL}/api/v1` };
  return runAction(
    { workspace, hub: { env, token: gitea.tokens.acme, repository: `acme/${name}` } },
    options,
  );
};
