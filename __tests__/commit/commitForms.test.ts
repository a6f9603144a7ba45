import { mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder, SETTINGS } from '../harness/TestProject';
import { bumpedProject, expectFixed, HookedProject, hookedProject } from './HookedProject';

test('with nothing to do it is silent', () => {
  const project = hookedProject().write('notes.txt', 'two\n');
  expect(project.commit('-a')).toMatchObject({ status: 0, output: '' });
});

test('a plain commit gets the hooks, and says so in a few lines', () => {
  const project = bumpedProject();
  const outcome = project.commit();
  expectFixed(project, outcome);
  expect(outcome.output.split('\n')).toEqual([
    'rhachet-hooks: fixed 2 findings in this commit',
    '  repo=acme/role=mechanic (rhachet-roles-acme 2.0.0): 1 missing, 1 stale',
    '  updated .claude/settings.json',
    '',
  ]);
});

test.each([[['-a']], [['--include', 'package.json']]])('commit %j gets the hooks', (args) => {
  const project = hookedProject().bump();
  expectFixed(project, project.commit(...args));
});

test('after commit <paths>, the next commit does not revert the fix', () => {
  const project = hookedProject().bump().write('notes.txt', 'two\n').stage('notes.txt');
  expectFixed(project, project.commit('package.json'), 'M  notes.txt\n');
  expectFixed(project, project.commit('--no-verify'));
});

test('under commit <paths>, a staged edit of the config stays staged, and gets the fix too', () => {
  const project = hookedProject().bump().setModel('staged').stage(SETTINGS).setModel('unstaged');
  expectFixed(project, project.commit('package.json'), `MM ${SETTINGS}\n`);
  expect(project.git('show', `:${SETTINGS}`).stdout).toBe(project.committed().replace('committed', 'staged'));
  expect(project.read(SETTINGS)).toBe(project.committed().replace('committed', 'unstaged'));
});

test('--amend fixes a commit that skipped the hook', () => {
  const project = hookedProject().bump().commitAll();
  expectFixed(project, project.commit('--amend'));
  expect(project.git('rev-list', '--count', 'HEAD').stdout).toBe('2\n');
});

test('the first commit gets the hooks', () => {
  const project = new HookedProject().init().bump().stage('-A');
  expectFixed(project, project.commit());
});

test('the end of a conflicted merge gets the hooks, and stays a merge', () => {
  const project = hookedProject();
  project.git('switch', '-qc', 'side');
  project.bump().write('notes.txt', 'side\n').commitAll().git('switch', '-q', 'main');
  project.write('notes.txt', 'main\n').commitAll();
  expect(project.git('merge', 'side').output).toContain('CONFLICT');
  expectFixed(project, project.write('notes.txt', 'both\n').stage('notes.txt').commit());
  expect(project.git('rev-parse', 'HEAD^2').status).toBe(0);
});

const moveInto = (project: HookedProject, folder: string): void => {
  mkdirSync(project.path(folder), { recursive: true });
  for (const name of ['package.json', '.claude', 'node_modules'])
    renameSync(project.path(name), project.path(`${folder}/${name}`));
};

test.each([
  ['a linked worktree', '.', []],
  ['a subfolder with spaces, of a linked worktree', "my apps/bob's app", []],
  ['a subfolder of a linked worktree, under commit <paths>', 'app', ['app/package.json']],
])('%s gets the hooks, and the main checkout stays as it is', (_name, folder, args) => {
  const project = new HookedProject();
  if (folder !== '.') moveInto(project, folder);
  project.cli('init', '--hooks', '--cwd', folder);
  const worktree = join(newFolder(), 'work tree');
  project.commitAll().git('worktree', 'add', '-q', '--detach', worktree);
  symlinkSync(project.path(`${folder}/node_modules`), join(worktree, folder, 'node_modules'));
  const inWorktree = (...args: string[]): string => project.git('-C', worktree, ...args).output;

  project.run('sed', [
    '-i.old',
    's/old-hook/new-hook/',
    `${folder}/node_modules/rhachet-roles-acme/index.js`,
  ]);
  inWorktree('commit', '-qm', 'work', '--allow-empty', ...args);
  expect(inWorktree('show', `HEAD:./${folder}/${SETTINGS}`)).toContain('new-hook');
  expect(inWorktree('status', '--porcelain') + project.status()).toBe('');
  expect(project.read(`${folder}/${SETTINGS}`)).toContain('old-hook');
});

