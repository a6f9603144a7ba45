import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { storeOf } from '../../../src/builtins/undo/marks';
import { fileOfContent } from '../../../src/builtins/undo/store';
import { tidyStore } from '../../../src/builtins/undo/tidyStore';
import { callHook, shellCall } from '../../harness/callHook';
import { newFolder } from '../../harness/TestProject';
import { askGuards, shell } from '../guard/askGuards';
import { makeProject, prompt, savesOf, undo } from './undoKit';

test('a moved checkout gets back what was saved before the move, and a copied one does not', async () => {
  const project = makeProject();
  await prompt(project);
  const other = join(newFolder(), 'app');
  fs.cpSync(project.remove('data').dir, other, { recursive: true });
  const elsewhere = makeProject();
  expect(undo(elsewhere, '--last', '--cwd', other).status).toBe(2);
  fs.rmSync(project.dir, { recursive: true });
  expect(undo(elsewhere, '--last', '--cwd', other).stdout).toBe('restored 1 file: data/app.db\n');
  expect(fs.readFileSync(join(other, 'data/app.db'), 'utf8')).toBe('ignored\n');
  expect(fs.existsSync(project.dir)).toBe(false);
});

test("a deleted project's store goes 14 days after another project has seen it gone", async () => {
  const [deleted, idle, other] = [makeProject(), makeProject(), makeProject()];
  const stores = [deleted, idle].map(({ dir }) => storeOf(dir));
  const age = (): void => {
    const time = new Date(Date.now() - 15 * 864e5);
    for (const store of stores)
      for (const name of fs.readdirSync(store, { recursive: true, encoding: 'utf8' }))
        fs.utimesSync(join(store, name), time, time);
  };
  const leftAfterTidying = (): boolean[] => {
    age();
    tidyStore(other.dir);
    return stores.map((store) => fs.existsSync(dirname(store)));
  };
  for (const project of [deleted, idle]) await prompt(project);
  fs.rmSync(deleted.dir, { recursive: true });
  expect(leftAfterTidying()).toEqual([true, true]);
  expect(leftAfterTidying()).toEqual([false, true]);
});

test('the agent may not read the copies', async () => {
  const project = makeProject();
  await prompt(project);
  const file = fileOfContent(storeOf(project.dir), savesOf(project)[0]?.files[0]?.id ?? '');
  for (const event of [
    { type: 'file:read', path: file } as const,
    shell(`cat ${file}`),
    shell(`cat ${dirname(file)}/*`),
  ])
    expect(await askGuards(event, project.dir)).toContain('a saved copy');
});

test('with a read-only home, the copies lie in a private temporary folder', () => {
  const project = makeProject()
    .configure({ roles: ['guard'], brains: ['claudecode'] })
    .sync();
  // Permissions do not hold root back, but nobody can make a folder in /dev/null.
  const [writable, readOnly] = [{ XDG_STATE_HOME: newFolder() }, { XDG_STATE_HOME: '/dev/null' }];
  const home = `/tmp/rhachet-hooks-${process.getuid?.()}`;
  const folder = join(home, 'rhachet-hooks', encodeURIComponent(project.dir));
  try {
    expect(
      callHook(project, { brain: 'claudecode', ...shellCall('rm -r data') }, { env: readOnly }).stdout,
    ).toContain('Copied 1 unsaved');
    expect([home, folder].map((path) => fs.statSync(path).mode & 0o077)).toEqual([0, 0]);
    // The user's own terminal is not in the sandbox.
    project.remove('data').cliWith({ env: writable }, 'undo', '--last');
    expect(project.read('data/app.db')).toBe('ignored\n');
    project.write('data/app.db', 'newer\n').cliWith({ env: readOnly }, 'undo', '--last', '--force', 'data');
    expect(project.read('data/app.db')).toBe('ignored\n');
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
});
