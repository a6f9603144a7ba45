import { SETTINGS } from '../harness/TestProject';
import { hooksOf, ROOT, SCRIPT } from '../health/healthKit';
import { AUTOFIX, Repo } from './harness/Repo';

const withDeadHook = async (): Promise<Repo> => {
  const repo = await Repo.create();
  const settings = JSON.parse(repo.dev.read(SETTINGS));
  const { hooks } = hooksOf([`${ROOT}/guard.sh`, '$CLAUDE_PROJECT_DIR/lint.sh'], { event: 'PostToolUse' });
  repo.dev
    .write('guard.sh', SCRIPT)
    .write('lint.sh', SCRIPT.replaceAll('\n', '\r\n'), 0o755)
    .write(SETTINGS, { ...settings, hooks: { ...settings.hooks, ...hooks } });
  return repo;
};

test('the pull request carries the repairs, says what will start to run, and goes once they are made', async () => {
  const repo = (await withDeadHook()).push();
  expect(await repo.fix()).toMatchObject({
    status: 1,
    outputs: { drift: 'false', broken: 'true', operation: 'created' },
    verdict: expect.stringContaining('Merge the pull request'),
  });
  expect(repo.git('ls-tree', AUTOFIX, 'guard.sh')).toMatch(/^100755/);
  expect(repo.git('show', `${AUTOFIX}:lint.sh`)).not.toContain('\r');
  expect(repo.hub.pulls[0]?.body?.replace(/<!--.*/s, '')).toMatchSnapshot();
  expect((await repo.fix()).outputs.operation).toBe('none');

  repo.dev.cli('check', '--fix');
  expect(await repo.push().fix()).toMatchObject({ status: 0, outputs: { operation: 'closed' } });
});

test('one commit holds both the drift and the repair of a config', async () => {
  const repo = (await withDeadHook()).upgrade().push();
  await repo.fix();
  repo.dev.write(SETTINGS, repo.git('show', `${AUTOFIX}:${SETTINGS}`));
  expect(repo.dev.read(SETTINGS)).toContain('\\"$CLAUDE_PROJECT_DIR/lint.sh\\"');
  expect(JSON.parse(repo.dev.cli('check', '--json').stdout).changedFiles).toEqual([]);
});
