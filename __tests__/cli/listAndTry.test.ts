import { readdirSync } from 'node:fs';
import { declare } from '../harness/claudeSettings';
import { bindProject, firedIn, probe } from '../harness/probe';
import type { Json, TestProject } from '../harness/TestProject';

const tried = (project: TestProject, ...args: string[]): Json =>
  JSON.parse(project.cli('try', ...args, '--json').stdout);

test('list shows where each hook fires, and what each agent needs first', () => {
  const onBrain = {
    onBoot: [declare('./again', 'PostCompact')],
    onTool: [declare('./reads', 'Read')],
    onStop: [declare('./tests')],
  };
  const project = bindProject({
    brain: 'codex',
    onBrain,
    settings: { brains: ['claude', 'codex', 'cline', 'kiro'] },
  });
  for (const script of ['again', 'reads', 'tests']) project.write(script, '', 0o755);
  expect(project.cli('list').stdout).toMatchSnapshot();
  expect(JSON.parse(project.cli('list', '--json').stdout).roles[0].hooks[2].brains.cline).toMatchObject({
    events: ['TaskComplete'],
    gap: 'lets no stop hook make it go on',
  });
});

describe('try', () => {
  const onBrain = {
    onBoot: [probe('boot print hello')],
    onTool: [
      probe('push block no-push push', { what: 'Bash' }),
      declare('./absent', 'Bash'),
      probe('reads', { what: 'Read' }),
    ],
  };

  test("shows each hook's verdict, output and time, and does not run the action", () => {
    const project = bindProject({ brain: 'codex', onBrain, settings: { roles: ['guard', 'auditor'] } });
    const { stdout, status } = project.cli('try', 'shell', 'touch push');
    expect(stdout).toMatch(/allowed +\d+ ms +block-dangerous-commands \(rhachet-hooks:guard\)/);
    expect(stdout).toMatch(/blocked +\d+ ms +\.\/hooks\/probe.cjs push.*\n +reason +NO-PUSH/);
    expect(stdout).toMatch(/failed +\d+ ms +\.\/absent.*\n +reason .*exit code 127/);
    expect(stdout).toContain('PreToolUse in claudecode: blocked');
    expect([status, project.has('push')]).toEqual([0, false]);
    expect(tried(project, 'write', '.env').hooks.at(-1)).toMatchObject({
      name: 'protect-sensitive-files',
      verdict: 'blocked',
    });
    expect(tried(project, 'boot').verdict.context).toBe('HELLO-startup');
    project.cli('try', 'shell', 'ls', '--after');
    expect(readdirSync(project.path('.git/rhachet-hooks'))).toEqual(['cache']);
  });

  test('follows the agent that --brain names', () => {
    const project = bindProject({ brain: 'codex', onBrain, settings: { failMode: 'closed' } });
    expect(tried(project, 'read', 'a', '--brain', 'codex')).toMatchObject({
      hooks: [],
      notes: ['Codex CLI has no Read tool'],
    });
    expect(firedIn(project, 'reads')).toEqual([]);
    expect(tried(project, 'shell', 'ls', '--brain', 'codex').verdict.block).toContain('failMode');
    expect(tried(project, 'shell', 'ls', '--brain', 'claude').verdict.block).toContain('failMode');
  });

  test('lists the events for one that it does not know', () => {
    expect(bindProject({ brain: 'codex' }).cli('try', 'shel')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/"shell"[\s\S]*write <path>/),
    });
  });
});
