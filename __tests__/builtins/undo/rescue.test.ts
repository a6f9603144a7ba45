import * as fs from 'node:fs';
import { join } from 'node:path';
import { listRescues, MAX_BYTES } from '../../../src/builtins/undo/store';
import type { GuardSettings } from '../../../src/domain/Settings';
import { callHook, entryOf, shellCall } from '../../harness/callHook';
import { newFolder, PRODUCT, TestProject } from '../../harness/TestProject';
import { askGuards, resultsOf, shell } from '../guard/askGuards';

// The commands are only text for the guard. Each test removes or changes the files itself.
const makeProject = (): TestProject =>
  new TestProject()
    .write('.gitignore', 'node_modules\ndist\ndata\n')
    .write('src/clean.ts', 'committed\n')
    .write('src/app.ts', 'committed\n')
    .write('template/src/app.ts', 'template\n')
    .commitAll()
    .write('src/app.ts', 'edited\n')
    .write('src/build/new.ts', 'untracked\n')
    .write('notes/a plan.md', 'untracked\n')
    .write('data/app.db', 'ignored\n')
    .write('data/node_modules/a.js', 'installed\n')
    .write('dist/a.js', 'built\n');

const announce = (project: TestProject, command: string, settings?: GuardSettings, dir = project.dir) =>
  resultsOf(shell(command, { isLive: true }), dir, settings);
const storeOf = (project: TestProject): string => project.path('.git/rhachet-hooks/rescues');

const rescuedBy = async (
  project: TestProject,
  command: string,
  settings?: GuardSettings,
): Promise<string[]> => {
  fs.rmSync(storeOf(project), { recursive: true, force: true });
  expect((await announce(project, command, settings)).filter(({ blocked, ask }) => blocked && !ask)).toEqual(
    [],
  );
  return listRescues(project.dir)
    .flatMap(({ files }) => files.map(({ path }) => path))
    .sort();
};

