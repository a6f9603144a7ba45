import { SETTINGS } from '../harness/TestProject';
import { AUTOFIX, bootHooks, PUSH, Repo } from './harness/Repo';
import type { Step } from './harness/runAction';
import type { Pull } from './harness/startHub.mjs';

const openUpgrade = async (login?: string): Promise<{ repo: Repo; pull: Pull }> => {
  const repo = await Repo.create();
  return { repo, pull: repo.upgrade().openPull(login) };
};

/** main moves on under the pull request */
const commitOnMain = (repo: Repo, change: () => unknown): void => {
  repo.dev.git('checkout', '-q', '--detach', repo.hub.tipOf('main'));
  change();
  repo.push();
};

describe('mode fix on a pull request from this repository', () => {
  test.each(['dev', 'renovate[bot]', 'dependabot[bot]'])(
    'pushes one commit onto the branch of %s',
    async (login) => {
      const { repo, pull } = await openUpgrade(login);
      const step = await repo.fix(repo.jobFor(pull));
      expect(step).toMatchObject({
        status: 0,
        outputs: { operation: 'pushed', 'pull-request-number': '1', 'commit-sha': repo.hub.tipOf('bump') },
      });
      expect(repo.git('rev-parse', 'bump^@')).toBe(pull.head.sha);
      expect(repo.git('diff', '--name-only', 'bump^', 'bump')).toBe(SETTINGS);
      expect(repo.git('log', '-1', '--format=%B', 'bump').includes('[dependabot skip]')).toBe(
        login === 'dependabot[bot]',
      );
      expect(repo.count(/\/(pulls|issues|git\/)/)).toBe(0);
    },
  );

  test('report 18: the run after the fix, and a re-run of the first, push nothing', async () => {
    const { repo, pull } = await openUpgrade();
    const job = repo.jobFor(pull);
    const first = await repo.fix(job);
    expect(await repo.fix(job)).toMatchObject({
      status: 0,
      outputs: { ...first.outputs, operation: 'none' },
    });
    expect(await repo.fix(repo.jobFor(pull))).toMatchObject({ status: 0, outputs: { drift: 'false' } });
    expect(repo.count(PUSH)).toBe(1);
  });

  test("builds on the head, and never on GitHub's merge commit, where main has other work", async () => {
    const { repo, pull } = await openUpgrade();
    commitOnMain(repo, () => repo.dev.write('other.txt', 'work on main'));
    const job = repo.jobFor(pull);
    await repo.fix({ ...job, workspace: repo.checkOut('refs/pull/1/merge', []) });
    expect(repo.git('rev-parse', 'bump^@')).toBe(pull.head.sha);
    expect(repo.git('diff', '--name-only', 'bump^', 'bump')).toBe(SETTINGS);
  });

  test('fails with the ref line where main has changed a file that decides the plan, and that line fixes it', async () => {
    const { repo, pull } = await openUpgrade();
    commitOnMain(repo, () =>
      repo.dev.editJson(SETTINGS, (settings) => Object.assign(settings, { model: 'x' })),
    );
    const step = await repo.fix(repo.jobFor(pull));
    expect(step.status).toBe(1);
    expect(step.verdict).toMatch(
      /settings.json is different\n.*`ref: \$\{\{ github.event.pull_request.head.sha \}\}`/,
    );
    expect(repo.count(PUSH)).toBe(0);
    const workspace = repo.checkOut(pull.head.sha);
    expect((await repo.fix(repo.jobFor(pull, { workspace }))).outputs.operation).toBe('pushed');
  });

  test('a file that a role file imports decides the plan too', async () => {
    const repo = await Repo.create((dev) =>
      dev
        .write(
          'team.role.mjs',
          "import onBrain from './hooks.mjs'; export default { slug: 'team', hooks: { onBrain } };",
        )
        .write('hooks.mjs', 'export default {};'),
    );
    const pull = repo.upgrade().openPull();
    commitOnMain(repo, () =>
      repo.dev.write('hooks.mjs', `export default ${JSON.stringify(bootHooks('./team'))};`),
    );
    const step = await repo.fix(repo.jobFor(pull, { inputs: { roles: './team.role.mjs' } }));
    expect(step.verdict).toContain('hooks.mjs is different');
  });

  test('a branch that moves just before the push is not overwritten', async () => {
    const { repo, pull } = await openUpgrade();
    repo.beforeNextPush(() => repo.commitOn('bump'));
    expect(await repo.fix(repo.jobFor(pull))).toMatchObject({
      status: 1,
      verdict: expect.stringContaining('has moved'),
    });
    expect(repo.git('log', '-1', '--format=%s', 'bump')).toBe('by a person');
  });

  test('a branch that was deleted meanwhile is not made again', async () => {
    const { repo, pull } = await openUpgrade();
    repo.beforeNextPush(() => repo.git('update-ref', '-d', 'refs/heads/bump'));
    expect((await repo.fix(repo.jobFor(pull))).verdict).toContain('was deleted');
    expect(repo.hub.tipOf('bump')).toBe('');
  });

  test('two projects of a monorepo that race each get their commit', async () => {
    const repo = await Repo.create();
    repo
      .upgrade()
      .dev.write('web/package.json', repo.dev.read('package.json'))
      .write(`web/${SETTINGS}`, '{}');
    const pull = repo.openPull();
    const job = repo.jobFor(pull);
    repo.beforeNextPush(() => repo.fix({ ...job, inputs: { 'working-directory': 'web' } }));
    expect((await repo.fix(job)).outputs.operation).toBe('pushed');
    expect(repo.git('diff', '--name-only', pull.head.sha, 'bump')).toBe(`${SETTINGS}\nweb/${SETTINGS}`);
  });

  test('report 18: no autofix of an autofix, where a role declares something else on every load', async () => {
    const { repo, pull } = await openUpgrade();
    await repo.fix(repo.jobFor(pull));
    repo.dev.installRoles('acme', { mechanic: bootHooks('./again') }, '1.1.0');
    expect((await repo.fix(repo.jobFor(pull))).verdict).toContain('a fix of a fix');
    expect(repo.count(PUSH)).toBe(1);
  });

  test('an earlier head that the server no longer has is no obstacle, but one that it refuses to send is', async () => {
    const { repo, pull } = await openUpgrade('renovate[bot]');
    const before = 'f'.repeat(40);
    const job = {
      ...repo.jobFor(pull, { payload: { before } }),
      // With the whole history, the review fetches nothing.
      workspace: repo.checkOut('refs/heads/bump', []),
    };
    // The first of these requests lists the branches, and the second one is for the fetch.
    const match = /info\/refs\?service=git-upload-pack/;
    repo.hub.interceptions.push(
      { match, answer: (serve) => serve() },
      { match, answer: () => ({ status: 403, headers: {}, body: '' }) },
    );
    expect(await repo.fix(job)).toMatchObject({ status: 1, outputs: { operation: 'none' } });
    expect(await repo.fix(job)).toMatchObject({ status: 0, outputs: { operation: 'pushed' } });
  });

  test("report 20: a fix that is dropped again and again is a loop, but a person's retry or a rebase gets it back", async () => {
    const { repo, pull } = await openUpgrade('renovate[bot]');
    const run = (before: string, { body = '', attempt = '1' } = {}): Promise<Step> => {
      repo.dev.git('commit', '--amend', '-m', `the same update, over ${before}`);
      const job = repo.push('bump').jobFor({ ...pull, body }, { payload: { before } });
      return repo.fix({ ...job, env: { ...job.env, GITHUB_RUN_ATTEMPT: attempt } });
    };
    await repo.fix(repo.jobFor(pull));
    expect(repo.git('log', '-1', '--format=%ae %ce', 'bump')).toBe(
      'autofix@rhachet-hooks.invalid autofix@rhachet-hooks.invalid',
    );
    const pushed = { status: 0, outputs: { operation: 'pushed' } };
    expect(await run(repo.hub.tipOf('bump'))).toMatchObject(pushed);
    expect(await run(repo.hub.tipOf('bump'))).toMatchObject(pushed);
    const third = repo.hub.tipOf('bump');
    expect(await run(third)).toMatchObject({ status: 1, verdict: expect.stringContaining('like a loop') });
    expect(repo.count(PUSH)).toBe(3);

    expect(await run(third, { attempt: '2' })).toMatchObject(pushed);
    expect(await run(third, { body: ' - [x] <!-- rebase-check -->If you want to' })).toMatchObject(pushed);
    repo.dev.write('other.txt', 'from a newer base');
    expect(await run(third)).toMatchObject(pushed);
  });
});

