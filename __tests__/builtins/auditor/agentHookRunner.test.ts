import { AgentHookRunner } from '../../../src/builtins/auditor/AgentHookRunner';
import { buildDefaultHookRunner } from '../../../src/library/builtinHooks';
import { auditedProject, recordsOf, SECRET } from './support/auditKit';

test('sinks run at the same time, and one that overruns is aborted and reported', async () => {
  let release = (): void => {};
  let stuckSignal: AbortSignal | undefined;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const runner = new AgentHookRunner({ timeoutMs: 50 })
    .register({ name: 'waits', afterStep: () => released })
    .register({
      name: 'stuck',
      afterStep: (_, { signal }) => {
        stuckSignal = signal;
        return new Promise(() => {});
      },
    })
    .register({ name: 'leaks', afterStep: () => Promise.reject(new Error(`bad key ${SECRET}`)) })
    .register({ name: 'releases', afterStep: () => release() });
  expect(await runner.afterStep({})).toMatchObject({
    delivered: ['waits', 'releases'],
    failures: [
      { sink: 'stuck', message: 'it took longer than 50 ms' },
      { sink: 'leaks', message: 'bad key [redacted]' },
    ],
  });
  expect(stuckSignal?.aborted).toBe(true);
});

test('a step that is not valid reaches no sink, and does not stop the next', async () => {
  const seen: string[] = [];
  const runner = new AgentHookRunner({
    sinks: [{ name: 'list', afterStep: (step) => void seen.push(step.runId) }],
  });
  const circle: Record<string, unknown> = {};
  circle.self = circle;
  await expect(runner.afterStep({ runId: 'a', metadata: circle })).rejects.toThrow('nested more than');
  await runner.afterStep({ runId: 'b' });
  expect(seen).toEqual(['b']);
});

test("the default runner follows the project's settings", async () => {
  const [on, off] = [auditedProject(), auditedProject(false)];
  for (const { dir } of [on, off])
    await (await buildDefaultHookRunner({ cwd: dir })).afterStep({ runType: 'review' });
  expect([recordsOf(on), recordsOf(off)]).toMatchObject([[{ runType: 'REVIEW' }], []]);
});