test('under core.autocrlf, an untouched file is no drift, and a fix keeps LF in git and CRLF on the disk', () => {
  const project = hookedProject({ brains: ['claudecode', 'opencode'] });
  project.git('config', 'core.autocrlf', 'true');
  project
    .remove(SETTINGS)
    .remove('opencode.json')
    .remove('.rhachet-hooks')
    .remove('rhachet-hooks.lock.json')
    .git('checkout', '.');
  expect(project.commit('--allow-empty').output).toBe('');

  expectFixed(project, project.bump().stage('package.json').commit());
  for (const file of [SETTINGS, 'rhachet-hooks.lock.json']) {
    expect(project.committed(file)).not.toContain('\r');
    expect(project.read(file)).toBe(project.committed(file).replaceAll('\n', '\r\n'));
  }
});

test('under a clean and smudge filter, each copy keeps its own form', () => {
  const project = hookedProject().write('.git/info/attributes', 'settings.json filter=model\n');
  project.git('config', 'filter.model.clean', 'sed s/private/committed/');
  project.git('config', 'filter.model.smudge', 'sed s/committed/private/');
  expectFixed(project, project.setModel('private').bump().stage('-A').commit());
  expect(project.read(SETTINGS)).toBe(project.committed().replace('committed', 'private'));
});

test('settings given with git -c do not disturb it', () => {
  const project = bumpedProject();
  expectFixed(
    project,
    project.git('-c', 'core.editor=true', '-c', 'credential.helper=', 'commit', '-m', 'work'),
  );
});

test('files are created, with their executable bit, and removed', () => {
  const project = hookedProject().configure({ brains: ['claudecode', 'cline'] });
  expect(project.commit('-a').status).toBe(0);
  const listFiles = (): string => project.git('ls-tree', '-r', 'HEAD').stdout;
  expect(listFiles()).toMatch(/^100755 .*\t\.cline/m);
  expect(listFiles()).toMatch(/^100644 .*\trhachet-hooks.lock.json/m);

  expect(project.useMechanic({}, '3.0.0').commit('-a').status).toBe(0);
  expect(listFiles()).not.toContain('100755');
  expect(project.status()).toBe('');
});

test('--check fails with the diff, and writes nothing', () => {
  const project = bumpedProject();
  project.write(
    '.git/hooks/pre-commit',
    project.read('.git/hooks/pre-commit').replace('pre-commit', '$& --check'),
  );
  const { status, output } = project.commit();
  expect(status).toBe(1);
  expect(output).toMatch(/^\+ +"command": "new-hook"/m);
  expect(output).toContain('to fix it, run: npx --no-install rhachet-hooks sync');
  expect(project.status()).toBe('M  package.json\n');
});

test('outside of a repository it names the command to use', () => {
  const { status, stderr } = hookedProject().remove('.git').cli('pre-commit');
  expect([status, stderr]).toEqual([2, expect.stringMatching(/use `.* sync`/)]);
});

test.each(['--literal-pathspecs', '--icase-pathspecs'])('under git %s, a new config is staged', (flag) => {
  const project = bumpedProject().configure({ brains: ['claudecode', 'codex'] });
  expectFixed(project, project.git(flag, 'commit', '-qam', 'work'));
  expect(project.committed('.codex/hooks.json')).toContain('codex SessionStart');
});

test('under DEBUG=*, it prints nothing of the environment', () => {
  const project = bumpedProject();
  const outcome = project.run('git', ['commit', '-qm', 'work'], { env: { DEBUG: '*', API_KEY: 'private' } });
  expectFixed(project, outcome);
  expect(outcome.output).not.toContain('private');
});

test('the end of a conflicted cherry-pick gets the hooks', () => {
  const project = hookedProject();
  project.git('checkout', '-qb', 'bump');
  project.bump().write('notes.txt', 'theirs\n').commitAll().git('checkout', '-q', 'main');
  expect(project.write('notes.txt', 'ours\n').commitAll().git('cherry-pick', 'bump').status).toBe(1);
  project.write('notes.txt', 'both\n').stage('notes.txt');
  expectFixed(project, project.git('-c', 'core.editor=:', 'cherry-pick', '--continue'));
});

test('a rebase rewords a commit that has drifted, and changes no file', () => {
  const project = bumpedProject().commitAll().write('notes.txt', 'two\n').commitAll();
  const treeOf = (): string => project.git('rev-parse', 'HEAD^{tree}').stdout;
  const before = treeOf();
  const env = { GIT_EDITOR: 'echo reworded >', GIT_SEQUENCE_EDITOR: 'sed -i.bak 1s/pick/reword/' };
  expect(project.run('git', ['rebase', '-i', 'HEAD~2'], { env }).status).toBe(0);
  expect([treeOf(), project.git('log', '-2', '--format=%s').stdout]).toEqual([before, 'work\nreworded\n']);
});
