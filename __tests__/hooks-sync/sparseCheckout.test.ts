import { declare } from '../harness/claudeSettings';
import { SETTINGS, TestProject } from '../harness/TestProject';

const sparse = (settings: object, ...folders: string[]): TestProject => {
  const project = new TestProject()
    .write(SETTINGS, { model: 'ours' })
    .write('hooks/stop.sh', '#!/bin/sh\n', 0o755)
    .write('my roles/team.role.json', {
      slug: 'team',
      hooks: { onBrain: { onStop: [declare('./hooks/stop.sh')] } },
    })
    .configure({ roles: ['guard', './my roles/team.role.json'], ...settings })
    .sync()
    .commitAll();
  project.git('sparse-checkout', 'set', ...folders);
  return project;
};

test.each([
  ['named', { brains: ['claudecode'] }],
  ['detected', {}],
])('with a %s agent, it is told which folders to add, and no config is written afresh', (_how, settings) => {
  const project = sparse(settings, 'hooks');
  const command = 'git sparse-checkout add .claude .rhachet-hooks "my roles"';
  expect(project.cli('check')).toMatchObject({ status: 2, stderr: expect.stringContaining(command) });
  expect(project.cli('doctor')).toMatchObject({ status: 1, stdout: expect.stringContaining(command) });
  expect(project.cli('sync')).toMatchObject({ status: 0, stdout: expect.stringContaining(command) });
  expect(project.has(SETTINGS)).toBe(false);
  project.run('sh', ['-c', command]);
  expect(project.cli('check').status).toBe(0);
});

test("`doctor` also names the folder of a hook's script, which the commit has", () => {
  const project = sparse({}, '.claude', '.rhachet-hooks', 'my roles');
  expect(project.cli('check').status).toBe(0);
  expect(project.cli('doctor').stdout).toContain('git sparse-checkout add hooks`');
});
