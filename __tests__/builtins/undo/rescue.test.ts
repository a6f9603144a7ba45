import * as fs from 'node:fs';
import { join } from 'node:path';
import { MAX_FILE_BYTES } from '../../../src/builtins/undo/copyFiles';
import { storeOf } from '../../../src/builtins/undo/marks';
import { fileOfSave } from '../../../src/builtins/undo/store';
import type { GuardSettings } from '../../../src/domain/Settings';
import { newFolder, TestProject } from '../../harness/TestProject';
import { askGuards, resultsOf, shell } from '../guard/askGuards';
import { announce, clearStore, LIVE, makeProject, pathsIn, prompt, savesOf, undo } from './undoKit';

const rescuedBy = async (
  project: TestProject,
  command: string,
  settings?: GuardSettings,
): Promise<string[]> => {
  fs.rmSync(join(storeOf(project.dir), 'saves'), { recursive: true, force: true });
  expect((await announce(project, command, settings)).filter(({ blocked, ask }) => blocked && !ask)).toEqual(
    [],
  );
  return pathsIn(savesOf(project, 'rescue'));
};

describe('what is copied', () => {
  const project = makeProject();
  const SRC = ['src/app.ts', 'src/build/new.ts'];

  test.each<[string, string[]]>([
    ['rm -rf src', SRC],
    ['cd src && rm *.ts', ['src/app.ts']],
    ['rm -r notes data', ['data/app.db', 'notes/a plan.md']],
    ['rm data/app.db', ['data/app.db']],
    ['git mv -f src/clean.ts src/build/new.ts', ['src/build/new.ts']],
    ["find . -name '*.ts' | xargs rm", SRC],
    ['find data -type f -delete', ['data/app.db']],
    ['git restore src/app.ts src/clean.ts', ['src/app.ts']],
    ['git checkout src/app.ts', ['src/app.ts']],
    ['mv notes old && rm -r old', ['notes/a plan.md']],
    ['rm */*/*.ts', SRC],
    ['cp -r template/. .', ['src/app.ts']],
    ['cp -r template/* .', ['src/app.ts']],
    ['git rm -rf src', ['src/app.ts']],
    ['git clean -f "notes/a plan.md"', ['notes/a plan.md']],
    ['echo new > src/app.ts', ['src/app.ts']],
    ['mv src/clean.ts src/app.ts', ['src/app.ts']],
    ['rsync -a --delete /tmp/other/ notes', ['notes/a plan.md']],
    ['docker compose down -v; rm -r data', ['data/app.db']],
    ['fd -e ts -x rm', SRC],
    ['git diff | git apply -R', ['src/app.ts']],
    ['git merge --abort', ['src/app.ts']],
    ['git mv -f src/clean.ts src/app.ts', ['src/app.ts']],
    ['cd absent; rm src/app.ts', ['src/app.ts']],
    ['cd absent && make\nrm src/app.ts', ['src/app.ts']],
    ['cd absent || echo no; rm src/app.ts', ['src/app.ts']],
    ['cd absent; cd src; rm app.ts', ['src/app.ts']],
    ['cd src/absent; cd ..; cd notes; rm *.md', []],
    ['cd src; cd absent; cd ..; cd notes; rm *.md', ['notes/a plan.md']],
    ['cd absent && rm src/app.ts', []],
    ['cd absent && { make; rm src/app.ts; }', []],
    ['cd absent || exit 1; rm src/app.ts', []],
    ['set -eu; cd absent; rm src/app.ts', []],
    ['if cd absent; then rm src/app.ts; fi', []],
    ['(cd absent; make); cd notes; rm src/app.ts', []],
    ['mkdir -p absent/deep; cd absent/deep; rm src/app.ts', []],
    ['cd absent; cd "$(mktemp -d)"; rm src/app.ts', []],
    // A checkpoint covers these, and none has been taken here.
    ['rm -rf "$(cat list.txt)"', []],
    ['tar xzf backup.tgz', []],
    ['rm src/clean.ts', []],
    ['rm -rf dist node_modules absent', []],
    ['rm notes', []],
    ['echo more >> src/app.ts; sed -i s/a/b/ src/app.ts; mv notes old', []],
    ['date > "$LOG"', []],
    ['docker exec app rm -rf src; ssh host rm -rf "$DIR"', []],
  ])('for %s', async (command, files) => {
    expect(await rescuedBy(project, command)).toEqual(files);
  });

  test('for a sweeping command that the user has allowed', async () => {
    expect(await rescuedBy(project, 'git reset --hard', { allowCommands: ['git reset **'] })).toEqual([
      'src/app.ts',
    ]);
  });

  test('nothing for a refused command, or where no agent is about to act', async () => {
    clearStore(project);
    await announce(project, 'rm -r notes; git push --force');
    expect(await resultsOf(shell('rm -r notes'), project.dir)).toEqual([
      { context: expect.stringContaining('would be copied') },
    ]);
    expect(savesOf(project, 'rescue')).toEqual([]);
  });

  test('not a file that differs from its commit only in line ends', async () => {
    expect(await rescuedBy(makeProject().write('src/clean.ts', 'committed\r\n'), 'rm src/clean.ts')).toEqual(
      [],
    );
  });

  test('what only looks like build output, inside other ignored files', async () => {
    const project = makeProject()
      .write('data/out/result.csv', '1')
      .write('data/stale/.git', 'gitdir: /gone')
      .write('data/stale/a', '1');
    expect(await rescuedBy(project, 'rm -r data/out data/stale')).toEqual([
      'data/out/result.csv',
      'data/stale/.git',
      'data/stale/a',
    ]);
  });

  test.each([
    'rsync -a --delete /tmp/other/ notes',
    'shopt -s dotglob; rm notes/*',
    'pwsh -c "Remove-Item notes/* -Force"',
  ])('hidden files too, for %s', async (command) => {
    const project = makeProject().write('notes/.draft', 'untracked');
    expect(await rescuedBy(project, command)).toEqual(['notes/.draft', 'notes/a plan.md']);
  });

  test.each(['rm -r notes', 'rm */*.md', "find . -name '*.md' -delete"])(
    'for %s, in a project whose path reads like a wildcard',
    async (command) => {
      const project = new TestProject({}, join(newFolder(), '[01] work/app')).write('notes/a.md', 'new');
      expect(await rescuedBy(project, command)).toEqual(['notes/a.md']);
    },
  );

  test('an edit that git is told to overlook', async () => {
    const project = makeProject();
    project.git('update-index', '--skip-worktree', 'src/app.ts');
    expect(await rescuedBy(project, 'find src -name app.ts -delete')).toEqual(['src/app.ts']);
  });

  test("a submodule's edits", async () => {
    const project = makeProject();
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', project.dir, 'sub');
    project.commitAll().write('sub/src/app.ts', 'edited in the submodule');
    expect(await rescuedBy(project, 'rm -rf sub')).toEqual(['sub/src/app.ts']);
  });

  test('all, before the first commit', async () => {
    expect(await rescuedBy(new TestProject().write('a/b', 'new'), 'rm -r a')).toEqual(['a/b']);
  });
});

