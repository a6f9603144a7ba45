import { TestProject } from '../support/TestProject';
import { hookedProject } from './HookedProject';

const RUN = '.rhachet-hooks/run';

test('a commit that first needs the runtime carries all of it, and a checkout of it is in sync', () => {
  const project = hookedProject().configure({
    roles: ['mechanic', 'guard'],
    brains: ['claudecode', 'codex'],
  });
  const { status, output } = project.commit('-a');
  expect([status, output]).toEqual([0, expect.stringContaining('  created .rhachet-hooks/\n')]);
  expect([project.status(), project.committed(RUN)]).toEqual(['', project.read(RUN)]);
  expect(project.cli('check').status).toBe(0);
});

test('a damaged or absent part is put back, and a pruned runtime leaves the commit and the folder', () => {
  const project = hookedProject({ brains: ['claudecode', 'codex'] });
  const run = project.read(RUN);
  project.write(RUN, 'formatted').remove('.rhachet-hooks/codex').write('notes.txt', 'two\n');
  expect([project.commit('-a').status, project.status(), project.committed(RUN)]).toEqual([0, '', run]);
  expect(project.has('.rhachet-hooks/codex')).toBe(true);

  project.remove('.codex').configure({ brains: ['claudecode'], prune: true });
  expect([project.commit('-a').status, project.status()]).toEqual([0, '']);
  expect([project.has('.rhachet-hooks'), project.committed(RUN)]).toEqual([false, '']);
});

test('with no package.json, a change to the settings reaches the lock file of the same commit', () => {
  const project = new TestProject().remove('package.json');
  project.cli('init', '--roles', 'guard', '--hooks', 'codex');
  project
    .commitAll()
    .editJson('rhachet-hooks.json', (settings) => Object.assign(settings, { failMode: 'closed' }));
  project.git('add', 'rhachet-hooks.json');
  expect(project.cli('pre-commit').status).toBe(0);
  expect(project.git('show', ':rhachet-hooks.lock.json').stdout).toContain('"closed"');
  expect(project.git('diff').stdout).toBe('');
});
