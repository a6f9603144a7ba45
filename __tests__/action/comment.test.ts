import { bootHooks, Repo } from './harness/Repo';

const inputs = { comment: 'true' };
const WRITE = /^(POST|PATCH) .*comments/;

describe('the comment', () => {
  test('follows the drift in place, past a page of other comments, and is not written twice', async () => {
    const repo = await Repo.create();
    const pull = repo.upgrade().openPull();
    const { comments } = repo.hub;
    for (let id = 1; id <= 120; id += 1)
      comments.push({ id, number: 1, user: { login: 'a', type: 'User' }, body: '+1' });
    const check = (): Promise<unknown> => repo.run(repo.jobFor(pull, { inputs }));

    await check();
    await check();
    expect(repo.count(WRITE)).toBe(1);
    repo.upgrade(bootHooks('./newer'), '1.2.0').push('bump');
    await check();
    expect(comments.slice(120)).toMatchObject([{ body: expect.stringContaining('./newer') }]);
    repo.dev.cli('sync');
    repo.push('bump');
    await check();
    expect(comments.slice(120)).toMatchObject([{ body: expect.stringContaining('in sync') }]);
  });

  test('tells a reviewer what a pushed fix does, and stays so on the runs after it', async () => {
    const repo = await Repo.create();
    const pull = repo.upgrade().openPull();
    const job = repo.jobFor(pull, { inputs });
    await repo.fix(job);
    await repo.fix(job);
    await repo.fix(repo.jobFor(pull, { inputs }));
    expect(repo.count(WRITE)).toBe(1);
    expect(repo.hub.comments[0]?.body).toMatch(/\*\*Added\*\* `\.\/new`[\s\S]*`1\.0\.0` → `1\.1\.0`/);
  });

  test('is not made on a pull request that has never drifted', async () => {
    const repo = await Repo.create();
    expect((await repo.run(repo.jobFor(repo.openPull(), { inputs }))).status).toBe(0);
    expect(repo.hub.comments).toEqual([]);
  });

  test.each(['Bot', 'User'] as const)(
    "leaves a stranger's copy of it alone, under a token of a %s",
    async (type) => {
      const repo = await Repo.create();
      const job = repo.jobFor(repo.upgrade().openPull(), { inputs });
      const body = '<!-- rhachet-hooks . -->\nmine';
      repo.hub.user = { login: 'keeper', type };
      repo.hub.comments.push({ id: 1, number: 1, user: { login: 'stranger', type: 'User' }, body });
      await repo.run(job);
      await repo.run(job);
      expect(repo.hub.comments).toMatchObject([{ body }, { user: { login: 'keeper' } }]);
    },
  );

  test('is not doubled where the answer to its creation is lost', async () => {
    const repo = await Repo.create();
    repo.hub.interceptions.push({ match: WRITE, answer: (serve) => serve().then(() => ({ status: 502 })) });
    const step = await repo.run(repo.jobFor(repo.upgrade().openPull(), { inputs }));
    expect(repo.hub.comments).toHaveLength(1);
    expect(step.log).not.toContain('could not comment');
  });

  test('only warns where it cannot be written', async () => {
    const repo = await Repo.create();
    repo.hub.permissions.pullRequests = 'read';
    const job = repo.jobFor(repo.upgrade().openPull(), { inputs });
    const step = await repo.fix(job);
    expect(step.status).toBe(0);
    expect(step.log).toMatch(/::warning::could not comment.*pull-requests: write/);
    expect((await repo.run({ ...job, inputs: { ...inputs, token: '' } })).log).toMatch(
      /::warning::.*"token" is empty/,
    );
  });
});
