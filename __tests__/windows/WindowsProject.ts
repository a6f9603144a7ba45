import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import {
  CLEAN_ENV,
  newFolder,
  type Outcome,
  PRODUCT,
  type RunOptions,
  TestProject,
} from '../harness/TestProject';

const { Path = '', SystemRoot = '', ComSpec = '' } = process.env;

/** where Git for Windows is installed, whichever of its folders is on the PATH */
export const GIT = Path.split(delimiter)
  .filter((folder) => existsSync(join(folder, 'git.exe')))
  .flatMap((folder) => [join(folder, '..'), join(folder, '../..')])
  .find((folder) => existsSync(join(folder, 'cmd/git.exe'))) as string;

export const IS_WINE = existsSync(join(SystemRoot, 'system32/winecfg.exe'));
export const HOME = newFolder('Jo Doe ');

export const pathWith = (gitFolder: string): string =>
  [dirname(process.execPath), gitFolder, join(SystemRoot, 'system32')].join(delimiter);

// `Path` is spelled as Windows spells it, since a copy of the environment no longer ignores case
const { PATH: _posix, HOME: _home, ...SHARED_ENV } = CLEAN_ENV;
const ENV = { ...SHARED_ENV, Path: pathWith(join(GIT, 'cmd')), USERPROFILE: HOME, HOME, SystemRoot, ComSpec };

/** a repository as Git for Windows makes it, with `core.autocrlf`, in a folder whose name has a space */
export class WindowsProject extends TestProject {
  constructor() {
    super({}, join(newFolder(), 'my app'));
    this.git('config', 'core.autocrlf', 'true');
  }

  override run(command: string, args: string[], { env, input = '', cwd = '.' }: RunOptions = {}): Outcome {
    const { status, stdout, stderr, error } = spawnSync(command, args, {
      cwd: this.path(cwd),
      env: { ...ENV, PATHEXT: '.COM;.EXE;.BAT;.CMD', ...env },
      input,
      encoding: 'utf8',
      timeout: 120_000,
      windowsVerbatimArguments: command === ComSpec,
    });
    if (error && status === null) throw error;
    return { status, stdout, stderr, output: `${stdout}${stderr}` };
  }

  /** as Node's `shell` option starts a line, and as a person types it */
  cmd(line: string, options?: RunOptions): Outcome {
    return this.run(ComSpec, ['/d', '/s', '/c', `"${line}"`], options);
  }

  /** a command that must end with this code; gives what it printed */
  exits(code: number, ...args: string[]): string {
    const { status, output } = this.cli(...args);
    assert.equal(status, code, output);
    return output;
  }

  /** by copying, since a link needs a privilege */
  override installProduct(): this {
    for (const name of ['dist', 'package.json'])
      cpSync(join(PRODUCT, name), this.path(`node_modules/rhachet-hooks/${name}`), { recursive: true });
    return this.depend('rhachet-hooks', '*');
  }

  /** commits, and has git write each file anew, with CRLF, as in a teammate's clone */
  checkOutAfresh(): this {
    this.commitAll();
    this.git('rm', '-rq', '.');
    this.git('reset', '-q', '--hard');
    assert.match(this.read('package.json'), /\r\n/);
    return this;
  }

  changes(): string {
    return this.git('status', '--porcelain').stdout;
  }
}
