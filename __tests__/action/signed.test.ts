import { SETTINGS } from '../harness/TestProject';
import { AUTOFIX, bootHooks, PUSH, Repo } from './harness/Repo';

const UNSIGNED = 'error: GH013: Repository rule violations found.\n- Commits must have verified signatures.';
const CREATE_COMMIT = /^POST .*\/git\/commits/;

const isSigned = (repo: Repo, branch: string): boolean =>
  repo.git('cat-file', 'commit', branch).includes('\ngpgsig ');

const driftedUnderRule = async (): Promise<Repo> => {
  const repo = await Repo.drifted();
  repo.hub.signatureRules.main = 'ruleset';
  return repo;
};

describe('where a rule requires signatures, the fix is a commit that GitHub makes and signs', () => {
  test.each(['ruleset', 'protection'] as const)(
    'under a %s of the base, with nothing pushed',
    async (kind) => {
      const repo = await Repo.drifted();
      repo.hub.signatureRules.main = kind;
      const step = await repo.fix();
      expect(step).toMatchObject({
        status: 0,
        outputs: { operation: 'created', 'commit-sha': repo.hub.tipOf(AUTOFIX) },
      });
      expect([isSigned(repo, AUTOFIX), repo.count(PUSH)]).toEqual([true, 0]);
      expect(repo.git('rev-parse', `${AUTOFIX}^@`)).toBe(repo.hub.tipOf('main'));
    },
  );

  test('after a refused push onto a pull request, and it names the author that Renovate must ignore', async () => {
    const repo = await Repo.create();
    const pull = repo.upgrade().openPull('renovate[bot]');
    repo.refusePushes(UNSIGNED);
    const job = repo.jobFor(pull);
    const step = await repo.fix(job);
    expect([step.outputs.operation, isSigned(repo, 'bump')]).toEqual(['pushed', true]);
    expect(step.log).toContain(`gitIgnoredAuthors, is ${repo.git('log', '-1', '--format=%ae', 'bump')}`);
    expect(await repo.fix(job)).toMatchObject({ status: 0, outputs: { ...step.outputs, operation: 'none' } });
  });

  test('with the files that sync writes: their modes, BOM and line ends, and without those that it removes', async () => {
    const repo = await Repo.create((dev) =>
      dev.installProduct().configure({ brains: ['claudecode', 'cline'] }),
    );
    repo.hub.signatureRules.main = 'ruleset';
    repo.dev.write(SETTINGS, `\uFEFF${repo.dev.read(SETTINGS).replaceAll('\n', '\r\n')}`);
    await repo
      .upgrade({ onStop: [{ command: './né', timeout: 'PT5S' }] })
      .push()
      .fix();
    repo.dev.cli('sync');
    const summary = repo.git('diff', '--summary', '--no-renames', 'main', AUTOFIX);
    for (const change of ['create mode 100755', 'delete mode']) expect(summary).toContain(change);
    expect(repo.git('rev-parse', `${AUTOFIX}^{tree}`)).toBe(
      repo.dev.commitAll().git('rev-parse', 'HEAD^{tree}').stdout.trim(),
    );
  });

  test('which it knows as its own: it keeps it, replaces it, and withdraws it', async () => {
    const repo = await driftedUnderRule();
    await repo.fix();
    expect((await repo.fix()).outputs.operation).toBe('none');
    expect(repo.count(CREATE_COMMIT)).toBe(1);
    expect((await repo.upgrade(bootHooks('./newer'), '1.2.0').push().fix()).outputs.operation).toBe(
      'updated',
    );
    repo.dev.cli('sync');
    expect((await repo.push().fix()).outputs.operation).toBe('closed');
  });

  test('but no longer once a person has amended it, even with a signature', async () => {
    const repo = await driftedUnderRule();
    await repo.fix();
    const input = `${repo.git('cat-file', 'commit', AUTOFIX).replace(/\w{40}/, repo.git('rev-parse', 'main^{tree}'))}\n`;
    const store = ['--git-dir', repo.hub.gitDir, 'hash-object', '-w', '-t', 'commit', '--stdin'];
    const amended = repo.dev.run('git', store, { input }).stdout.trim();
    repo.git('update-ref', `refs/heads/${AUTOFIX}`, amended);
    expect((await repo.fix()).verdict).toContain('did not make');
    expect(repo.hub.tipOf(AUTOFIX)).toBe(amended);
  });

  test('in place of an unsigned one from before the rule', async () => {
    const repo = await Repo.drifted();
    await repo.fix();
    expect(isSigned(repo, AUTOFIX)).toBe(false);
    repo.hub.signatureRules.main = 'ruleset';
    expect([(await repo.fix()).outputs.operation, isSigned(repo, AUTOFIX)]).toEqual(['updated', true]);
  });

  test('under a lease, so a branch that moves meanwhile is not overwritten', async () => {
    const repo = await Repo.create();
    repo.hub.signatureRules.main = 'ruleset';
    const pull = repo.upgrade().openPull();
    repo.hub.interceptions.push({
      match: CREATE_COMMIT,
      answer: (serve) => serve().finally(() => repo.commitOn('bump')),
    });
    expect((await repo.fix(repo.jobFor(pull))).verdict).toContain('has moved');
    expect(repo.git('log', '-1', '--format=%s', 'bump')).toBe('by a person');
  });
});

describe('where no signed commit can be made', () => {
  test("a personal token's fix is pushed once, with a warning, and a refusal names the tokens that work", async () => {
    const repo = await driftedUnderRule();
    repo.hub.user = { login: 'dev', type: 'User' };
    for (const operation of ['created', 'none'])
      expect(await repo.fix()).toMatchObject({
        status: 0,
        outputs: { operation },
        log: expect.stringContaining('::warning::a rule on the base requires signed commits'),
      });
    repo.upgrade(bootHooks('./newer'), '1.2.0').push().refusePushes(UNSIGNED);
    expect(await repo.fix()).toMatchObject({ status: 1, verdict: expect.stringContaining('a personal one') });
  });

  test('a read-only token is told its permission', async () => {
    const repo = await driftedUnderRule();
    repo.hub.permissions.contents = 'read';
    expect((await repo.fix()).verdict).toMatch(/could not make a signed commit.*\n.*contents: write/);
  });
});
