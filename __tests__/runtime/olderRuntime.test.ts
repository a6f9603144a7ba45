// The fixture is a project as the first release's `sync` left it.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { Repo } from '../action/harness/Repo';
import { reportOf } from '../harness/claudeSettings';
import { PRODUCT, SETTINGS, TestProject } from '../harness/TestProject';

const LOCK = 'rhachet-hooks.lock.json';
const FIXTURES = join(PRODUCT, '__tests__/fixtures');

const copyInto = (project: TestProject): TestProject => {
  cpSync(join(FIXTURES, 'format-1'), project.dir, { recursive: true });
  return project;
};
// a stand-in: the first release is told by its lack of dist/runtime
const withOldPackage = (project: TestProject): TestProject =>
  project.write('node_modules/rhachet-hooks/package.json', { name: 'rhachet-hooks', version: '0.1.0' });
const upgraded = (): TestProject => copyInto(new TestProject()).installProduct().commitAll();

const callEntry = (project: TestProject, file: string, command: string): string => {
  const { hooks } = project.readJson(file).hooks.PreToolUse.at(-1);
  const input = JSON.stringify({ session_id: 's', tool_name: 'Bash', tool_input: { command } });
  return project.run('sh', ['-c', hooks.at(-1).command], { input, env: { CLAUDE_PROJECT_DIR: project.dir } })
    .output;
};
const verdictsIn = (project: TestProject): unknown[] => [
  callEntry(project, SETTINGS, 'git reset --hard'),
  ...['git reset --hard', 'echo forbidden', 'git branch -D old'].map((command) =>
    callEntry(project, '.codex/hooks.json', command),
  ),
];
const VERDICTS = [
  expect.stringContaining('Refused'),
  expect.stringContaining('Refused'),
  expect.stringContaining('not that'),
  '',
];

test.each([
  ['installed', withOldPackage],
  ['not installed', (project: TestProject) => project],
])('while its package is old and %s, nothing changes, and a notice names the upgrade', (_how, install) => {
  const project = install(copyInto(new TestProject())).commitAll();
  expect(reportOf(project)).toMatchObject({
    status: 'in-sync',
    notices: [{ kind: 'format', message: expect.stringContaining('upgrade') }],
  });
  expect(project.sync().git('status', '--porcelain').stdout).toBe('');
});

test('it passes the Action', async () => {
  const repo = await Repo.create((dev) => withOldPackage(copyInto(dev)));
  expect(await repo.run()).toMatchObject({ status: 0, outputs: { drift: 'false' } });
});

test('after an upgrade its entries fire, with its settings, before any sync', () => {
  const project = upgraded();
  expect(verdictsIn(project)).toEqual(VERDICTS);
  const cline = JSON.stringify({
    tool_call: { name: 'run_commands', input: { commands: ['echo forbidden'] } },
  });
  expect(
    project.run('node', [project.path('.clinerules/hooks/PreToolUse')], { input: cline }).stdout,
  ).toContain('"cancel":true');
  project.write('plugin.mjs', project.read('.opencode/plugin/rhachet-hooks.ts').replace(': unknown', ''));
  const driver = `const hooks = await (await import('./plugin.mjs')).RhachetHooks({ directory: process.cwd() });
    await hooks['tool.execute.before']({ tool: 'bash' }, { args: { command: 'echo forbidden' } }).catch(({ message }) => console.log(message));`;
  expect(project.run('node', ['--input-type=module', '-e', driver]).output).toBe('not that\n');
});

test('sync migrates it, says that Codex wants its approvals again, and leaves nothing of format 1', () => {
  const project = upgraded();
  expect(project.cli('sync').stdout).toContain('Codex CLI skips a new or changed entry until');
  expect(project.readJson(LOCK)).toMatchObject({
    formatVersion: 3,
    settings: { failMode: 'closed', guard: { allowCommands: ['git branch -D *'] } },
  });
  expect(project.commitAll().git('grep', '-lE', 'dist/(cli|opencode).js', ':!.rhachet-hooks').stdout).toBe(
    '',
  );
  expect([project.cli('check').status, project.has('.opencode')]).toEqual([0, false]);
  expect(verdictsIn(project.remove('node_modules'))).toEqual(VERDICTS);
});
