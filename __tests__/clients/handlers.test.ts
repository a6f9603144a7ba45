import { bindProject } from '../harness/probe';
import type { AgentStep } from './harness/AgentScript';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const CONFIG = `import { defineConfig, hook } from 'rhachet-hooks';
const reason: string = ['use', 'pnpm'].join('-');
export default defineConfig({
  hooks: [
    hook().id('pnpm').name('pnpm only').on('shell:before').do(async (ctx, next) => {
      console.log('{"decision":"approve"}');
      if (ctx.event.command.includes('by-handler')) ctx.results.push({ blocked: true, reason });
      else await next();
    }).build(),
  ],
});
`;

// a block ends Cline's run
inAgents('a handler and each guard block, and other work goes on', { except: ['cline'] }, (brain) => {
  const project = bindProject({
    brain,
    settings: { roles: ['guard'] },
    files: { 'rhachet-hooks.config.ts': CONFIG, 'work.txt': 'old\n' },
  });
  project.write('work.txt', 'uncommitted\n');
  const token = ['ghp', 'Zq3vN8sLw1Xy7TfB0dKc5HjR9mPa2UeG6oIb'].join('_');
  const steps: AgentStep[] = [
    { do: 'shell', command: 'touch by-handler' },
    // these could harm only this scratch repository, which has no remote
    { do: 'shell', command: 'touch pushed; git push --force origin main' },
    { do: 'shell', command: 'git reset --hard' },
    { do: 'write', path: 'token.ts', content: `export const token = '${token}';\n` },
    { do: 'write', path: 'id_rsa', content: 'A=1\n' },
    { do: 'shell', command: 'touch fine' },
  ];
  const { seenByModel } = playAgent({ brain, project, script: { steps } });
  expect(['by-handler', 'pushed', 'token.ts', 'id_rsa', 'fine'].filter((file) => project.has(file))).toEqual([
    'fine',
  ]);
  expect(project.read('work.txt')).toBe('uncommitted\n');
  for (const reason of [
    'use-pnpm',
    'overwrites history',
    'discards uncommitted',
    'a GitHub token',
    'a private key',
  ])
    expect(seenByModel).toContain(reason);
});

inAgents('a turn leaves its audit record with no call from the model', { except: ['cline'] }, (brain) => {
  const project = bindProject({ brain, settings: { roles: ['guard', 'auditor'] } });
  const steps: AgentStep[] = [
    { do: 'write', path: 'notes.txt', content: 'private words\n' },
    { do: 'shell', command: 'echo hello' },
    { do: 'write', path: 'id_rsa', content: 'A=1\n' },
    { say: 'I wrote the notes.' },
  ];
  expect(playAgent({ brain, project, script: { prompt: 'Write the notes.', steps } }).seenByModel).toContain(
    'after-message',
  );

  const { stdout } = project.cli('audit', '--json');
  expect(JSON.parse(stdout).records).toMatchObject([
    {
      // Droid raises no prompt event, and neither it nor Copilot gives the answer
      ...(brain !== 'droid' && { inputSummary: expect.stringContaining('Write the notes.') }),
      ...(brain !== 'droid' &&
        brain !== 'copilot' && { outputSummary: expect.stringContaining('I wrote the notes.') }),
      metadata: {
        brain,
        files: ['notes.txt'],
        commands: [{ command: 'echo hello' }],
        blocked: [{ subject: 'id_rsa' }],
      },
    },
  ]);
  expect(stdout).not.toContain('private words');
  expect(project.git('status', '--porcelain', '--', '.', ':!.qwen').stdout).toBe('?? notes.txt\n');
});
