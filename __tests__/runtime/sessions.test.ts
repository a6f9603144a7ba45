import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { callHook } from '../harness/callHook';
import { declare } from '../harness/claudeSettings';
import { bindProject, firedIn, probe } from '../harness/probe';

test('a stop hook holds the agent eight times in a row, and then starts anew', () => {
  const project = bindProject({ brain: 'copilot', onBrain: { onStop: [probe('stop block more')] } });
  const stop = () =>
    callHook(project, { brain: 'copilot', event: 'Stop', payload: { session_id: '../s' } }).json?.decision;
  expect(Array.from({ length: 10 }, stop)).toEqual([...Array(8).fill('block'), undefined, 'block']);
  expect(firedIn(project, 'stop').map(({ payload }) => payload.stop_hook_active)).toEqual([
    false,
    ...Array(8).fill(true),
    false,
  ]);
});

test('where an agent takes no context at boot, the next tool result carries it, once', () => {
  const project = bindProject({ brain: 'cline', onBrain: { onBoot: [declare('echo booted')] } });
  const call = (event: 'SessionStart' | 'PostToolUse', taskId: string) =>
    callHook(project, { brain: 'cline', event, payload: { taskId } }).json;
  call('SessionStart', 'a');
  const contexts = ['b', 'a', 'a'].map((task) => call('PostToolUse', task).contextModification);
  expect(contexts).toEqual([undefined, 'booted', undefined]);
});

test.each([
  ['codex', [{}, { stop_hook_active: true }, {}]],
  // it forgets its flag at a tool call
  ['gemini', [{ prompt: 'one' }, { prompt: 'one' }, { prompt: 'two' }]],
])('in %s, the turn after an interrupted one is held by a stop hook again', (brain, stops) => {
  const project = bindProject({ brain, onBrain: { onStop: [probe('stop block more')] } });
  for (const stop of stops)
    callHook(project, {
      brain,
      event: 'Stop',
      payload: { session_id: 's', stop_hook_active: false, ...stop },
    });
  expect(firedIn(project, 'stop').map(({ payload }) => payload.stop_hook_active)).toEqual([
    false,
    true,
    false,
  ]);
});

test('the files that interrupted sessions leave go after a week', () => {
  const project = bindProject({ brain: 'cline', onBrain: { onBoot: [declare('echo booted')] } });
  const boot = (taskId: string) =>
    callHook(project, { brain: 'cline', event: 'SessionStart', payload: { taskId } });
  const cache = project.path('.git/rhachet-hooks/sessions');
  const sessions = (): string[] => readdirSync(cache).flatMap((name) => /cline-(\w+)/.exec(name)?.[1] ?? []);
  boot('old');
  for (const name of readdirSync(cache)) utimesSync(join(cache, name), 0, 0);
  boot('a');
  boot('b');
  expect(sessions().sort()).toEqual(['a', 'b']);
});
