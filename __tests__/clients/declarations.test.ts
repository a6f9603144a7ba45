import { bindProject } from '../harness/probe';
import { playAgent } from './harness/playAgent';
import { inAgents } from './inAgents';

const shell = (command: string) => ({ do: 'shell' as const, command });
const note = (name: string, more: object = {}): object => ({ command: `echo ${name} >> fired.txt`, ...more });

inAgents('the newer events and fields fire as they are declared', { only: ['claudecode'] }, (brain) => {
  const onBrain = {
    onBoot: [
      note('startup', { filter: { what: 'startup' } }),
      note('resume', { filter: { what: 'resume' } }),
    ],
    onTool: [
      note('git', { if: 'Bash(git *)' }),
      ...['a', 'b'].map((name) => ({
        command: 'sh',
        args: ['-c', `echo ${name} >> fired.txt`],
        if: 'Bash(false)',
      })),
      note('elsewhere', { except: [brain] }),
    ],
    onPostToolUseFailure: [note('failed', { filter: { what: 'Bash' } })],
    onStop: [note('stop-with-if', { if: 'Bash(git *)' })],
    onSessionEnd: [note('end')],
  };
  const project = bindProject({ brain, onBrain });
  playAgent({ brain, project, script: { steps: [shell('git status'), shell('false')] } });
  expect(project.read('fired.txt').trim().split('\n').sort()).toEqual([
    'a',
    'b',
    'end',
    'failed',
    'git',
    'startup',
  ]);
});

inAgents(
  'under failMode closed, a command that it runs itself blocks when it fails',
  { only: ['claudecode'] },
  (brain) => {
    const project = bindProject({
      brain,
      onBrain: { onTool: [{ command: 'exit 1' }] },
      settings: { failMode: 'closed' },
    });
    expect(playAgent({ brain, project, script: { steps: [shell('touch made')] } }).stepsLeft).toBe(0);
    expect(project.has('made')).toBe(false);
  },
);

inAgents("it skips an entry of Claude Code's that can take no prefix", { only: ['copilot'] }, (brain) => {
  const onTool = [
    note('own'),
    { command: 'tee', args: ['twice.txt'], except: [brain] },
    note('pwsh', { shell: 'powershell', except: [brain] }),
  ];
  const project = bindProject({ brain, onBrain: { onTool }, settings: { brains: [brain, 'claudecode'] } });
  expect(project.read('.claude/settings.json')).toContain('twice.txt');
  playAgent({ brain, project, script: { steps: [shell('touch made')] } });
  expect([project.has('made'), project.has('twice.txt'), project.read('fired.txt')]).toEqual([
    true,
    false,
    'own\n',
  ]);
});
