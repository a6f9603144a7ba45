import { SETTINGS } from '../harness/TestProject';
import { AUTOFIX, bootHooks, Repo } from './harness/Repo';

const WRITE = /^(PATCH|POST) (\/repos|.*receive-pack)/;

describe('mode fix on a branch, with drift', () => {
  test.each(['push', 'schedule', 'workflow_dispatch'])(
    '%s opens one pull request, and passes',
    async (event) => {
      const repo = await Repo.drifted();
      const step = await repo.fix({ event });
      expect(repo.hub.pulls).toMatchObject([
        { state: 'open', head: { ref: AUTOFIX }, base: { ref: 'main' } },
      ]);
      expect(step).toMatchObject({
        status: 0,
        outputs: {
          drift: 'true',
          operation: 'created',
          'pull-request-number': '1',
          'pull-request-url': `${repo.hub.url}/acme/app/pull/1`,
          'commit-sha': repo.hub.tipOf(AUTOFIX),
        },
      });
      expect(repo.git('rev-parse', `${AUTOFIX}^@`)).toBe(repo.hub.tipOf('main'));
      repo.dev.cli('sync');
      expect(repo.git('show', `${AUTOFIX}:${SETTINGS}`)).toBe(repo.dev.read(SETTINGS).trim());
    },
  );

  test('takes branch, base, title, commit-message and labels', async () => {
    const repo = (await Repo.drifted()).push('release/1');
    const inputs = {
      branch: 'bot/hooks',
      base: 'release/1',
      title: 'Hooks',
      'commit-message': 'Sync thé hooks',
      labels: 'good first issue, bot\nhooks',
    };
    await repo.fix({ inputs });
    expect(repo.hub.pulls).toMatchObject([
      { title: 'Hooks', labels: ['good first issue', 'bot', 'hooks'], base: { ref: 'release/1' } },
    ]);
    expect(repo.git('log', '-1', '--format=%s', 'bot/hooks')).toBe('Sync thé hooks');
  });

  test('each base and each working directory has a branch of its own', async () => {
    const repo = await Repo.drifted();
    for (const folder of ['a/b', 'a-b'])
      repo.dev
        .write(`${folder}/package.json`, repo.dev.read('package.json'))
        .write(`${folder}/${SETTINGS}`, '{}');
    repo.push().push('next');
    for (const folder of ['.', 'a/b', 'a-b']) await repo.fix({ inputs: { 'working-directory': folder } });
    await repo.fix({ workspace: repo.checkOut('refs/heads/next'), env: { GITHUB_REF: 'refs/heads/next' } });
    const heads = repo.hub.pulls.map(({ head }) => head.ref);
    expect(new Set(heads).size).toBe(4);
    expect(repo.git('diff', '--name-only', 'main', `${heads[1]}`)).toBe(`a/b/${SETTINGS}`);
  });

  test('report 18: the same drift twice writes nothing, even after the base has moved on', async () => {
    const repo = await Repo.drifted();
    const first = await repo.fix({ inputs: { labels: 'bot' } });
    const writes = repo.count(WRITE);
    repo.dev.write('other.txt', 'more work');
    const second = await repo.push().fix({ inputs: { labels: 'bot' } });
    expect(second).toMatchObject({ status: 0, outputs: { ...first.outputs, operation: 'none' } });
    expect(repo.count(WRITE)).toBe(writes);
  });

  test('other drift updates the same pull request, which still has one commit', async () => {
    const repo = await Repo.drifted();
    await repo.fix();
    const step = await repo.upgrade(bootHooks('./newer'), '1.2.0').push().fix();
    expect(step.outputs.operation).toBe('updated');
    expect(repo.hub.pulls).toMatchObject([{ body: expect.stringContaining('./newer') }]);
    expect(repo.git('rev-list', '--count', `main..${AUTOFIX}`)).toBe('1');
  });

  test('a forced push to the base rebuilds the branch, which would bring the dropped commit back', async () => {
    const repo = await Repo.drifted();
    await repo.fix();
    repo.dev.git('commit', '--amend', '-m', 'rewritten');
    await repo.push().fix({ payload: { forced: true } });
    expect(repo.git('rev-parse', `${AUTOFIX}^`)).toBe(repo.hub.tipOf('main'));
  });

  test('a pull request that a person closed is not opened again for the same fix', async () => {
    const repo = await Repo.drifted();
    await repo.fix();
    Object.assign(repo.hub.pulls[0] ?? {}, { state: 'closed' });
    expect((await repo.fix()).summary).toContain('closed unmerged');
    expect(repo.hub.pulls).toHaveLength(1);
  });

  test('drift that comes back after a merge, while the branch is still there, gets a new commit', async () => {
    const repo = await Repo.drifted();
    const drifted = repo.dev.read(SETTINGS);
    await repo.fix();
    Object.assign(repo.hub.pulls[0] ?? {}, { state: 'closed', merged_at: '2026-01-01T00:00:00Z' });
    repo.dev.git('pull', '-q', repo.hub.gitDir, AUTOFIX);
    repo.dev.write(SETTINGS, drifted);
    const { outputs } = await repo.push().fix();
    expect(outputs).toMatchObject({ operation: 'created', 'commit-sha': repo.hub.tipOf(AUTOFIX) });
    expect(repo.git('rev-parse', `${AUTOFIX}^@`)).toBe(repo.hub.tipOf('main'));
  });

  test("a person's commit on the branch stays: the same drift passes, and other drift fails", async () => {
    const repo = await Repo.drifted();
    await repo.fix();
    const theirs = repo.commitOn(AUTOFIX);
    expect(await repo.fix()).toMatchObject({ status: 0, outputs: { operation: 'none' } });
    const step = await repo.upgrade(bootHooks('./newer'), '1.2.0').push().fix();
    expect(step).toMatchObject({ status: 1, verdict: expect.stringContaining('did not make') });
    expect(repo.hub.tipOf(AUTOFIX)).toBe(theirs);
  });

  test('our commit counts as theirs once a person has amended it', async () => {
    const repo = await Repo.drifted();
    await repo.fix();
    const message = repo.git('log', '-1', '--format=%B', AUTOFIX);
    const amended = repo.git('commit-tree', '-p', 'main', '-m', message, `${AUTOFIX}^{tree}`);
    repo.git('update-ref', `refs/heads/${AUTOFIX}`, amended);
    await repo.upgrade(bootHooks('./newer'), '1.2.0').push().fix();
    expect(repo.hub.tipOf(AUTOFIX)).toBe(amended);
  });

  test('a branch that moves just before the push is not overwritten', async () => {
    const repo = await Repo.drifted();
    await repo.fix();
    repo.beforeNextPush(() => repo.commitOn(AUTOFIX));
    const step = await repo.upgrade(bootHooks('./newer'), '1.2.0').push().fix();
    expect(step).toMatchObject({ status: 1, verdict: expect.stringContaining('did not make') });
    expect(repo.git('log', '-1', '--format=%s', AUTOFIX)).toBe('by a person');
  });

  test('a run that a newer commit has overtaken writes nothing', async () => {
    const repo = await Repo.drifted();
    const workspace = repo.checkOut();
    repo.dev.cli('sync');
    const step = await repo.push().fix({ workspace });
    expect(step).toMatchObject({ status: 0, summary: expect.stringContaining('a newer run decides') });
    expect(repo.count(WRITE)).toBe(0);
  });

  test('a base that is not what is checked out fails with the ref line', async () => {
    const repo = (await Repo.create()).push('stable');
    const step = await repo
      .upgrade()
      .push()
      .fix({ inputs: { base: 'stable' } });
    expect(step).toMatchObject({ status: 1, verdict: expect.stringContaining('`ref: stable`') });
    expect((await repo.fix({ inputs: { base: 'nope' } })).verdict).toContain('has no branch nope');
    expect(repo.count(WRITE)).toBe(0);
  });

  test('`repository` looks after another repository, from the branch that is checked out', async () => {
    const repo = (await Repo.drifted()).push('trunk');
    const step = await repo.fix({
      event: 'schedule',
      workspace: repo.checkOut('refs/heads/trunk'),
      env: { GITHUB_REPOSITORY: 'acme/.github', GITHUB_SHA: 'f'.repeat(40) },
    });
    expect(repo.hub.pulls).toMatchObject([{ base: { ref: 'trunk' } }]);
    expect(step.commands.filter(({ properties }) => properties.file)).toEqual([]);
  });
});