describe('what is copied', () => {
  const project = makeProject();
  const SRC = ['src/app.ts', 'src/build/new.ts'];
  const ALL = ['data/app.db', 'notes/a plan.md', ...SRC];

  test.each<[string, string[]]>([
    ['rm -rf src', SRC],
    ['cd src && rm *.ts', ['src/app.ts']],
    ['rm -r notes data', ['data/app.db', 'notes/a plan.md']],
    ['rm data/app.db', ['data/app.db']],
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
    ['rm -rf "$(cat list.txt)"', ALL],
    ['rm "src/$(date +%F).ts"', SRC],
    ['python3 -c "import os; [os.remove(f) for f in files]"', ALL],
    ['fd -e ts -x rm', SRC],
    ['git diff | git apply -R', ['src/app.ts']],
    ['git merge --abort', ['src/app.ts']],
    ['git mv -f src/clean.ts src/app.ts', ['src/app.ts']],
    ['tar xzf backup.tgz', ['notes/a plan.md', ...SRC]],
    ['unzip -o backup.zip -d src', SRC],
    ['for f in $(git ls-files); do git show "HEAD:$f" > "$f"; done', ['notes/a plan.md', ...SRC]],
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
    fs.rmSync(storeOf(project), { recursive: true, force: true });
    await announce(project, 'rm -r notes; git reset --hard');
    expect(await resultsOf(shell('rm -r notes'), project.dir)).toEqual([
      { context: expect.stringContaining('would be copied') },
    ]);
    expect(fs.existsSync(storeOf(project))).toBe(false);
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
    project.remove('data').cli('undo', '--last');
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

  test('comes back, beside the edited text where there is one', async () => {
    const project = stagedProject();
    await announce(project, 'git checkout HEAD -- src/app.ts src/clean.ts');
    expect(project.write('src/app.ts', 'committed\n').cli('undo', '--last').status).toBe(0);
    expect(['app.ts', 'app.ts.staged', 'clean.ts'].map((name) => project.read(`src/${name}`))).toEqual([
      'edited\n',
      'staged\n',
      'staged\n',
    ]);
  });

  test('is not taken for newer work, once `git restore` has put it in the file', async () => {
    const project = stagedProject();
    expect(await rescuedBy(project, 'git restore src/app.ts')).toEqual(['src/app.ts']);
    expect(project.write('src/app.ts', 'staged\n').cli('undo', '--last').status).toBe(0);
    expect(project.read('src/app.ts')).toBe('edited\n');
  });
});

describe('undo', () => {
  test('restores odd names, and modes that the umask would change', async () => {
    const names = ['x'.repeat(250), 'line\nbreak', '-rf', 'é [1]*', '__proto__/a'].map(
      (name) => `notes/${name}`,
    );
    const project = makeProject();
    for (const name of names) fs.chmodSync(project.write(name, name).path(name), 0o666);
    fs.chmodSync(project.path('notes'), 0o700);
    await announce(project, 'rm -r notes');
    expect(project.remove('notes').cli('undo', '--last').status).toBe(0);
    expect(names.map((name) => project.read(name))).toEqual(names);
    const modeOf = (path: string): number => fs.statSync(project.path(path)).mode & 0o777;
    expect(['notes', 'notes/-rf'].map(modeOf)).toEqual([0o700, 0o666]);
  });

  test('lists a rescue, and restores bytes, modes and links', async () => {
    const project = makeProject().write('notes/run', Buffer.from([0, 255]), 0o755);
    fs.symlinkSync('../absent', project.path('notes/link'));
    const [{ context = '' } = {}] = await announce(project, 'rm -rf notes');
    const id = context.split(' ').at(-1) ?? '';
    expect(project.remove('notes').cli('undo').stdout).toMatch(
      new RegExp(`^${id} .* rm -rf notes\n +notes/a plan.md`),
    );
    expect(project.cli('undo', id)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('restored 3 files'),
    });
    expect([...fs.readFileSync(project.path('notes/run'))]).toEqual([0, 255]);
    expect(fs.statSync(project.path('notes/run')).mode & 0o100).toBeTruthy();
    expect(fs.readlinkSync(project.path('notes/link'))).toBe('../absent');
  });

  test.each(['git restore src/app.ts', 'git restore $(git diff --name-only | head -1) src/app.ts'])(
    'replaces the committed text that %s leaves',
    async (command) => {
      const project = makeProject();
      await announce(project, command, { allowCommands: ['git restore **'] });
      project.write('src/app.ts', 'committed\n').cli('undo', '--last');
      expect(project.read('src/app.ts')).toBe('edited\n');
    },
  );

  test('keeps newer work, and under --force rescues it first', async () => {
    const project = makeProject();
    await announce(project, 'rm -r src');
    project.remove('src').write('src/app.ts', 'newer\n');
    expect(project.cli('undo', '--last')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/kept .*: src\/app.ts/),
    });
    expect([project.read('src/app.ts'), project.read('src/build/new.ts')]).toEqual([
      'newer\n',
      'untracked\n',
    ]);
    project.cli('undo', '--last', '--force');
    expect(project.read('src/app.ts')).toBe('edited\n');
    project.cli('undo', '--last', '--force');
    expect(project.read('src/app.ts')).toBe('newer\n');
  });

  test('restores only the paths named, and writes through no link that leaves the checkout', async () => {
    const project = makeProject();
    await announce(project, 'rm -r src notes data');
    const elsewhere = newFolder();
    fs.symlinkSync(elsewhere, project.remove('src').remove('notes').remove('data').path('notes'));
    expect(project.cli('undo', '--last', 'data', 'notes').status).toBe(1);
    expect([project.has('data/app.db'), project.has('src'), fs.readdirSync(elsewhere)]).toEqual([
      true,
      false,
      [],
    ]);
    expect(project.cli('undo', 'nosuch').status).toBe(2);
  });

  test("reaches a worktree's rescue from the main checkout, once the worktree is gone", async () => {
    const project = makeProject();
    const worktree = join(newFolder(), 'tree');
    project.git('worktree', 'add', '--detach', worktree);
    fs.writeFileSync(join(worktree, 'idea.md'), 'idea');
    await announce(project, 'rm idea.md', {}, worktree);
    expect(project.cli('undo', '--last').status).toBe(2);
    fs.rmSync(worktree, { recursive: true });
    project.cli('undo', '--last');
    expect(project.read('idea.md')).toBe('idea');
  });
});