describe('a nested clone', () => {
  const project = makeProject();
  project.git('clone', '-q', '.', 'data/clone');
  project.write('data/clone/src/app.ts', 'edited\n').write('data/clone/new.txt', 'new\n');

  test('gives up only its unsaved files', async () => {
    expect(await rescuedBy(project, 'rm -rf data/clone')).toEqual([
      'data/clone/new.txt',
      'data/clone/src/app.ts',
    ]);
    expect(await rescuedBy(project, 'rm -r data/clone/src')).toEqual(['data/clone/src/app.ts']);
  });

  test('is searched inside an ignored folder that is named like build output', async () => {
    const project = makeProject().write('.git/info/exclude', 'vendor\n').write('vendor/built.js', '1');
    project.git('clone', '-q', '.', 'vendor/fork');
    project.write('vendor/fork/src/app.ts', 'edited\n');
    for (const folder of ['vendor', 'vendor/fork'])
      expect(await rescuedBy(project, `rm -rf ${folder}`)).toEqual(['vendor/fork/src/app.ts']);
  });

  test('comes back whole if it has commits of its own', async () => {
    project.git('-C', 'data/clone', 'commit', '-qam', 'only here');
    project.git('-C', 'data/clone', 'remote', 'remove', 'origin');
    project.git('-C', 'data/clone', 'gc', '-q');
    await announce(project, 'rm -rf data');
    undo(project.remove('data'), '--last');
    expect(project.git('-C', 'data/clone', 'log', '-1', '--format=%s').stdout).toBe('only here\n');
    expect(project.git('-C', 'data/clone', 'status', '--short').stdout).toBe('?? new.txt\n');
  });
});

