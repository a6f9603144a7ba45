import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { storeOf } from '../../../src/builtins/undo/marks';
import { fileOfContent, namesIn } from '../../../src/builtins/undo/store';
import { tidyStore } from '../../../src/builtins/undo/tidyStore';
import { callHook, entryOf, shellCall } from '../../harness/callHook';
import { CLEAN_ENV, newFolder, type TestProject } from '../../harness/TestProject';
import { announce, makeProject, pathsIn, prompt, SAME_STORE, savesOf, UNSAVED, undo } from './undoKit';

const filesIn = (project: TestProject, folder: string): string[] =>
  namesIn(join(storeOf(project.dir), folder)).map((name) => join(storeOf(project.dir), folder, name));

const age = (project: TestProject, days: number): void => {
  const time = new Date(Date.now() - days * 864e5);
  for (const file of ['saves', 'contents'].flatMap((folder) => filesIn(project, folder)))
    fs.utimesSync(file, time, time);
};

const textsIn = (project: TestProject): string[] =>
  filesIn(project, 'contents').map((file) => fs.readFileSync(file, 'utf8'));

test('the store holds each content once, and only its owner can open it', async () => {
  const project = makeProject().write('copy.db', 'ignored\n');
  await prompt(project);
  await announce(project, 'rm -r data notes');
  expect(textsIn(project).sort()).toEqual(['edited\n', 'ignored\n', 'untracked\n']);
  for (const path of [storeOf(project.dir), ...filesIn(project, 'contents'), ...filesIn(project, 'saves')])
    expect(fs.statSync(path).mode & 0o077).toBe(0);
});

describe('tidying', () => {
  test('drops what is still on disk, then earlier versions, and last what exists nowhere else', async () => {
    const project = makeProject().write('gone.md', 'the only copy');
    await prompt(project);
    await prompt(project.remove('gone.md').write('out.txt', 'run 1'));
    await prompt(project.write('out.txt', 'run 2'));
    project.write('here.md', 'here');
    await sleep(30);
    await announce(project, 'rm here.md');
    age(project, 1);
    const keptWith = (bytes: number): string[] => {
      tidyStore(project.dir, bytes);
      return ['here', 'run 1', 'the only copy', 'run 2'].filter((text) => textsIn(project).includes(text));
    };
    expect([22, 18, 13, 0].map(keptWith)).toEqual([
      ['here', 'run 1', 'the only copy', 'run 2'],
      ['run 1', 'the only copy', 'run 2'],
      ['the only copy', 'run 2'],
      ['run 2'],
    ]);
  });

  test('counts 14 days from a loss, and keeps the latest checkpoint for good', async () => {
    const project = makeProject();
    await prompt(project);
    age(project, 15);
    tidyStore(project.dir);
    await prompt(project.remove('data'));
    tidyStore(project.dir);
    expect(textsIn(project)).toContain('ignored\n');
    age(project, 15);
    tidyStore(project.dir);
    expect(textsIn(project).sort()).toEqual(['edited\n', 'untracked\n']);
  });
});

test('a damaged copy is never restored', async () => {
  const project = makeProject();
  await prompt(project);
  const { id = '' } = savesOf(project)[0]?.files.find(({ path }) => path === 'data/app.db') ?? {};
  fs.writeFileSync(fileOfContent(storeOf(project.dir), id), 'damaged\n');
  expect(undo(project.remove('data').remove('notes'), '--last').stdout).toContain(
    'data/app.db (the copy is damaged)',
  );
  expect([project.has('data/app.db'), project.has('notes/a plan.md')]).toEqual([false, true]);
});

