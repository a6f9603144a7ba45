import { SETTINGS } from '../harness/TestProject';
import { Repo } from './harness/Repo';

const TESTS = 'rhachet-hooks.test.json';
const GATE = '#!/bin/sh\nenv > "$SEEN"\nif grep -q alpha; then echo no >&2; exit 2; fi\n';

const play = async (cases: object[]) => {
  const hook = { type: 'command', command: '"$CLAUDE_PROJECT_DIR"/gate.sh' };
  const repo = await Repo.create((dev) =>
    dev
      .write('gate.sh', GATE, 0o755)
      .write(SETTINGS, {
        hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [hook, { type: 'prompt', prompt: 'Safe?' }] }] },
      })
      .write(TESTS, { cases }),
  );
  const env = { SEEN: repo.dev.path('seen'), COPY: `x${repo.hub.token}`, GH_TOKEN: 'another' };
  return { repo, step: await repo.run({ inputs: { test: 'true' }, env }) };
};

test("under test: true, the hooks run without the job's tokens or the runner's files", async () => {
  const { repo, step } = await play([{ try: ['shell', 'echo alpha'], expect: 'blocked' }]);
  expect(step).toMatchObject({ status: 0, summary: expect.stringContaining('### Tests: 1 passed') });
  expect(step.log).toMatch(/was not played, as its type is "prompt"/);
  expect(repo.dev.read('seen')).toMatch(/^SEEN=/m);
  expect(repo.dev.read('seen')).not.toMatch(new RegExp(`${repo.hub.token}|GH_TOKEN|GITHUB_OUTPUT`));
});

test('a case that fails is annotated on its line, and fails the step', async () => {
  const { step } = await play([{ try: ['shell', 'echo beta'], expect: 'blocked' }]);
  expect(step).toMatchObject({ status: 1, verdict: '1 test case failed' });
  expect(step.commands).toContainEqual(
    expect.objectContaining({
      name: 'error',
      properties: expect.objectContaining({ file: TESTS, line: '3' }),
    }),
  );
});

test('with no case, the step cannot pass', async () => {
  expect((await play([])).step).toMatchObject({ status: 1, verdict: expect.stringContaining('case') });
});
