import type { TestProject } from '../harness/TestProject';
import { add, COPY, newSource, refusing, release, urlOf } from '../setup/sourceKit';
import { PUSH, Repo } from './harness/Repo';
import type { Step } from './harness/runAction';

const BRANCH = 'rhachet-hooks/update/main';

const setUp = async (): Promise<{ repo: Repo; source: TestProject; update(): Promise<Step> }> => {
  const source = newSource((source) => source.write('roles/safety/helper.sh', ''));
  const repo = await Repo.create((dev) => add(dev, urlOf(source)));
  return { repo, source, update: () => repo.run({ event: 'schedule', inputs: { mode: 'update' } }) };
};

const publish = (source: TestProject, word: string, tag: string): unknown =>
  release(source.write('roles/safety/gate.sh', refusing(word), 0o755), tag, `Refuse ${word}, for @everyone`);

test('mode update keeps one pull request with the versions, the subjects and the diff', async () => {
  const { repo, source, update } = await setUp();
  expect(await update()).toMatchObject({ status: 0, outputs: { operation: 'none' } });

  source.remove('roles/safety/helper.sh').write('roles/safety/helper.sh', '', 0o755);
  publish(source, 'beta', 'v1.1.0');
  expect((await update()).outputs).toMatchObject({
    operation: 'created',
    'hooks-changed': 'true',
    'changed-files': expect.stringContaining(`${COPY}/gate.sh`),
  });
  expect(repo.hub.pulls).toMatchObject([{ title: 'chore: update agent hooks', head: { ref: BRANCH } }]);
  expect(repo.hub.pulls[0]?.body).toMatch(
    /\+if grep -q beta[\s\S]*`v1\.0\.0[^`]*` → `v1\.1\.0[\s\S]*- `Refuse beta, for @everyone`/,
  );
  expect(repo.git('ls-tree', BRANCH, `${COPY}/helper.sh`)).toMatch(/^100755/);

  expect([(await update()).outputs.operation, repo.count(PUSH)]).toEqual(['none', 1]);
  publish(source, 'gamma', 'v1.2.0');
  expect([(await update()).outputs.operation, repo.hub.pulls.length]).toEqual(['updated', 1]);

  repo.git('update-ref', 'refs/heads/main', BRANCH);
  expect(await update()).toMatchObject({ status: 0, outputs: { drift: 'false', operation: 'closed' } });
});

test('a tag that now names another commit fails the step, and is not followed', async () => {
  const { repo, source, update } = await setUp();
  publish(source, 'beta', 'v1.0.0');
  expect(await update()).toMatchObject({ status: 1, verdict: expect.stringContaining('now names') });
  expect(repo.count(PUSH)).toBe(0);
});

test('mode update refuses to run for a pull request', async () => {
  const { repo } = await setUp();
  const step = await repo.run(repo.jobFor(repo.openPull(), { inputs: { mode: 'update' } }));
  expect(step).toMatchObject({ status: 1, verdict: expect.stringContaining('on: schedule') });
});
