import { createDangerousCommandsGuard } from '../../../src/builtins/guard/guards';
import { newFolder, TestProject } from '../../harness/TestProject';
import { askGuards, linesOf, shell } from './askGuards';

/** Gives the commands that are stopped. None of them is run. */
const stoppedIn = async (project: TestProject, commands: string[]): Promise<string[]> => {
  const guards = [createDangerousCommandsGuard()];
  const stopped: string[] = [];
  for (const command of commands)
    if (await askGuards(shell(command), project.dir, guards)) stopped.push(command);
  return stopped;
};

const expectVerdicts = async (project: TestProject, passes: string, refused: string): Promise<void> =>
  expect(await stoppedIn(project, [...linesOf(passes), ...linesOf(refused)])).toEqual(linesOf(refused));

const committed = (): TestProject =>
  new TestProject()
    .write('.gitignore', 'dist\n*.db\n')
    .write('src/a.ts', 'a')
    .write('docs/a.md', 'a')
    .commitAll();

test('in a clean checkout, only what cannot be judged is refused', () =>
  expectVerdicts(
    committed().write('dist/a.js', ''),
    `git reset --hard
    git checkout -- .
    git checkout -f
    git restore -SW src
    git clean -fdx
    git fetch && git reset --hard main && git clean -fd`,
    `git reset --hard "$COMMIT"
    git reset --hard origin/absent
    git stash pop && git reset --hard
    mv ~/notes.md . && git clean -fd
    GIT_WORK_TREE=../other git reset --hard
    cd "$OTHER" && git reset --hard
    ssh host git reset --hard`,
  ));

test('an edit counts only where the command reaches it', () =>
  expectVerdicts(
    committed().write('src/a.ts', 'edited').write('docs/new.md', '').write('src/app.db', 'rows'),
    `git checkout -- docs
    git clean -fd src
    cd src && git clean -fd
    git stash && git reset --hard`,
    `git reset --hard
    cd docs && git reset --hard
    git checkout main -- src
    git restore .
    git clean -fd
    git clean -fdx src
    git stash && git clean -fd
    git stash push docs && git reset --hard`,
  ));

test('a staged edit survives a checkout from the index, and a hidden edit counts', async () => {
  const project = committed().write('src/a.ts', 'staged');
  project.git('add', 'src');
  project.git('update-index', '--assume-unchanged', 'docs/a.md');
  await expectVerdicts(project, 'git checkout -- src', 'git checkout HEAD -- src\ngit checkout -- docs');
});

test('commits count unless something else holds them', async () => {
  const project = committed();
  for (const name of ['squashed', 'own']) {
    project.git('checkout', '-qb', name, 'main');
    project.write(`${name}.txt`, name).commitAll(name);
  }
  project.git('branch', 'twin');
  project.git('checkout', '-q', 'main');
  project.git('branch', 'merged');
  project.write('squashed.txt', 'squashed').commitAll('squash').write('own.txt', 'untracked');
  await expectVerdicts(
    project,
    `git branch -D merged squashed
    git branch -D own
    git branch keep && git reset --hard HEAD~1
    git branch -D try; git checkout -b try`,
    `git branch -D own twin
    git branch -D own && git branch -D twin
    git branch -D absent
    git reset --hard HEAD~1
    git checkout -f own
    git checkout -b try && git commit -am x && git checkout main && git branch -D try`,
  );
});

test('a worktree may go if it is clean, or if the command has made it', async () => {
  const project = committed().write('src/a.ts', 'edited');
  const folder = newFolder();
  for (const name of ['clean', 'dirty'])
    project.git('worktree', 'add', '-q', '--detach', `${folder}/${name}`);
  project.run('touch', [`${folder}/dirty/new.txt`]);
  await expectVerdicts(
    project,
    `git worktree remove -f ${folder}/clean
    d=$(mktemp -d); git worktree add "$d" main && git -C "$d" reset --hard && git worktree remove --force "$d"
    git worktree add -b try ${folder}/new && git worktree remove -f ${folder}/new && git branch -D try`,
    `git worktree remove -f ${folder}/dirty
    git worktree add ${folder}/dirty; git worktree remove -f ${folder}/dirty
    git worktree add ${folder}/new && git -C ${folder}/new stash clear`,
  );
});