describe('mode fix on a branch, without drift', () => {
  const fixByHand = async (): Promise<Repo> => {
    const repo = await Repo.drifted();
    await repo.fix();
    repo.dev.cli('sync');
    return repo.push();
  };

  test('closes our pull request, and deletes its branch', async () => {
    const repo = await fixByHand();
    expect(await repo.fix()).toMatchObject({
      status: 0,
      outputs: { drift: 'false', operation: 'closed', 'pull-request-number': '1' },
    });
    expect(repo.hub.pulls).toMatchObject([{ state: 'closed' }]);
    expect(repo.hub.tipOf(AUTOFIX)).toBe('');
  });

  test("leaves both where the branch holds a person's commit, also one that comes just before the deletion", async () => {
    const repo = await fixByHand();
    repo.beforeNextPush(() => repo.commitOn(AUTOFIX));
    expect(await repo.fix()).toMatchObject({ status: 0, outputs: { operation: 'none' } });
    expect(repo.hub.pulls).toMatchObject([{ state: 'open' }]);
    expect(repo.git('log', '-1', '--format=%s', AUTOFIX)).toBe('by a person');
  });

  test('a re-run of an old job leaves the pull request of a newer one', async () => {
    const repo = await Repo.create();
    const workspace = repo.checkOut();
    await repo.upgrade().push().fix();
    expect(await repo.fix({ workspace })).toMatchObject({ status: 0, outputs: { operation: 'none' } });
    expect(repo.hub.tipOf(AUTOFIX)).not.toBe('');
  });

  test("leaves another base's fix, where both name one `branch`", async () => {
    const repo = await Repo.drifted();
    const inputs = { branch: 'bot/hooks' };
    const { outputs } = await repo.fix({ inputs });
    repo.dev.cli('sync');
    const step = await repo.fix({ inputs, workspace: repo.push('next').checkOut('refs/heads/next') });
    expect(step.summary).toContain('did not make for this base');
    expect(repo.hub.tipOf('bot/hooks')).toBe(outputs['commit-sha']);
  });

  test('only warns where it cannot write', async () => {
    const repo = await fixByHand();
    repo.hub.permissions.contents = 'read';
    const step = await repo.fix();
    expect(step.status).toBe(0);
    expect(step.commands.at(-1)).toMatchObject({
      name: 'warning',
      message: expect.stringContaining('contents: write'),
    });
  });

  test('calls no API where there is no autofix branch', async () => {
    const repo = await Repo.create();
    expect(await repo.fix()).toMatchObject({ status: 0, outputs: { operation: 'none' } });
    expect(repo.count(/\/repos\/|receive-pack/)).toBe(0);
  });
});
