import { symlinkSync } from 'node:fs';
import { MAX_FILE_BYTES } from '../../src/domain/limits';
import { type GitSnapshot, openGitSnapshot } from '../../src/git/openGitSnapshot';
import { TestProject } from '../harness/TestProject';

const APP = 'packages/my [app]';
const LARGE = 'é'.repeat(200_000);

const project = new TestProject()
  .write(`${APP}/package.json`, '\uFEFF{}\r\n')
  .write(`${APP}/.hooks/deep/run`, 'run', 0o755)
  .write(`${APP}/roles/large.json`, LARGE)
  .write(`${APP}/empty`, '')
  .write(`${APP}/latin1`, Buffer.from([0xe9]))
  .write(`${APP}/huge`, Buffer.alloc(MAX_FILE_BYTES + 1))
  .write('shared/claude/settings.json', 'shared');
for (const [link, target] of Object.entries({
  '.claude': '../../shared/claude',
  absolute: project.path('shared/claude/settings.json'),
  dangling: '../../shared/new.json',
  outside: '../../../elsewhere',
  private: '../../.git/config',
  loop: 'loop',
}))
  symlinkSync(target, project.path(`${APP}/${link}`));
project.commitAll().write(`${APP}/package.json`, 'unstaged').write(`${APP}/intended`, 'text');
project.git('add', '-N', `${APP}/intended`);

describe.each([['index' as const], [{ revision: 'HEAD' }]])('a snapshot of %j', (source) => {
  const open = (): GitSnapshot => openGitSnapshot({ root: project.path(APP), source });
  const snapshot = open();

  test('gives the stored texts of many files at once, and null for what git lacks', async () => {
    const paths = [
      'package.json',
      'roles/large.json',
      'empty',
      '../../.gitignore',
      'no',
      'roles',
      'intended',
    ];
    expect(await Promise.all(paths.map(snapshot.read))).toEqual([
      ...['\uFEFF{}\r\n', LARGE, '', 'node_modules\n'],
      ...[null, null, null],
    ]);
  });

  test('lists files and folders alike', async () => {
    const paths = ['.hooks', 'roles', '.claude', '..', 'no', 'empty'];
    expect(await Promise.all(paths.map(snapshot.list))).toEqual([
      ...[['deep'], ['large.json'], ['settings.json'], ['my [app]']],
      ...[null, null],
    ]);
  });

  test('follows symlinks, and tells where a new text belongs', async () => {
    expect(await snapshot.read('.claude/settings.json')).toBe('shared');
    expect(await snapshot.read('absolute')).toBe('shared');
    expect(await snapshot.locate('dangling')).toEqual({ path: 'shared/new.json', entry: undefined });
    expect((await snapshot.locate('.hooks/deep/run')).entry?.mode).toBe('100755');
  });

  test.each([
    ['outside', /outside the repository/],
    ['private', /outside the repository/],
    ['../../../up', /outside the repository/],
    ['loop', /form a loop/],
    ['latin1', /not UTF-8/],
    ['huge', /larger than the limit/],
  ])('refuses %s, and goes on reading', async (path, message) => {
    await expect(snapshot.read(path)).rejects.toThrow(message);
    expect(await snapshot.read('.hooks/deep/run')).toBe('run');
  });
});

test('an unknown revision is an error that quotes git', async () => {
  const snapshot = openGitSnapshot({ root: project.dir, source: { revision: 'nowhere' } });
  await expect(snapshot.read('package.json')).rejects.toThrow(/git does not have its content/);
});

test('a result does not count where a reader has passed over a failure of git', async () => {
  const snapshot = openGitSnapshot({ root: project.dir, source: { revision: 'nowhere' } });
  const forgiving = snapshot.list('.').catch(() => null);
  await expect(snapshot.unlessGitFailed(forgiving)).rejects.toMatchObject({ code: 'git-failed' });
});
