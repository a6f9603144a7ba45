import { SETTINGS, type TestProject } from '../harness/TestProject';
import { Repo } from './harness/Repo';

const SCRIPT = 'hooks/stop.sh';
const inputs = { comment: 'true' };

const withScript = (dev: TestProject): unknown =>
  dev.write(SCRIPT, '#!/bin/sh\necho old\n', 0o755).write(SETTINGS, {
    hooks: { Stop: [{ hooks: [{ type: 'command', command: `"$CLAUDE_PROJECT_DIR"/${SCRIPT}` }] }] },
  });

const changeScript = (repo: Repo, line: string): Repo => {
  repo.dev.write(SCRIPT, `#!/bin/sh\n${line}\n`, 0o755);
  return repo;
};

describe('on a pull request, from a checkout of depth 1', () => {
  test("a script's change is in the summary, the output and the one comment, which follows it", async () => {
    const repo = await Repo.create(withScript);
    const pull = changeScript(repo, 'echo new').openPull();
    const step = await repo.run(repo.jobFor(pull, { inputs }));
    expect(step).toMatchObject({ status: 0, outputs: { drift: 'false', 'hooks-changed': 'true' } });
    expect(step.summary).toMatch(/^### What runs has changed: 1 hook\n[\s\S]*\n-echo old\n\+echo new\n/);
    expect(repo.hub.comments).toMatchObject([{ body: expect.stringContaining('\n+echo new\n') }]);

    changeScript(repo, 'echo old').push('bump');
    const undone = await repo.run(repo.jobFor(pull, { inputs }));
    expect(undone.outputs['hooks-changed']).toBe('false');
    expect(repo.hub.comments).toMatchObject([{ body: expect.stringContaining('Nothing that runs') }]);
  });

  test("what the base has changed meanwhile is not the pull request's, on the merge commit or on the head", async () => {
    const repo = await Repo.create(withScript);
    const start = repo.hub.tipOf('main') as string;
    changeScript(repo, 'echo newer base').push();
    repo.dev.git('reset', '-q', '--hard', start);
    for (const name of ['a', 'b', 'c']) repo.dev.write(name, '').commitAll();
    repo.dev.write('d', '');
    const pull = repo.openPull();
    const job = repo.jobFor(pull);
    // GitHub's event can name an older base than its merge commit has.
    const stale = {
      ...pull,
      head: { ...pull.head, sha: repo.hub.tipOf('bump') },
      base: { ...pull.base, sha: start },
    };
    for (const each of [
      { ...job, payload: { pull_request: stale } },
      { ...job, workspace: repo.checkOut('refs/heads/bump') },
    ])
      expect((await repo.run(each)).summary).toMatch(/^### Nothing that runs has changed/);
  });

  test('a base that cannot be fetched is a warning, and is never passed as unchanged', async () => {
    const repo = await Repo.create(withScript);
    const job = repo.jobFor(changeScript(repo, 'echo new').openPull());
    repo.hub.interceptions.push({
      match: /upload-pack/,
      answer: () => ({ status: 403, headers: {}, body: '' }),
    });
    const step = await repo.run(job);
    expect(step).toMatchObject({ status: 0, outputs: { 'hooks-changed': 'true' } });
    expect(step.log).toContain('::warning::the hooks were not compared with main');
    expect(step.summary).toContain('Not compared');
  });
});

test('a merge queue is compared with its base', async () => {
  const repo = await Repo.create(withScript);
  const payload = { merge_group: { base_ref: 'refs/heads/main', base_sha: repo.hub.tipOf('main') } };
  changeScript(repo, 'echo new').push('queue');
  const step = await repo.run({
    event: 'merge_group',
    payload,
    workspace: repo.checkOut('refs/heads/queue'),
  });
  expect(step.summary).toMatch(/Compared with `main`[\s\S]*\+echo new/);
});

test("the input strict fails a hand-written hook, whatever the repository's settings say", async () => {
  const repo = await Repo.create((dev) => [withScript(dev), dev.configure({ strict: false })]);
  expect((await repo.run()).status).toBe(0);
  expect(await repo.run({ inputs: { strict: 'true' } })).toMatchObject({
    status: 1,
    verdict: expect.stringContaining('only a role can add a hook'),
  });
});