describe('text that only the index holds', () => {
  const stagedProject = (): TestProject => {
    const project = makeProject().write('src/app.ts', 'staged\n').write('src/clean.ts', 'staged\n');
    project.git('add', 'src/app.ts', 'src/clean.ts');
    return project.write('src/app.ts', 'edited\n').write('src/clean.ts', 'committed\n');
  };

  test('comes back beside the file', async () => {
    const project = stagedProject();
    await announce(project, 'git checkout HEAD -- src/app.ts src/clean.ts');
    project.git('checkout', 'HEAD', '--', 'src/app.ts', 'src/clean.ts');
    expect(undo(project, '--last').status).toBe(0);
    expect(['app.ts', 'app.ts.staged', 'clean.ts.staged'].map((name) => project.read(`src/${name}`))).toEqual(
      ['edited\n', 'staged\n', 'staged\n'],
    );
  });

  test('is not taken for newer work, once `git restore` has put it in the file', async () => {
    const project = stagedProject();
    expect(await rescuedBy(project, 'git restore src/app.ts')).toContain('src/app.ts');
    expect(undo(project.write('src/app.ts', 'staged\n'), '--last').status).toBe(0);
    expect(project.read('src/app.ts')).toBe('edited\n');
  });
});

describe("the agent's own tools", () => {
  const call = (project: TestProject, type: 'file:write' | 'file:delete', path: string) =>
    resultsOf({ type, path: project.path(path), content: 'new\n', metadata: LIVE }, project.dir);

  test('have a file of this turn saved before they delete it', async () => {
    const project = makeProject();
    await prompt(project);
    project.write('later.md', 'later\n');
    expect(await call(project, 'file:delete', 'src/clean.ts')).toEqual([]);
    expect(await call(project, 'file:delete', 'later.md')).toMatchObject([
      { context: expect.stringContaining('later.md') },
    ]);
    undo(project.remove('later.md'), '--last');
    expect(project.read('later.md')).toBe('later\n');
  });

  test('have it saved in silence before they replace it, also through a link', async () => {
    const project = makeProject();
    await prompt(project);
    fs.symlinkSync('later.md', project.write('later.md', 'later\n').path('link.md'));
    expect(await call(project, 'file:write', 'link.md')).toEqual([]);
    undo(project.write('later.md', 'new\n'), '--last', '--force', 'later.md');
    expect(project.read('later.md')).toBe('later\n');
  });

  test('leave nothing to list where they replace a committed file', async () => {
    const project = makeProject();
    await call(project, 'file:write', 'src/clean.ts');
    expect(undo(project.write('src/clean.ts', 'new\n')).stdout).toBe('no saved file is gone or changed\n');
  });
});

describe.each([
  ['inside the checkout', (project: TestProject) => project.path('data/trees/topic')],
  ['beside it', () => join(newFolder(), 'topic')],
])('a worktree %s', (_where, placeOf) => {
  test('gets its ignored files back after `git worktree remove`', async () => {
    const project = makeProject();
    const tree = placeOf(project);
    project.git('worktree', 'add', '--detach', tree);
    await prompt(project);
    fs.mkdirSync(join(tree, 'data'));
    fs.writeFileSync(join(tree, 'data/app.db'), 'of the worktree');
    await announce(project, `git worktree remove ${tree}`);
    expect(project.git('worktree', 'remove', tree).status).toBe(0);
    expect(undo(project, '--last').status).toBe(0);
    expect([fs.readFileSync(join(tree, 'data/app.db'), 'utf8'), project.read('data/app.db')]).toEqual([
      'of the worktree',
      'ignored\n',
    ]);
  });
});