describe('through the committed runtime', () => {
  const PROMPT = {
    brain: 'claudecode',
    event: 'UserPromptSubmit',
    payload: { session_id: 's', prompt: 'Go.' },
  } as const;
  const guarded = (extraFiles = 0): TestProject => {
    const project = makeProject()
      .configure({ roles: ['guard'], brains: ['claudecode'] })
      .sync();
    project.git('add', '.claude', '.rhachet-hooks', '*.json');
    project.git('commit', '-qm', 'guard');
    for (let at = 0; at < extraFiles; at++) project.write(`data/many/${at}`, `${at}\n`.repeat(100));
    return project;
  };
  const start = (project: TestProject, args: string[], input = '') => {
    const options = { cwd: project.dir, env: { ...CLEAN_ENV, ...SAME_STORE } };
    const child = spawn(process.execPath, ['.rhachet-hooks/run', ...args], options);
    child.stdin.on('error', () => undefined).end(input);
    return { child, ended: once(child, 'close') };
  };
  const startPrompt = (project: TestProject, session_id = 's') =>
    start(project, ['claudecode', 'UserPromptSubmit'], JSON.stringify({ session_id, prompt: 'Go.' }));
  const until = async (isDone: () => boolean): Promise<void> => {
    for (const end = Date.now() + 60_000; !isDone(); await sleep(2))
      if (Date.now() > end) throw new Error('it never came');
  };

  test('a prompt is silent, and `undo` needs no install, even with no git', () => {
    const project = guarded().remove('.git');
    expect(callHook(project, PROMPT)).toMatchObject({ status: 0, output: '' });
    project.remove('src');
    expect(
      project.run('node', ['../.rhachet-hooks/run', 'undo', '--last', '../src'], { cwd: 'notes' }).status,
    ).toBe(0);
    expect(project.read('src/clean.ts')).toBe('committed\n');
  });

  test('a large first checkpoint goes on in the background', async () => {
    const project = guarded(2100);
    await startPrompt(project).ended;
    expect(savesOf(project, 'rescue')[0]?.files).toHaveLength(2000);
    await until(() => savesOf(project, 'checkpoint').length > 0);
    expect(savesOf(project, 'checkpoint')[0]?.files).toHaveLength(2100 + UNSAVED.length);
  });

  test('parallel sessions, and tidying beside them, lose nothing', async () => {
    const project = guarded();
    const gone = [0, 1, 2].map((round) => `round-${round}.md`);
    for (const file of gone) {
      project.write(file, file);
      age(project, 1);
      const runs = ['a', 'b', 'c'].map((session) => startPrompt(project, session));
      await Promise.all(
        [...runs, start(project, ['--task', 'tidyStore', project.dir])].map(({ ended }) => ended),
      );
      project.remove(file);
    }
    expect(undo(project, '--last', ...gone).status).toBe(0);
    expect(gone.map((file) => project.read(file))).toEqual(gone);
  });

  test('a killed checkpoint and a killed `undo` lose nothing, and leave no file in the project', async () => {
    const project = guarded(1500);
    const killed = startPrompt(project);
    await until(() => filesIn(project, 'contents').length > 10);
    killed.child.kill('SIGKILL');
    await killed.ended;
    await startPrompt(project).ended;
    expect(new Set(pathsIn(savesOf(project))).size).toBe(1500 + UNSAVED.length);

    const restoring = start(project.remove('data/many'), ['undo', '--last']);
    await until(() => namesIn(project.path('data/many')).length > 10);
    restoring.child.kill('SIGKILL');
    await restoring.ended;
    const areWhole = (): boolean =>
      namesIn(project.path('data/many')).every(
        (name) => project.read(`data/many/${name}`) === `${name}\n`.repeat(100),
      );
    expect(areWhole()).toBe(true);
    undo(project, '--last');
    expect([areWhole(), namesIn(project.path('data/many')).length]).toEqual([true, 1500]);
  });

  test('on a full disk a prompt goes on, a deletion is refused, and `undo` restores what it can', () => {
    const project = guarded().write('notes/large', 'x'.repeat(2 ** 20));
    const env = { CLAUDE_PROJECT_DIR: project.dir, XDG_STATE_HOME: newFolder() };
    // A limit on the size of files stands in for the full disk, since only root can mount a small one.
    const onFullDisk = (command: string, payload?: object) =>
      project.run('sh', ['-c', `ulimit -f 500; ${command}`], { input: JSON.stringify(payload), env });
    expect(onFullDisk(entryOf(project, 'claudecode', PROMPT.event), PROMPT.payload)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^\{"systemMessage":"[^"]*notes\/large \(EFBIG\)\."\}/),
    });
    const { event, payload } = shellCall('rm -r notes');
    expect(onFullDisk(entryOf(project, 'claudecode', event), payload).output).toMatch(/Refused.*EFBIG/);

    callHook(project, PROMPT, { env });
    project.remove('notes');
    expect(onFullDisk('node .rhachet-hooks/run undo --last')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('could not write: notes/large (EFBIG)'),
    });
    expect(fs.readdirSync(project.path('notes'))).toEqual(['a plan.md']);
    expect(project.run('find', ['.', env.XDG_STATE_HOME, '-name', '*.tmp']).stdout).toBe('');
  });
});
