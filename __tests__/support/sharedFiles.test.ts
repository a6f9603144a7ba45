import * as fs from 'node:fs';
import { join } from 'node:path';
import { withLock } from '../../src/support/lock';
import { writeAtomically } from '../../src/support/writeAtomically';
import { newFolder } from '../harness/TestProject';

describe('writeAtomically', () => {
  it('replaces a symlink, with the given mode', () => {
    const folder = newFolder();
    fs.writeFileSync(join(folder, 'target'), 'theirs');
    fs.symlinkSync('target', join(folder, 'file'));
    writeAtomically(join(folder, 'file'), 'ours', { mode: 0o600 });
    expect(fs.readFileSync(join(folder, 'target'), 'utf8')).toBe('theirs');
    expect(fs.lstatSync(join(folder, 'file')).mode).toBe(fs.constants.S_IFREG | 0o600);
  });

  it('leaves no draft when it fails', () => {
    const folder = newFolder();
    fs.mkdirSync(join(folder, 'file'));
    expect(() => writeAtomically(join(folder, 'file'), 'text')).toThrow('EISDIR');
    expect(fs.readdirSync(folder)).toEqual(['file']);
  });
});

describe('withLock', () => {
  it('waits for another holder until the signal aborts, and takes over from one that crashed', async () => {
    const path = join(newFolder(), 'lock');
    fs.mkdirSync(path);
    const waiting = withLock({ path, signal: AbortSignal.timeout(50) }, async () => 'ran');
    await expect(waiting).rejects.toMatchObject({ code: 'ELOCKED' });
    fs.utimesSync(path, 1, 1);
    expect(await withLock({ path }, async () => fs.existsSync(path))).toBe(true);
    expect(fs.existsSync(path)).toBe(false);
  });

  it('fails at once where the lock cannot be made', async () => {
    const path = join(newFolder(), 'absent/lock');
    await expect(withLock({ path }, async () => 'ran')).rejects.toMatchObject({ code: 'ENOENT' });
  });
});