describe('what cannot be saved', () => {
  test('refuses only a command that names a large file or its folder, unless that is allowed', async () => {
    const project = makeProject();
    fs.truncateSync(project.path('data/app.db'), MAX_FILE_BYTES + 1);
    const reasonOf = (command: string, settings?: GuardSettings) =>
      askGuards(shell(command, LIVE), project.dir, settings);
    for (const command of ['rm -r data', 'rm data/app.db', "find . -name '*.db' -delete"])
      expect(await reasonOf(command)).toContain('data/app.db: over 200 MB');
    for (const command of ['rm "$LOGFILE"', 'find . -type d -empty -delete', 'rm -r notes', 'tar xf a.tgz'])
      expect(await reasonOf(command)).toBeUndefined();
    expect(await reasonOf('rm -r data', { allowCommands: ['rm -r data'] })).toBeUndefined();
  });

  test('refuses a deletion when the store cannot be written, and only warns of a write', async () => {
    const project = makeProject();
    fs.mkdirSync(storeOf(project.dir), { recursive: true });
    fs.writeFileSync(join(storeOf(project.dir), 'saves'), 'a file in the way');
    expect(await announce(project, 'rm -r notes')).toEqual([
      { message: expect.stringContaining('no checkpoint was saved') },
      { blocked: true, reason: expect.stringContaining('cannot be copied first') },
    ]);
    expect(
      await resultsOf({ type: 'file:write', path: 'src/app.ts', content: '', metadata: LIVE }, project.dir),
    ).toEqual([{ warning: expect.stringContaining('no copy') }]);
  });

  test('does not include what a damaged index hides', async () => {
    const project = makeProject().write('.git/index', 'damaged');
    expect(await rescuedBy(project, 'git checkout HEAD -- src/app.ts')).toEqual(['src/app.ts']);
  });
});

test('`cd build; rm -rf *` is refused where there is no such folder', async () => {
  const { dir } = makeProject();
  expect(await askGuards(shell('cd build; rm -rf *'), dir)).toContain('Refused');
  expect(await askGuards(shell('cd dist; rm -rf *'), dir)).toBeUndefined();
});

test('a repeated rescue is taken once', async () => {
  const project = makeProject();
  await prompt(project);
  for (const _ of [1, 2]) await announce(project, 'rm src/app.ts');
  // The same text with another time is still the same file.
  await announce(project.write('src/app.ts', project.read('src/app.ts')), 'rm src/app.ts');
  expect(savesOf(project, 'rescue')).toHaveLength(1);
});

test.each([
  ['cd src && rm -rf ../notes', 'cd src && rm -rf ../notes'],
  ['git restore src/app.ts', 'git restore src/app.ts'],
  [
    'curl -H "Authorization: Bearer hunter2" https://u:hunter2@a.test/app.ts > src/app.ts',
    'curl -H "…" … > src/app.ts',
  ],
  ['PASS=hunter2 mysqldump -phunter2 --password=hunter2 shop > data/app.db', '… mysqldump … > data/app.db'],
])('a rescue keeps only an outline of %j', async (command, outline) => {
  const project = makeProject();
  await announce(project, command);
  expect(savesOf(project, 'rescue').map((rescue) => rescue.command)).toEqual([outline]);
});

describe('work of this turn, before a command that does not name what it destroys', () => {
  const project = makeProject();
  beforeAll(async () => {
    await prompt(project);
    project.write('later.md', 'new\n');
  });

  test.each<[string, string[]]>([
    ['rm "$f"', ['later.md']],
    ['git ls-files -o | xargs rm', ['later.md']],
    ['sed -i d later.md', ['later.md']],
    ['sh tidy.sh', ['later.md']],
    ['make clean', ['later.md']],
    ['python3 scripts/reset_data.py', ['later.md']],
    ['tar xf a.tgz', ['later.md']],
    ['git checkout other', ['later.md']],
    ['make build', []],
    ['python3 report.py', []],
    ['t=$(mktemp); date > "$t"; rm "$t"', []],
    ['ssh host sh tidy.sh', []],
  ])('%s', async (command, files) => {
    for (const save of savesOf(project, 'rescue')) fs.rmSync(fileOfSave(save.store, save));
    expect(await announce(project, command)).toEqual([]);
    expect(pathsIn(savesOf(project, 'rescue'))).toEqual(files);
  });

  test('comes back with the rest of the turn', async () => {
    await announce(project, 'rm -r $(cat list.txt)');
    expect(undo(project.remove('later.md').remove('data'), '--last').stdout).toContain(
      'data/app.db, later.md',
    );
  });
});
