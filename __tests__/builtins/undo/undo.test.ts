import * as fs from 'node:fs';
import { join } from 'node:path';
import { newFolder, PRODUCT, TestProject } from '../../harness/TestProject';
import { announce, makeProject, prompt, undo } from './undoKit';

describe('undo', () => {
  test('restores odd names, and modes that the umask would change', async () => {
    const names = ['x'.repeat(250), 'line\nbreak', '-rf', 'é [1]*', '__proto__/a'].map(
      (name) => `notes/${name}`,
    );
    const project = makeProject();
    for (const name of names) fs.chmodSync(project.write(name, name).path(name), 0o666);
    fs.chmodSync(project.path('notes'), 0o700);
    await announce(project, 'rm -r notes');
    expect(undo(project.remove('notes'), '--last').status).toBe(0);
    expect(names.map((name) => project.read(name))).toEqual(names);
    const modeOf = (path: string): number => fs.statSync(project.path(path)).mode & 0o777;
    expect(['notes', 'notes/-rf'].map(modeOf)).toEqual([0o700, 0o666]);
  });

  test('lists a rescue, and restores bytes, modes and links', async () => {
    const project = makeProject().write('notes/run', Buffer.from([0, 255]), 0o755);
    fs.symlinkSync('../absent', project.path('notes/link'));
    const [{ context = '' } = {}] = await announce(project, 'rm -rf notes');
    const id = context.split(' ').at(-1) ?? '';
    expect(undo(project.remove('notes')).stdout).toMatch(
      new RegExp(`^${id} .* rm -rf notes\n +lost: notes/a plan.md`),
    );
    expect(undo(project, id)).toMatchObject({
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
      undo(project.write('src/app.ts', 'committed\n'), '--last');
      expect(project.read('src/app.ts')).toBe('edited\n');
    },
  );

  test('keeps newer work, and under --force rescues it first', async () => {
    const project = makeProject();
    await announce(project, 'rm -r src');
    project.remove('src').write('src/app.ts', 'newer\n');
    expect(undo(project, '--last')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/kept .*: src\/app.ts/),
    });
    expect([project.read('src/app.ts'), project.read('src/build/new.ts')]).toEqual([
      'newer\n',
      'untracked\n',
    ]);
    undo(project, '--last', '--force');
    expect(project.read('src/app.ts')).toBe('edited\n');
    undo(project, '--last', '--force');
    expect(project.read('src/app.ts')).toBe('newer\n');
  });

  test('restores only the paths named, and writes through no link that leaves the checkout', async () => {
    const project = makeProject();
    await announce(project, 'rm -r src notes data');
    const elsewhere = newFolder();
    fs.symlinkSync(elsewhere, project.remove('src').remove('notes').remove('data').path('notes'));
    expect(undo(project, '--last', 'data', 'notes').status).toBe(1);
    expect([project.has('data/app.db'), project.has('src'), fs.readdirSync(elsewhere)]).toEqual([
      true,
      false,
      [],
    ]);
    expect(undo(project, 'nosuch').status).toBe(2);
  });

  test('moves aside what stands in the way, under --force', async () => {
    const project = makeProject();
    await prompt(project);
    project
      .remove('notes')
      .write('notes', 'a file')
      .remove('data/app.db')
      .write('data/app.db/inner', 'a folder');
    expect(undo(project, '--last').status).toBe(1);
    expect(undo(project, '--last', '--force').stdout).toContain('moved aside');
    expect(
      ['notes/a plan.md', 'data/app.db', 'notes.before-undo', 'data/app.db.before-undo/inner'].map((file) =>
        project.read(file),
      ),
    ).toEqual(['untracked\n', 'ignored\n', 'a file', 'a folder']);
  });

  test("reaches a worktree's files from the main checkout only once the worktree is gone", async () => {
    const project = makeProject();
    const dir = join(newFolder(), 'tree');
    project.git('worktree', 'add', '--detach', dir);
    fs.writeFileSync(join(dir, 'idea.md'), 'idea');
    await prompt({ dir });
    fs.rmSync(join(dir, 'idea.md'));
    expect(undo(project, '--last').status).toBe(2);
    fs.rmSync(dir, { recursive: true });
    expect(undo(project, '--last').stdout).toBe(`restored 1 file in ${dir}: idea.md\n`);
  });
});

