import { AUTOFIX, bootHooks, PUSH, Repo } from './harness/Repo';
import type { Step } from './harness/runAction';
import type { Reply } from './harness/startHub.mjs';

const CREATE = /^POST .*\/pulls$/;

const expectRefusal = (step: Step, mend: string): void => {
  expect(step).toMatchObject({ status: 1, outputs: { drift: 'true', operation: 'none' } });
  expect(step.verdict.split('\n')[1]).toContain(mend);
  for (const text of [step.log, step.summary]) expect(text).toMatch(/^\+ +"command": "\.\/new",$/m);
};

const jsonError = (status: number, message: string, headers = {}): Reply => ({
  status,
  headers: { 'content-type': 'application/json', ...headers },
  body: JSON.stringify({ message }),
});

describe('where it cannot write, it fails with the diff and names the fix', () => {
  test('report 19: an empty token', async () => {
    const repo = await Repo.drifted();
    expectRefusal(await repo.fix({ inputs: { token: '' } }), 'Dependabot secrets');
    expect(repo.hub.requests).toEqual([]);
  });

  test("report 19: Dependabot's read-only token", async () => {
    const repo = await Repo.create();
    repo.hub.permissions.contents = 'read';
    expectRefusal(await repo.fix(repo.jobFor(repo.upgrade().openPull('dependabot[bot]'))), 'contents: write');
  });

  test.each(['rhachet-hooks', `${AUTOFIX}/old`])('the branch %s is in the way of ours', async (name) => {
    const repo = await Repo.drifted();
    repo.git('branch', name, 'main');
    expectRefusal(await repo.fix(), `delete or rename ${name},`);
    expect(repo.count(PUSH)).toBe(0);
  });

  test('a token that is not valid', async () => {
    expectRefusal(await (await Repo.drifted()).fix({ inputs: { token: 'expired' } }), '`token:`');
  });

  test.each(['read', 'none'] as const)('a token with pull-requests: %s', async (level) => {
    const repo = await Repo.drifted();
    repo.hub.permissions.pullRequests = level;
    expectRefusal(await repo.fix(), 'pull-requests: write');
  });

  test('report 15: Actions may not create pull requests; once they may, the pushed branch gets one', async () => {
    const repo = await Repo.drifted();
    repo.hub.mayCreatePulls = false;
    const step = await repo.fix();
    expectRefusal(step, '"Allow GitHub Actions to create and approve pull requests"');
    expect(step.verdict).toContain(`${repo.hub.url}/acme/app/compare/main...${AUTOFIX} `);
    repo.hub.mayCreatePulls = true;
    expect((await repo.fix()).outputs.operation).toBe('created');
    expect(repo.count(PUSH)).toBe(1);
  });

  test.each([
    [
      'a protected branch',
      'error: GH006: Protected branch update failed for refs/heads/x.',
      'branch protection',
    ],
    ['a ruleset', 'error: GH013: Repository rule violations found for refs/heads/x.', 'ruleset'],
    [
      'a changed workflow',
      'refusing to allow a GitHub App to create or update workflow `ci.yml` without `workflows` permission',
      '`workflows` permission',
    ],
  ])('%s', async (_name, words, mend) => {
    const repo = await Repo.drifted();
    repo.refusePushes(words);
    expectRefusal(await repo.fix(), mend);
  });

  test('a rate limit that resets only in an hour', async () => {
    const repo = await Repo.drifted();
    const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Date.now() / 1000 + 3600) };
    repo.hub.interceptions.push({
      match: CREATE,
      answer: () => jsonError(403, 'API rate limit exceeded', headers),
    });
    expectRefusal(await repo.fix(), 'once the rate limit has reset');
  });
});

describe('a passing fault', () => {
  const spent = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '0' };
  test.each<[string, RegExp, Reply]>([
    ['a server error', CREATE, jsonError(502, 'Server Error')],
    ['a rate limit', CREATE, jsonError(403, 'API rate limit exceeded', spent)],
    [
      'a secondary rate limit',
      CREATE,
      jsonError(403, 'exceeded a secondary rate limit', { 'retry-after': '1' }),
    ],
    ["an error of git's server", PUSH, { status: 503 }],
  ])('%s is retried', async (_name, match, reply) => {
    const repo = await Repo.drifted();
    repo.hub.interceptions.push({ match, answer: () => reply });
    expect(await repo.fix()).toMatchObject({ status: 0, outputs: { operation: 'created' } });
    expect(repo.count(match)).toBe(2);
  });

  test('a creation that worked, but whose answer was lost, gives one pull request', async () => {
    const repo = await Repo.drifted();
    repo.hub.interceptions.push({ match: CREATE, answer: (serve) => serve().then(() => ({ status: 502 })) });
    expect((await repo.fix()).outputs).toMatchObject({ operation: 'created', 'pull-request-number': '1' });
    expect(repo.hub.pulls).toHaveLength(1);
  });

  test('a body that could not follow a push is brought up to date by the next run', async () => {
    const repo = await Repo.drifted();
    await repo.fix();
    repo.hub.interceptions.push({ match: /^PATCH/, answer: () => jsonError(403, 'Resource not accessible') });
    expect((await repo.upgrade(bootHooks('./newer'), '1.2.0').push().fix()).status).toBe(1);
    expect((await repo.fix()).outputs.operation).toBe('updated');
    expect(repo.hub.pulls[0]?.body).toContain('./newer');
  });

  test('labels that cannot be added only give a warning', async () => {
    const repo = await Repo.drifted();
    repo.hub.interceptions.push({ match: /labels/, answer: () => jsonError(422, 'Validation Failed') });
    const step = await repo.fix({ inputs: { labels: 'bot' } });
    expect(step).toMatchObject({
      status: 0,
      log: expect.stringContaining('::warning::could not add the labels'),
    });
  });
});
