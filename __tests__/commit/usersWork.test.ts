import { chmodSync, lstatSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { SETTINGS } from '../harness/TestProject';
import { bumpedProject, expectFixed, HookedProject, hookedProject, roleOf } from './HookedProject';

const UNSTAGED = ` M ${SETTINGS}\n`;

describe('unstaged work', () => {
  test('in a partly staged config, the commit has the staged edit and the fix, and the rest stays', () => {
    const project = bumpedProject().setModel('staged').stage(SETTINGS).setModel('unstaged');
    expectFixed(project, project.write('notes.txt', 'two\n').commit(), `${UNSTAGED} M notes.txt\n`);
    expect(project.committed()).toContain('"staged"');
    expect(project.read(SETTINGS)).toBe(project.committed().replace('staged', 'unstaged'));
  });

  test('settings and a JSON role file are judged as they are staged', () => {
    const project = new HookedProject({ roles: ['./roles/team.role.json'] });
    project.write('roles/team.role.json', roleOf('old-hook')).init().commitAll();
    project.write('roles/team.role.json', roleOf('new-hook')).stage('roles');
    project.write('roles/team.role.json', roleOf('draft-hook')).configure({ roles: ['unknown'] });
    expectFixed(project, project.commit(), ' M package.json\n M roles/team.role.json\n');
    expect(project.read(SETTINGS)).toBe(project.committed());
  });

  test('a config that was synced to an unstaged role stays ahead of the commit', () => {
    const project = new HookedProject({ roles: ['./team.role.json'] });
    project.write('team.role.json', roleOf('old-hook')).init().commitAll();
    project.write('team.role.json', roleOf('new-hook')).stage('team.role.json');
    project.write('team.role.json', roleOf('draft-hook')).cli('sync');
    const ahead = project.read(SETTINGS);
    expectFixed(project, project.commit(), `${UNSTAGED} M team.role.json\n`);
    expect(project.read(SETTINGS)).toBe(ahead);
  });

  test("an experiment with another role's entry survives the fix", () => {
    const project = new HookedProject({ roles: ['mechanic', './team.role.json'] });
    project.write('team.role.json', roleOf('team-hook')).init().commitAll().bump().stage('package.json');
    project.write(SETTINGS, project.read(SETTINGS).replace('team-hook', 'team-hook --verbose'));
    expectFixed(project, project.commit(), UNSTAGED);
    expect(project.read(SETTINGS)).toBe(project.committed().replace('team-hook', 'team-hook --verbose'));
  });

  test('a working copy that is no JSON is left as it is, with a warning', () => {
    const project = bumpedProject().write(SETTINGS, '{ "model": ');
    const outcome = project.commit();
    expectFixed(project, outcome, UNSTAGED);
    expect(outcome.output).toContain(`the working copy of ${SETTINGS} was left as it is`);
    expect(project.read(SETTINGS)).toBe('{ "model": ');
  });

  test('an unstaged deletion stays', () => {
    const project = bumpedProject().remove(SETTINGS);
    expectFixed(project, project.commit(), ` D ${SETTINGS}\n`);
  });
});

describe.each([
  ['named', { brains: ['claudecode'] }],
  ['detected', {}],
])('with a %s agent', (_name, settings) => {
  test('an ignored config is kept current, never added, and then not mentioned again', () => {
    const project = new HookedProject(settings)
      .write('.gitignore', 'node_modules\n.claude\n')
      .init()
      .commitAll();
    project.bump().stage('package.json');
    expect(project.cli('pre-commit', '--check')).toMatchObject({ status: 0, output: '' });
    const before = project.read(SETTINGS);
    const { status, output } = project.commit();
    expect([status, output]).toEqual([
      0,
      expect.stringContaining(`updated ${SETTINGS}, which is not in git`),
    ]);
    expect(project.git('show', /git show (\w+)/.exec(output)?.[1] ?? 'nothing').stdout).toBe(before);
    expect(project.git('ls-files', '.claude').stdout).toBe('');
    expect(project.read(SETTINGS)).toMatch(/committed.*new-hook/s);
    expect(project.commit('--allow-empty')).toMatchObject({ status: 0, output: '' });
  });
});

describe.each([
  ['untracked', false],
  ['intended to be added', true],
])('a config that is %s', (_name, isIntended) => {
  const start = (settings?: object): HookedProject => {
    const project = new HookedProject(settings)
      .init()
      .stage('package.json', '.gitignore', '.github', 'notes.txt');
    project.commit('--no-verify');
    if (isIntended) project.stage('-N', SETTINGS);
    return project.bump().stage('package.json');
  };

  test('is committed with its hooks only, where its agent is named', () => {
    const project = start({ brains: ['claudecode'] });
    expectFixed(project, project.commit(), UNSTAGED);
    expect(project.committed()).not.toContain('model');
    expect(project.read(SETTINGS)).toMatch(/model.*new-hook/s);
  });

  test('stays out of the commit, where its agent is not', () => {
    const project = start();
    expect(project.commit().status).toBe(0);
    expect(project.committed()).toBe('');
    expect(project.read(SETTINGS)).toContain('new-hook');
  });
});

describe('a config that is staged for deletion', () => {
  test('goes, where its agent is not named', () => {
    const project = hookedProject();
    project.git('rm', SETTINGS);
    expect(project.commit().status).toBe(0);
    expect([project.committed(), project.has(SETTINGS)]).toEqual(['', false]);
  });

  test('keeps only its hooks, where its agent is named', () => {
    const project = bumpedProject({ brains: ['claudecode'] });
    project.git('rm', SETTINGS);
    expectFixed(project, project.commit());
    expect(project.committed()).not.toContain('model');
  });
});

test.each([
  ['--skip-worktree', 'S'],
  ['--assume-unchanged', 'h'],
])('a config marked %s keeps its mark and its local edits', (mark, tag) => {
  const project = bumpedProject({ brains: ['claudecode', 'codex'] });
  project.git('update-index', mark, SETTINGS);
  expectFixed(project, project.setModel('local').commit());
  expect(project.git('ls-files', '-v', SETTINGS, '*.lock.json').stdout).toBe(
    `${tag} ${SETTINGS}\nH rhachet-hooks.lock.json\n`,
  );
  expect(project.read(SETTINGS)).toBe(project.committed().replace('committed', 'local'));
});

test('a config outside a sparse checkout is fixed in the commit only', () => {
  const project = hookedProject();
  project.git('sparse-checkout', 'set', '--cone', '--sparse-index', 'src');
  expectFixed(project, project.bump().stage('package.json').commit());
  expect(project.has(SETTINGS)).toBe(false);
});

test('a symlinked config stays a link, and its target gets the fix', () => {
  const project = new HookedProject();
  renameSync(project.path(SETTINGS), project.path('shared.json'));
  symlinkSync('../shared.json', project.path(SETTINGS));
  expect(project.init().commitAll().bump().commit('-a').status).toBe(0);
  expect([project.committed(), project.status()]).toEqual(['../shared.json', '']);
  expect(project.committed('shared.json')).toContain('new-hook');
  expect(lstatSync(project.path(SETTINGS)).isSymbolicLink()).toBe(true);
});

test('a read-only config stops the commit, and leaves the index as it was', () => {
  const project = bumpedProject();
  chmodSync(project.path(SETTINGS), 0o444);
  expect(project.commit()).toMatchObject({ status: 1, output: expect.stringContaining('read-only') });
  expect(project.status()).toBe('M  package.json\n');
});

describe('an interrupt', () => {
  /** the hook's process signals itself at the moment that it would put the working copy in place */
  const commitWith = (project: HookedProject, statement: string, ...args: string[]): number | null => {
    const preload = `const fs = require('fs'), { renameSync } = fs;
      fs.renameSync = (from, to) => { if (to.endsWith('settings.json')) ${statement}; renameSync(from, to); };`;
    const env = {
      NODE_OPTIONS: `--require ${project.write('.git/preload.js', preload).path('.git/preload.js')}`,
    };
    return project.run('git', ['commit', '-m', 'work', ...args], { env }).status;
  };

  test.each([
    ['SIGINT', ['settings.json']],
    ['SIGKILL', ['settings.json', expect.stringMatching(/\.tmp$/)]],
  ])('by %s leaves whole files, and the next commit finishes the job', (signal, files) => {
    const project = bumpedProject().setModel('unstaged');
    expect(commitWith(project, `process.kill(process.pid, '${signal}')`)).toBe(1);
    expect(project.readJson(SETTINGS).model).toBe('unstaged');
    expect(readdirSync(project.path('.claude'))).toEqual(files);
    expect(project.has('.git/index.lock')).toBe(false);
    expectFixed(project, project.commit(), UNSTAGED);
  });

  test('that made git give up its lock does not bring the lock back', () => {
    const project = hookedProject().bump();
    commitWith(project, "fs.rmSync('.git/index.lock'); fs.writeFileSync('.git/seen', '')", '-a');
    expect([project.has('.git/seen'), project.has('.git/index.lock')]).toEqual([true, false]);
    expectFixed(project, project.commit('-a'));
  });
});