describe('after further prompts and calls', () => {
  const afterAccident = async (): Promise<TestProject> => {
    const project = makeProject();
    await prompt(project);
    await announce(project, 'rm data/app.db && make clean');
    project.remove('data/app.db').remove('notes');
    for (const turn of [1, 2]) {
      await prompt(project);
      project.write('src/app.ts', `turn ${turn}\n`).write('out.txt', `run ${turn}\n`);
      await announce(project, 'pytest > out.txt');
      project.write('out.txt', 'another run\n');
    }
    return project;
  };

  test('--last restores all that the accident took, and leaves later edits alone', async () => {
    const project = await afterAccident();
    expect(undo(project, '--last')).toMatchObject({
      status: 0,
      stdout: 'restored 2 files: data/app.db, notes/a plan.md\n',
    });
    expect(project.read('src/app.ts')).toBe('turn 2\n');
  });

  test('--last gives each path its own latest version that differs', async () => {
    const project = await afterAccident();
    expect(undo(project, '--last', '--force', 'notes', 'src/app.ts', 'out.txt').status).toBe(0);
    expect(['notes/a plan.md', 'src/app.ts', 'out.txt'].map((file) => project.read(file))).toEqual([
      'untracked\n',
      'turn 1\n',
      'run 2\n',
    ]);
    expect(project.has('data/app.db')).toBe(false);
    expect(undo(project, '--last', 'never.txt').status).toBe(2);
  });

  test('a file that was emptied comes back, though later prompts saved it empty', async () => {
    const project = makeProject();
    await prompt(project);
    await prompt(project.write('data/app.db', ''));
    undo(project, '--last');
    expect(project.read('data/app.db')).toBe('ignored\n');
  });

  test('the list has no file that is as it was, has only grown, or was committed since', async () => {
    const project = makeProject();
    for (const _ of [1, 2]) await prompt(project);
    project.git('checkout', '-qb', 'topic');
    project.commitAll().git('checkout', '-q', 'main');
    await prompt(project.write('data/app.db', 'ignored\nand more\n'));
    expect(project.has('notes')).toBe(false);
    expect(undo(project).stdout).toBe('no saved file is gone or changed\n');
    project.git('branch', '-D', 'topic');
    expect(JSON.parse(undo(project, '--json').stdout).rescues).toMatchObject([
      { command: 'a prompt', lost: ['notes/a plan.md', 'src/app.ts', 'src/build/new.ts'], changed: [] },
    ]);
  });
});

test('the rescues of 0.2.0 open under their ids, and leave the checkout', () => {
  const project = new TestProject().write('src/app.ts', 'committed\n').commitAll();
  const fixture = join(PRODUCT, '__tests__/fixtures/rescues-1');
  fs.cpSync(fixture, project.path('.git/rhachet-hooks/rescues'), { recursive: true });
  const [ofNotes = '', ofEdit] = fs.readdirSync(fixture).map((name) => name.split('-')[1]);
  expect(undo(project).stdout).toMatch(
    new RegExp(`^${ofEdit} .* git restore src/app.ts\n.*\n${ofNotes} .* rm -r notes\n`),
  );
  expect(project.has('.git/rhachet-hooks/rescues')).toBe(false);
  expect([undo(project, ofNotes).status, undo(project, '--last').status]).toEqual([0, 0]);
  expect(['notes/link', 'notes/run', 'src/app.ts'].map((file) => project.read(file))).toEqual([
    'plan\n',
    '#!/bin/sh\n',
    'edited\n',
  ]);
  expect(['notes', 'notes/run'].map((path) => fs.statSync(project.path(path)).mode & 0o777)).toEqual([
    0o700, 0o755,
  ]);
});
