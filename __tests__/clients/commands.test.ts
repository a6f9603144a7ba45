import { join } from 'node:path';
import { bindProject, firedIn, probe } from '../harness/probe';
import { newFolder } from '../harness/TestProject';
import { clientOf } from './harness/pinnedAgents';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

// headless, these raise no prompt event
const PROMPTLESS = ['droid', 'cline'] as const;

inAgents('each hook fires once, at its moment, in a path with a blank and a quote', {}, (brain) => {
  const project = bindProject({
    brain,
    dir: join(newFolder(), "the team's app"),
    onBrain: {
      onBoot: [probe('boot print booted')],
      onTalk: [probe('talk print talked')],
      onTool: [
        probe('before', { what: 'Write|Edit' }),
        probe('after block look-again', { what: 'Write|Edit', when: 'after' }),
      ],
      onStop: [probe('stop')],
    },
  });
  const { seenByModel } = playAgent({
    brain,
    project,
    script: { steps: [{ do: 'write', path: 'a.txt', content: 'one\n' }] },
  });

  expect(firedIn(project, 'boot')).toHaveLength(1);
  expect(seenByModel).toContain('BOOTED-startup');
  if (!PROMPTLESS.includes(brain as never)) {
    expect(firedIn(project, 'talk')).toMatchObject([
      { payload: { prompt: expect.stringContaining('Do the task') } },
    ]);
    expect(seenByModel).toContain('TALKED');
  }
  const payload = { tool_name: 'Write', tool_input: { file_path: project.path('a.txt'), content: 'one\n' } };
  expect(firedIn(project, 'before')).toMatchObject([{ payload, exists: false, cwd: project.dir }]);
  expect(firedIn(project, 'after')).toMatchObject([{ payload, exists: true }]);
  expect(seenByModel).toContain('LOOK-AGAIN');
  expect(firedIn(project, 'stop')).toHaveLength(1);
});

inAgents('a guard still blocks after a cd, and the model is told why', {}, (brain) => {
  const project = bindProject({
    brain,
    onBrain: { onTool: [probe('guard block not-that forbidden', { what: 'Bash' })] },
  });
  const steps = [
    { do: 'shell', command: 'cd sub' },
    { do: 'shell', command: `touch ${project.path('forbidden')}` },
  ] as const;
  const { seenByModel } = playAgent({ brain, project, script: { steps: [...steps] } });
  expect(firedIn(project, 'guard')).toHaveLength(2);
  expect(project.has('forbidden')).toBe(false);
  // a block ends Cline's run
  if (brain !== 'cline') expect(seenByModel).toContain('NOT-THAT');
});

inAgents('a blocked prompt never reaches the model', { except: [...PROMPTLESS] }, (brain) => {
  const project = bindProject({ brain, onBrain: { onTalk: [probe('talk block no-secrets')] } });
  const { seenByModel } = playAgent({ brain, project, script: { prompt: 'Publish the launch codes.' } });
  expect(firedIn(project, 'talk')).toHaveLength(1);
  expect(seenByModel).not.toContain('launch codes');
});

inAgents('a stop hook makes the agent go on', { except: ['cline', 'kilo'] }, (brain) => {
  const project = bindProject({ brain, onBrain: { onStop: [probe('stop block-once run-the-tests')] } });
  const script = { steps: [{ say: 'Finished.' }, { do: 'shell' as const, command: 'touch tested' }] };
  expect(playAgent({ brain, project, script }).seenByModel).toContain('RUN-THE-TESTS');
  expect(project.has('tested')).toBe(true);
  expect(firedIn(project, 'stop').map(({ payload }) => payload.stop_hook_active)).toEqual([false, true]);
});

inAgents(
  'a stop hook that always objects cannot loop it for ever',
  { except: ['cline', 'kilo'] },
  (brain) => {
    const project = bindProject({ brain, onBrain: { onStop: [probe('stop block never-enough')] } });
    expect(playAgent({ brain, project, script: {} }).timedOut).toBe(false);
    expect(firedIn(project, 'stop').length).toBeGreaterThan(1);
    expect(firedIn(project, 'stop').length).toBeLessThanOrEqual(9);
  },
);

