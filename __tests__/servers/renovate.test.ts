import type { Step, StepOptions } from '../action/harness/runAction';
import { type Json, SETTINGS, type TestProject } from '../harness/TestProject';
import { Gitea, REGISTRY, waitFor } from './harness/Gitea';
import { BUMP, runJob, runRenovate } from './harness/jobs';
import { expectSuccess, installWith, publishRole } from './harness/packageManagers';

const PULL = '/repos/acme/app/pulls';

const gitea = new Gitea();
let dev: TestProject;

const tipOf = (branch: string): string =>
  dev.git('ls-remote', 'origin', `refs/heads/${branch}`).stdout.slice(0, 40);

const settingsOn = (branch: string): string => {
  dev.git('fetch', 'origin', branch);
  return dev.git('show', `FETCH_HEAD:${SETTINGS}`).stdout;
};

/** Gitea learns of a push a moment after it */
const readPull = async (): Promise<Json> => {
  await waitFor(async () => (await gitea.call(`GET ${PULL}/1`)).head.sha === tipOf(BUMP));
  return gitea.call(`GET ${PULL}/1`);
};

const renovate = (): void => runRenovate({ gitea, dev, name: 'app' });

const job = (branch: string, options: StepOptions = {}): Promise<Step> =>
  runJob({ gitea, dev, name: 'app' }, { branch, ...options, inputs: { mode: 'fix', comment: 'true' } });

const jobOnPull = async (before?: string): Promise<Step> =>
  job(BUMP, { event: 'pull_request', payload: { before, pull_request: await readPull() } });

const pushToMain = (): void => expectSuccess(dev.commitAll().git('push', 'origin', 'main'));

beforeAll(async () => {
  publishRole({ version: '1.0.0', commands: ['echo old'] }, gitea);
  dev = installWith('npm12', ['--save-exact', 'rhachet-roles-acme'])
    .configure({ roles: ['mechanic'], brains: ['claudecode'] })
    .write('.npmrc', `registry=${REGISTRY}\n`)
    .write('renovate.json', {
      gitIgnoredAuthors: ['autofix@rhachet-hooks.invalid'],
      rebaseWhen: 'behind-base-branch',
    });
  expectSuccess(dev.cli('sync'));
  await gitea.createRepository('app', dev);
  await gitea.call('PUT /repos/acme/app/collaborators/renovate', { permission: 'write' });
});

const PUSHED = { status: 0, outputs: { operation: 'pushed' } };

// one story, told in order
describe('a new version of a role is published', () => {
  test("Renovate bumps it, and the fix lands on Renovate's pull request", async () => {
    publishRole({ version: '1.1.0', commands: ['echo old', 'echo new'] }, gitea);
    renovate();
    expect(await jobOnPull()).toMatchObject(PUSHED);
    expect(settingsOn(BUMP)).toContain('echo new');
    expect(await jobOnPull()).toMatchObject({ status: 0, outputs: { drift: 'false' } });
  });

  test('Renovate leaves the fix alone, so there is no loop', () => {
    const fixed = tipOf(BUMP);
    renovate();
    expect(tipOf(BUMP)).toBe(fixed);
  });

  test('main moves on, Renovate rebases, and the fix comes back', async () => {
    const before = tipOf(BUMP);
    dev.write('other.txt', 'work on main');
    pushToMain();
    renovate();
    expect(settingsOn(BUMP)).not.toContain('echo new');
    expect(await jobOnPull(before)).toMatchObject(PUSHED);
  });

  test('a person ticks the rebase box, and the fix comes back', async () => {
    const { body, head } = await readPull();
    await gitea.call(`PATCH ${PULL}/1`, {
      body: body.replace('[ ] <!-- rebase-check', '[x] <!-- rebase-check'),
    });
    renovate();
    expect(settingsOn(BUMP)).not.toContain('echo new');
    expect(await jobOnPull(head.sha)).toMatchObject(PUSHED);
  });

  test('the pull request has one comment, and once it is merged, main is in sync', async () => {
    const comments: Json[] = await gitea.call('GET /repos/acme/app/issues/1/comments');
    expect(comments.map(({ body }) => body)).toEqual([expect.stringMatching(/`1.0.0` → `1.1.0`.*echo new/s)]);
    await waitFor(() => gitea.call(`POST ${PULL}/1/merge`, { Do: 'merge' }).then(() => true));
    expect(await job('main')).toMatchObject({ status: 0, outputs: { drift: 'false' } });
  });
});

test('drift on main opens one pull request, which is updated, and closed once main is in sync', async () => {
  expectSuccess(dev.git('pull', 'origin', 'main'));
  const synced = dev.read(SETTINGS);
  const operations = [];
  for (const settings of ['{}\n', '{ "model": "x" }\n', synced]) {
    dev.write(SETTINGS, settings);
    pushToMain();
    operations.push((await job('main')).outputs.operation);
  }
  expect(operations).toEqual(['created', 'updated', 'closed']);
  expect(await gitea.call(`GET ${PULL}?state=open`)).toEqual([]);
});

test("a rule that requires signatures is named, as Gitea has no API like GitHub's to sign with", async () => {
  dev.write(SETTINGS, '{}\n');
  pushToMain();
  const rule = { rule_name: 'rhachet-hooks/**', enable_push: true, require_signed_commits: true };
  await gitea.call('POST /repos/acme/app/branch_protections', rule);
  expect(await job('main')).toMatchObject({
    status: 1,
    verdict: expect.stringMatching(/unverified.*\n.*signs/),
  });
});
