import { execSync } from 'node:child_process';
import { fixCommandOf, ownCommand } from '../../src/support/launcher';
import { bindProject } from '../harness/probe';

test('--help, -h and --json after `--` are text, and no flags of ours', () => {
  const project = bindProject({ brain: 'codex' });
  const tried = project.cli('try', '--json', 'shell', '--', 'df', '-h', '--help');
  expect(tried.status).toBe(0);
  expect(JSON.parse(tried.stdout)).toEqual(expect.any(Object));
  expect(project.cli('try', 'shel', '--', 'gh', '--json')).toMatchObject({ status: 2, stdout: '' });
});

test.each([
  ['apps/web', 'apps/web'],
  ["Ann's app", '"Ann\'s app"'],
  ['apps\\my web', '"apps\\my web"'],
  ['a $(b)', "'a $(b)'"],
])('the fix command spells the folder %s as %s', (cwd, spelling) => {
  const command = fixCommandOf({ cwd }).replace(ownCommand(), 'printf "%s\\n"');
  expect(command).toContain(`--cwd ${spelling}`);
  expect(execSync(command, { encoding: 'utf8' })).toBe(`sync\n--cwd\n${cwd}\n`);
});