describe('mode fix where nothing may be pushed', () => {
  const fork = (pull: Pull, repo: { id: number } | null): Pull => ({ ...pull, head: { ...pull.head, repo } });
  test.each<[string, string, (repo: Repo, pull: Pull) => Parameters<Repo['fix']>[0]]>([
    ["report 19: a fork's pull request", 'fork', (repo, pull) => repo.jobFor(fork(pull, { id: 2 }))],
    ["a deleted fork's pull request", 'fork', (repo, pull) => repo.jobFor(fork(pull, null))],
    ['a closed pull request', 'closed', (repo, pull) => repo.jobFor({ ...pull, state: 'closed' })],
    ['the autofix pull request', 'autofix branch', (repo) => repo.jobFor(repo.openPull('dev', AUTOFIX))],
    [
      'a pull request from the default branch',
      'skip review',
      (repo, pull) => repo.jobFor(pull, { payload: { repository: { default_branch: 'bump' } } }),
    ],
    ['merge_group', 'merge_group', (repo) => ({ event: 'merge_group', workspace: repo.checkOut('bump') })],
    [
      'a tag',
      'a tag',
      (repo) => ({ env: { GITHUB_REF: 'refs/tags/v1' }, workspace: repo.checkOut('refs/heads/bump') }),
    ],
    [
      'report 18: a push to the autofix branch',
      'autofix branch',
      (repo) => ({ workspace: repo.push(AUTOFIX).checkOut(`refs/heads/${AUTOFIX}`) }),
    ],
    [
      'a `branch` that is the base',
      'the base itself',
      (repo) => ({ inputs: { branch: 'bump' }, workspace: repo.checkOut('refs/heads/bump') }),
    ],
  ])('%s fails with the diff and the command, and passes once in sync', async (_name, why, jobOf) => {
    const { repo, pull } = await openUpgrade();
    const step = await repo.fix(jobOf(repo, pull));
    expect(step).toMatchObject({ status: 1, verdict: expect.stringMatching(`${why}.*\n.*action sync$`) });
    expect(step.log).toMatch(/^\+ +"command": "\.\/new",$/m);
    repo.dev.cli('sync');
    expect(await repo.push('bump').fix(jobOf(repo, pull))).toMatchObject({ status: 0 });
    // Only the base is fetched, for the review.
    expect(repo.hub.requests.filter((request) => !request.includes('git-upload-pack'))).toEqual([]);
  });

  test.each(['pull_request_target', 'workflow_run'])(
    '%s is refused before any package code loads',
    async (event) => {
      const repo = await Repo.create();
      const mark = JSON.stringify(repo.dev.path('loaded'));
      repo.dev.write('node_modules/rhachet-roles-acme/index.js', `require('fs').writeFileSync(${mark}, '')`);
      for (const mode of ['check', 'fix'])
        expect(await repo.run({ event, inputs: { mode } })).toMatchObject({
          status: 1,
          verdict: expect.stringMatching(`does not run on ${event}: .*secrets\n.*on: pull_request`),
        });
      expect(repo.dev.has('loaded')).toBe(false);
      await repo.run();
      expect(repo.dev.has('loaded')).toBe(true);
    },
  );
});
