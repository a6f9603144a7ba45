// Other runners and servers play GitHub's workflows too, and give less than GitHub does.
import type { Json } from '../harness/TestProject';
import { AUTOFIX, bootHooks, Repo } from './harness/Repo';
import { ACTION } from './harness/runAction';

const SUBJECT = 'chore: sync agent hooks with their roles';
const OPTIONAL = [
  ...Object.keys(ACTION.inputs)
    .filter((name) => name !== 'mode' && name !== 'token')
    .map((name) => `INPUT_${name.toUpperCase()}`),
  ...['GITHUB_EVENT_PATH', 'GITHUB_STEP_SUMMARY', 'GITHUB_WORKSPACE', 'GITHUB_SHA', 'RUNNER_TEMP'],
];
const unset = (...names: string[]): Record<string, undefined> =>
  Object.fromEntries(names.map((name) => [name, undefined]));

/** from now on, the API's replies have only these keys, at any depth */
const keepOnly = (repo: Repo, keys: string[]): void => {
  repo.hub.interceptions.push({
    match: /^\w+ \/repos/,
    answer: async (serve) => {
      keepOnly(repo, keys);
      const reply = await serve();
      return { ...reply, body: JSON.stringify(JSON.parse(reply.body ?? ''), keys) };
    },
  });
};

test('a check needs no input, and nothing of the event', async () => {
  const repo = await Repo.drifted();
  const env = unset(...OPTIONAL, 'INPUT_MODE', 'INPUT_TOKEN', 'GITHUB_REPOSITORY', 'GITHUB_REF');
  for (const options of [{ env }, { event: 'pull_request', payload: { pull_request: { number: 1 } } }])
    expect(await repo.run(options)).toMatchObject({ status: 1, outputs: { drift: 'true' } });
});

test('with a mode, a token and bare replies, one pull request is opened, kept, updated and closed', async () => {
  const repo = await Repo.drifted();
  keepOnly(repo, ['number', 'html_url', 'body', 'head', 'ref']);
  const fix = async (): Promise<string | undefined> =>
    (await repo.fix({ env: unset(...OPTIONAL) })).outputs.operation;
  expect([await fix(), await fix()]).toEqual(['created', 'none']);
  expect(repo.hub.pulls).toMatchObject([{ title: SUBJECT, head: { ref: AUTOFIX } }]);
  expect(repo.git('log', '-1', '--format=%s', AUTOFIX)).toBe(SUBJECT);
  repo.upgrade(bootHooks('./newer'), '1.2.0').push();
  expect(await fix()).toBe('updated');
  repo.dev.cli('sync');
  repo.push();
  expect(await fix()).toBe('closed');
});

test('a comment with no author is kept in place', async () => {
  const repo = await Repo.create();
  const job = repo.jobFor(repo.upgrade().openPull(), { inputs: { comment: 'true' } });
  keepOnly(repo, ['id', 'body']);
  await repo.run(job);
  await repo.run(job);
  expect(repo.hub.comments).toHaveLength(1);
});

test.each<[Json, Json, string]>([
  [{ full_name: 'stranger/app' }, { repo: { full_name: 'acme/app' } }, 'none'],
  [{ full_name: 'stranger/app' }, undefined, 'none'],
  [{ id: 1, full_name: 'Acme/App' }, { repo: { full_name: 'acme/app' } }, 'pushed'],
])('a pull request from %j onto %j is told from a fork by name', async (from, base, operation) => {
  const repo = await Repo.create();
  const pull = repo.upgrade().openPull();
  const payload = { pull_request: { number: 1, head: { ...pull.head, repo: from }, base } };
  expect((await repo.fix(repo.jobFor(pull, { payload }))).outputs.operation).toBe(operation);
});
