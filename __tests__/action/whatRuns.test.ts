import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder, SETTINGS, type TestProject } from '../harness/TestProject';
import { AUTOFIX, Repo } from './harness/Repo';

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
    expect(step.summary).toMatch(/^### What runs could not be compared\n/);
  });

  test('a checkout that lacks the pull request is never passed as unchanged', async () => {
    const repo = await Repo.create(withScript);
    const pull = changeScript(repo, 'echo new').openPull();
    const job = repo.jobFor(pull);
    const env = { ...job.env, GITHUB_SHA: repo.git('rev-parse', job.env?.GITHUB_REF as string) };
    repo.commitOn('main');
    const onBase = await repo.run({ ...job, env, workspace: repo.checkOut() });
    expect(onBase).toMatchObject({ status: 0, outputs: { 'hooks-changed': 'true' } });
    expect(onBase.summary).toContain('the checkout lacks the commit under review');
    // The branch may have moved on since the event.
    repo.commitOn('bump');
    const onBranch = await repo.run({ ...job, env, workspace: repo.checkOut('refs/heads/bump') });
    expect(onBranch.summary).toContain('\n+echo new\n');
  });
});

describe('a pull request gets its review', () => {
  const CHANGED = /^### What runs has changed: 1 hook\n[\s\S]*\n\+echo new\n/;

  test('where its head cannot be checked, and the comment does not stay as it was', async () => {
    const repo = await Repo.create(withScript);
    const job = repo.jobFor(changeScript(repo, 'echo new').openPull(), { inputs });
    rmSync(join(job.workspace as string, 'node_modules'), { recursive: true });
    const step = await repo.run(job);
    expect(step).toMatchObject({ status: 1, outputs: { 'hooks-changed': 'true' } });
    for (const text of [step.summary, repo.hub.comments[0]?.body])
      expect(text).toMatch(/\+echo new\n[\s\S]*### The hooks could not be checked/);
  });

  test('where all that it adds is an entry that a sync would remove', async () => {
    const repo = await Repo.create(withScript);
    repo.dev.editJson(SETTINGS, ({ hooks }) => {
      const [own] = hooks.SessionStart[0].hooks;
      hooks.SessionStart[0].hooks.push({ ...own, command: 'planted' });
    });
    const step = await repo.run(repo.jobFor(repo.openPull()));
    expect(step.outputs).toMatchObject({ drift: 'true', 'hooks-changed': 'true' });
    expect(step.summary).toContain('**Added** `planted`');
  });

  test('from a sparse checkout that lacks the scripts, and has kept no credentials to fetch them', async () => {
    const repo = await Repo.create(withScript);
    const pull = changeScript(repo, 'echo new').openPull();
    const workspace = join(newFolder(), 'app');
    repo.git('config', 'uploadpack.allowFilter', 'true');
    const flags = ['-q', '--depth=1', '--sparse', '--filter=blob:none', '--branch=bump'];
    repo.dev.git('clone', ...flags, `file://${repo.hub.gitDir}`, workspace);
    symlinkSync(repo.dev.path('node_modules'), join(workspace, 'node_modules'));
    repo.dev.git('-C', workspace, 'remote', 'set-url', 'origin', `${repo.hub.url}/${repo.hub.repository}`);
    const env = { RUNNER_TEMP: newFolder() };
    const step = await repo.run(repo.jobFor(pull, { workspace, env }));
    expect(step).toMatchObject({ status: 0, summary: expect.stringMatching(CHANGED) });
    expect(readdirSync(env.RUNNER_TEMP)).toEqual([]);

    repo.upgrade().push('bump');
    repo.dev.git('-C', workspace, 'fetch', '-q', '--depth=1', `file://${repo.hub.gitDir}`, 'bump');
    repo.dev.git('-C', workspace, 'checkout', '-q', 'FETCH_HEAD');
    const fixed = await repo.fix(repo.jobFor(pull, { workspace }));
    expect(fixed).toMatchObject({ status: 0, outputs: { operation: 'pushed' } });
  });

  test('from a fork, with a token that can only read', async () => {
    const repo = await Repo.create(withScript);
    const pull = changeScript(repo, 'echo new').openPull();
    Object.assign(repo.hub.permissions, { contents: 'read', pullRequests: 'read' });
    const fork = { ...pull, head: { ...pull.head, repo: { id: 2 } } };
    const step = await repo.run(repo.jobFor(fork, { inputs: { ...inputs, mode: 'fix' } }));
    expect(step).toMatchObject({ status: 0, summary: expect.stringMatching(CHANGED) });
    expect(step.log).not.toContain('::warning');
  });

  test('in a subfolder, for that project alone', async () => {
    const table = { hooks: { Stop: [{ hooks: [{ type: 'command', command: `sh ../../${SCRIPT}` }] }] } };
    const repo = await Repo.create((dev) =>
      dev
        .write(SCRIPT, '#!/bin/sh\necho old\n', 0o755)
        .write(`apps/web/${SETTINGS}`, table)
        .write('apps/web/rhachet-hooks.json', {}),
    );
    changeScript(repo, 'echo new').dev.write('.codex/hooks.json', table);
    const step = await repo.run(
      repo.jobFor(repo.openPull(), { inputs: { 'working-directory': 'apps/web' } }),
    );
    expect(step).toMatchObject({ status: 0, summary: expect.stringMatching(CHANGED) });
    expect(step.summary).toContain('Compared with `main`, for the project in `apps/web`.');
  });

  test('with no token where the checkout has the base, and is told what is missing where not', async () => {
    const repo = await Repo.create(withScript);
    const job = repo.jobFor(changeScript(repo, 'echo new').openPull(), { inputs: { token: '' } });
    const shallow = await repo.run(job);
    expect(shallow).toMatchObject({ status: 0, outputs: { 'hooks-changed': 'true' } });
    expect(shallow.summary).toContain('fetch-depth: 2');
    const workspace = repo.checkOut(job.env?.GITHUB_REF, ['--depth=2']);
    expect((await repo.run({ ...job, workspace })).summary).toMatch(CHANGED);
  });
});

test('an edit of a role file that leaves its hooks as they are needs no reviewer', async () => {
  const role = { slug: 'team', hooks: { onBrain: { onStop: [{ command: 'true' }] } } };
  const repo = await Repo.create((dev) =>
    dev.write('team.role.json', role).configure({ roles: ['./team.role.json'] }),
  );
  repo.dev.write('team.role.json', JSON.stringify(role));
  expect((await repo.run(repo.jobFor(repo.openPull()))).outputs['hooks-changed']).toBe('false');
});

test('under strict, mode: fix mends the drift, keeps a hand-written hook, and still fails for it', async () => {
  const repo = await Repo.drifted(withScript);
  const step = await repo.fix({ inputs: { strict: 'true' } });
  expect(step).toMatchObject({ status: 1, outputs: { operation: 'created' } });
  expect(step.summary).toContain('### Refused: 1 hook is declared by no role');
  expect(repo.git('show', `${AUTOFIX}:${SETTINGS}`)).toContain(SCRIPT);
});

test('the comment on a fix also tells of the hook for which the step fails', async () => {
  const repo = await Repo.create(withScript);
  const pull = repo.upgrade().openPull();
  const workspace = repo.checkOut('refs/heads/bump');
  const step = await repo.fix(repo.jobFor(pull, { workspace, inputs: { ...inputs, strict: 'true' } }));
  expect(step).toMatchObject({ status: 1, outputs: { operation: 'pushed' } });
  expect(repo.hub.comments[0]?.body).toMatch(/### Refused: 1 hook[\s\S]*\n### Pushed a commit/);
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