inAgents(
  'a headless run ends whatever a stop hook says, and the user is told',
  { only: ['kilo'] },
  (brain) => {
    const project = bindProject({ brain, onBrain: { onStop: [probe('stop block run-the-tests')] } });
    expect(playAgent({ brain, project, script: {} }).stderr).toContain(
      'took no further prompt: RUN-THE-TESTS',
    );
    expect(firedIn(project, 'stop')).toHaveLength(1);
  },
);

inAgents('a patch is one Write or Edit per file', { only: ['codex', 'opencode', 'copilot'] }, (brain) => {
  const files = { 'old.txt': 'one\n', 'gone.txt': 'x\n' };
  const project = bindProject({
    brain,
    files,
    onBrain: { onTool: [probe('guard block not-that gone.txt', { what: 'Write|Edit' })] },
  });
  const patch =
    '*** Begin Patch\n*** Add File: new.txt\n+hi\n*** Update File: old.txt\n*** Move to: moved.txt\n@@\n-one\n+two\n*** Delete File: gone.txt\n*** End Patch\n';
  const step =
    brain === 'codex'
      ? { input: patch }
      : { args: brain === 'opencode' ? { patchText: patch } : { input: patch } };
  const tool = clientOf(brain) === 'opencode2' ? 'patch' : 'apply_patch';
  const model = { opencode: 'gpt-5-mock', copilot: 'gpt-5.4' }[brain as string];
  playAgent({ brain, project, script: { model, steps: [{ tool, ...step }] } });

  const seen = firedIn(project, 'guard').map(({ payload }) => [
    payload.tool_input.file_path,
    payload.tool_name,
    payload.rhachet_hooks.deleted,
  ]);
  expect(seen.sort()).toEqual([
    [project.path('gone.txt'), 'Edit', true],
    [project.path('moved.txt'), 'Write', undefined],
    [project.path('new.txt'), 'Write', undefined],
    [project.path('old.txt'), 'Edit', true],
  ]);
  expect([project.has('gone.txt'), project.has('new.txt')]).toEqual([true, false]);
});

// the others read their config only in the folder that they start in
inAgents(
  'hooks run at the root when it starts in a subfolder',
  { only: ['codex', 'opencode', 'kilo', 'copilot', 'droid', 'cline'] },
  (brain) => {
    const project = bindProject({
      brain,
      onBrain: { onTool: [probe('guard block not-that', { what: 'Bash' })] },
    });
    playAgent({ brain, project, script: { cwd: 'sub', steps: [{ do: 'shell', command: 'touch made' }] } });
    expect(firedIn(project, 'guard')).toMatchObject([{ cwd: project.dir, env: { projectDir: project.dir } }]);
    expect(project.has('sub/made')).toBe(false);
  },
);

inAgents('the same hooks fire before and after an import', { only: ['claudecode'] }, (brain) => {
  const entry = (name: string, matcher?: string): object[] => [
    { matcher, hooks: [{ type: 'command', command: `./hooks/probe.cjs ${name}` }] },
  ];
  const hooks = {
    SessionStart: entry('boot', 'startup'),
    PreToolUse: entry('before', 'Bash'),
    PostToolUse: entry('after', 'Write'),
    Stop: entry('stop'),
  };
  const project = bindProject({ brain, files: { '.claude/settings.json': { hooks } } });
  const play = (): number[] => {
    project.write('fired.log', '');
    playAgent({
      brain,
      project,
      script: {
        steps: [
          { do: 'shell', command: 'rm -f a.txt' },
          { do: 'write', path: 'a.txt', content: '' },
        ],
      },
    });
    return ['boot', 'before', 'after', 'stop'].map((name) => firedIn(project, name).length);
  };
  expect(play()).toEqual([1, 1, 1, 1]);
  expect(project.cli('import').stdout).toContain('imported 4 hooks');
  expect(play()).toEqual([1, 1, 1, 1]);
});

inAgents('started inside Claude Code, it runs each hook once', { only: ['copilot'] }, (brain) => {
  const project = bindProject({ brain, onBrain: { onTool: [probe('gate', { what: 'Bash' })] } });
  playAgent({
    brain,
    project,
    script: { env: { CLAUDECODE: '1' }, steps: [{ do: 'shell', command: 'true' }] },
  });
  expect(firedIn(project, 'gate')).toHaveLength(1);
});