describe('the store', () => {
  test("lies in the user's cache where the project is not in git", () => {
    const project = makeProject()
      .configure({ roles: ['guard'], brains: ['claudecode'] })
      .remove('.git');
    project.cli('sync');
    const { stdout } = callHook(
      project,
      { brain: 'claudecode', ...shellCall('rm -r src dist') },
      { env: { CLAUDE_PROJECT_DIR: project.dir } },
    );
    expect(stdout).toMatch(/Copied 3 unsaved files.* npx --no-install rhachet-hooks undo/);
    project.remove('src').cli('undo', '--last');
    expect(project.read('src/clean.ts')).toBe('committed\n');
  });

  test('takes `lib` for source where there is no git to ignore it', async () => {
    const { dir } = makeProject().write('lib/a.rb', 'source').remove('.git');
    expect(await resultsOf(shell('rm -r lib dist'), dir)).toEqual([
      { context: expect.stringContaining('1 unsaved file (lib/a.rb)') },
    ]);
  });

  test('is private, keeps parallel rescues apart, and takes a repeated one once', async () => {
    const project = makeProject();
    await Promise.all(['src', 'notes', 'data'].map((folder) => announce(project, `rm -r ${folder}`)));
    for (const _ of [1, 2]) await announce(project, 'rm src/app.ts');
    const rescues = listRescues(project.dir);
    expect(rescues).toHaveLength(4);
    for (const { folder } of rescues) expect(fs.statSync(folder).mode & 0o077).toBe(0);
  });

  test('drops what is too old, and what no longer fits', async () => {
    const project = makeProject();
    const names = [
      `${Date.now() - 15 * 864e5}-old-1`,
      `${Date.now() - 3000}-small-1`,
      `${Date.now() - 2000}-big-${2 ** 30}`,
      `${Date.now() - 1000}-new-1`,
    ];
    for (const name of names) fs.mkdirSync(join(storeOf(project), name), { recursive: true });
    await announce(project, 'rm -r notes');
    expect(names.map((name) => fs.existsSync(join(storeOf(project), name)))).toEqual([
      false,
      true,
      false,
      true,
    ]);
  });

  test('refuses what is too large, unless the command is allowed', async () => {
    const project = makeProject();
    fs.truncateSync(project.path('data/app.db'), MAX_BYTES + 1);
    expect(await askGuards(shell('rm -r data'), project.dir)).toContain(
      'more unsaved files than can be copied',
    );
    expect(
      await askGuards(shell('rm -r data'), project.dir, { allowCommands: ['rm -r data'] }),
    ).toBeUndefined();
  });

  test('does not refuse an extraction, which most often loses nothing, for a copy that is too large', async () => {
    const project = makeProject();
    fs.truncateSync(project.path('src/app.ts'), MAX_BYTES + 1);
    expect(await announce(project, 'tar xf tool.tgz')).toEqual([
      { warning: expect.stringContaining('no copy') },
    ]);
  });

  test('on a full disk, refuses and leaves no draft; and `undo` then restores what it can', async () => {
    const project = makeProject().configure({ roles: ['guard'], brains: ['claudecode'] });
    project.write('notes/0-large', 'x'.repeat(2 ** 20)).cli('sync');
    // a limit on the size of files stands in for the full disk
    const onFullDisk = (command: string, input?: string) =>
      project.run('sh', ['-c', `ulimit -f 500; ${command}`], {
        input,
        env: { CLAUDE_PROJECT_DIR: project.dir },
      });
    const { event, payload } = shellCall('rm -r notes');
    const { stdout, stderr } = onFullDisk(entryOf(project, 'claudecode', event), JSON.stringify(payload));
    expect(stdout + stderr).toMatch(/copying them failed.*EFBIG/);
    expect(fs.readdirSync(storeOf(project))).toEqual([]);

    await announce(project, 'rm -r notes');
    project.remove('notes');
    expect(onFullDisk(`node "${join(PRODUCT, 'dist/cli.js')}" undo --last`)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('could not write: notes/0-large (EFBIG)'),
    });
    expect(fs.readdirSync(project.path('notes'))).toEqual(['a plan.md']);
  });

  test('refuses when the copy fails', async () => {
    const project = makeProject().write('.git/rhachet-hooks/rescues', 'a file in the way');
    expect(await announce(project, 'rm -r notes')).toEqual([
      { blocked: true, reason: expect.stringContaining('copying them failed') },
    ]);
  });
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
  expect(listRescues(project.dir).map((rescue) => rescue.command)).toEqual([outline]);
});

test.each([
  ['.git/index', 'git checkout HEAD -- src/clean.ts'],
  ['.gitmodules', 'find . -name "*.md" -delete'],
])('where git cannot read %s, nothing is taken to be saved', async (file, command) => {
  const project = makeProject().write(file, '[damaged');
  expect(await askGuards(shell(command), project.dir)).toMatch(/copying them failed.*git \S+ failed/);
});
