import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_FILE_BYTES } from '../../../src/builtins/undo/copyFiles';
import { storeOf } from '../../../src/builtins/undo/marks';
import { fileOfContent } from '../../../src/builtins/undo/store';
import { TestProject } from '../../harness/TestProject';
import { resultsOf, shell } from '../guard/askGuards';
import { announce, LIVE, makeProject, pathsIn, prompt, savesOf, UNSAVED, undo } from './undoKit';

const savedAtPrompt = async (project: TestProject): Promise<string[]> => {
  expect(await prompt(project)).toEqual([]);
  return pathsIn(savesOf(project).slice(0, 1));
};

describe('a checkpoint saves', () => {
  test('what is edited, untracked or ignored, but no build output or cache', async () => {
    const project = makeProject().write('data/env/pyvenv.cfg', '').write('data/env/bin/python', '');
    expect(await savedAtPrompt(project)).toEqual(UNSAVED);
  });

  test('all, before the first commit', async () => {
    const project = new TestProject().write('a/b', 'new');
    project.git('add', 'a');
    expect(await savedAtPrompt(project)).toEqual(['.gitignore', 'a/b', 'package.json']);
  });

  test('all but build output, where there is no git', async () => {
    const project = new TestProject().remove('.git').write('lib/a.rb', 'source').write('dist/a.js', 'built');
    expect(await savedAtPrompt(project)).toEqual(['.gitignore', 'lib/a.rb', 'package.json']);
  });

  test('all, where git cannot tell what is unsaved', async () => {
    const saved = await savedAtPrompt(makeProject().write('.git/index', 'damaged'));
    expect(saved).toEqual(expect.arrayContaining(UNSAVED));
  });

  test('an edit that git has since been told to overlook', async () => {
    const project = makeProject();
    await prompt(project);
    project.git('update-index', '--assume-unchanged', 'src/app.ts');
    expect(await savedAtPrompt(project)).toEqual(UNSAVED);
  });

  test('the unsaved files of a submodule, and of a clone that was added by accident', async () => {
    const project = makeProject();
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', project.dir, 'sub');
    project.git('clone', '-q', '.', 'added');
    project.commitAll().write('sub/data/own.db', 'ignored there').write('added/src/app.ts', 'edited there');
    expect(await savedAtPrompt(project)).toEqual(['added/src/app.ts', 'data/app.db', 'sub/data/own.db']);
  });
});

describe('`undo --last` brings back, with no call seen', () => {
  test('text that only the index held', async () => {
    const project = makeProject().write('only.md', 'staged\n');
    project.git('add', 'only.md', 'src/app.ts');
    await prompt(project.remove('only.md').write('src/app.ts', 'edited again\n'));
    expect(undo(project).stdout).toBe('no saved file is gone or changed\n');
    project.git('reset', '-q', '--hard');
    expect(undo(project, '--last').status).toBe(0);
    expect(['only.md', 'src/app.ts', 'src/app.ts.staged'].map((file) => project.read(file))).toEqual([
      'staged\n',
      'edited again\n',
      'edited\n',
    ]);
  });

  test("a nested clone's own commits, but never into one that is in use", async () => {
    const project = makeProject();
    const git = (...args: string[]): string => project.git('-C', 'data/clone', ...args).stdout;
    project.git('clone', '-q', '.', 'data/clone');
    git('commit', '--allow-empty', '-qm', 'only here');
    await prompt(project);
    git('gc', '-q');
    expect(undo(project, '--last').status).toBe(2);
    await prompt(project);
    undo(project.remove('data'), '--last');
    expect([git('log', '-1', '--format=%s'), git('status', '--short')]).toEqual(['only here\n', '']);
  });

  test('the unsaved files of a checkout that was deleted whole, and cloned again', async () => {
    const project = makeProject();
    await prompt(project);
    undo(new TestProject({}, project.remove('.').dir), '--last');
    expect(UNSAVED.filter((file) => !project.has(file))).toEqual([]);
  });
});

test('a checkpoint reads only what has changed, even if its size and date are the same', async () => {
  const project = makeProject();
  await sleep(30);
  await prompt(project);
  const { id = '' } = savesOf(project)[0]?.files.find(({ path }) => path === 'src/app.ts') ?? {};
  const stored = fileOfContent(storeOf(project.dir), id);
  fs.utimesSync(stored, 1, 1);
  const { atime, mtime } = fs.statSync(project.path('data/app.db'));
  fs.utimesSync(project.write('data/app.db', 'IGNORED\n').path('data/app.db'), atime, mtime);
  for (const _ of [1, 2, 3]) await prompt(project);
  expect(fs.statSync(stored).mtimeMs).toBe(1000);
  expect(savesOf(project).map((save) => pathsIn([save]))).toEqual([UNSAVED, ['data/app.db']]);
});

test('the user is told once, and the model never, of a file that is left out', async () => {
  const project = makeProject();
  fs.truncateSync(project.path('data/app.db'), MAX_FILE_BYTES + 1);
  fs.writeFileSync(Buffer.concat([Buffer.from(project.path('notes/caf')), Buffer.from([0xe9])]), 'odd');
  expect(await prompt(project)).toEqual([
    { message: expect.stringMatching(/not UTF-8.*data\/app.db \(over 200 MB\)/) },
  ]);
  expect(await savedAtPrompt(project)).toEqual(UNSAVED.slice(1));
});

test('a store that cannot be written fails no prompt', async () => {
  const project = makeProject();
  fs.mkdirSync(storeOf(project.dir), { recursive: true });
  fs.writeFileSync(join(storeOf(project.dir), 'saves'), 'a file in the way');
  expect(await prompt(project)).toEqual([{ message: expect.stringContaining('no checkpoint was saved') }]);
});

describe('a call takes the checkpoint', () => {
  test('in a session that raised no prompt', async () => {
    const project = makeProject();
    expect(await announce(project, 'make clean')).toEqual([]);
    expect(pathsIn(savesOf(project))).toEqual(UNSAVED);
  });

  test('not after a prompt, and not where no agent is about to act', async () => {
    const project = makeProject();
    await resultsOf({ type: 'prompt:submit', prompt: '' }, project.dir);
    expect(fs.existsSync(storeOf(project.dir))).toBe(false);
    await prompt(project);
    await announce(project.write('later.md', 'later'), 'make build');
    expect(pathsIn(savesOf(project))).toEqual(UNSAVED);
    await resultsOf(shell('make build', { ...LIVE, sessionId: 'another' }), project.dir);
    expect(pathsIn(savesOf(project))).toContain('later.md');
  });
});
