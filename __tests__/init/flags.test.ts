import { bindProject } from '../support/probe';

test('--help, -h and --json after `--` are text, and no flags of ours', () => {
  const project = bindProject({ brain: 'codex' });
  const tried = project.cli('try', '--json', 'shell', '--', 'df', '-h', '--help');
  expect(tried.status).toBe(0);
  expect(JSON.parse(tried.stdout)).toEqual(expect.any(Object));
  expect(project.cli('try', 'shel', '--', 'gh', '--json')).toMatchObject({ status: 2, stdout: '' });
});
