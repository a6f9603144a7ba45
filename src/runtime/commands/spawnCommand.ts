import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Git for Windows puts only its `cmd` folder on the PATH, where a `bash` is more likely to be WSL's */
export const findGitBash = (env: NodeJS.ProcessEnv): string =>
  env.CLAUDE_CODE_GIT_BASH_PATH ||
  (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => folder && existsSync(join(folder, 'git.exe')))
    .map((folder) => join(folder, '../bin/bash.exe'))
    .find((bash) => existsSync(bash)) ||
  join(env.ProgramFiles ?? '', 'Git/bin/bash.exe');

export interface Ended {
  exitCode: number | null;
  /** why it has no exit code */
  failure?: string;
  stdout: string;
  stderr: string;
}

const MOST_CHARACTERS = 10_000_000;
// something that the command left running may hold its pipes open
const GRACE_MS = 100;

const IS_WINDOWS = process.platform === 'win32';

/** the shell that Claude Code gives a hook */
const findShell = (): string => (IS_WINDOWS ? findGitBash(process.env) : '/bin/sh');

const endGroup = (pid: number): void => {
  try {
    if (IS_WINDOWS) spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // it has ended by itself
  }
};

const running = new Set<number>();

/** each command leads its own process group, which a signal to ours does not reach */
export const endRunningCommands = (): void => running.forEach(endGroup);

/** runs a shell command; past its timeout, its whole process group is ended */
export const spawnCommand = (input: {
  command: string;
  seconds: number;
  stdin: Buffer[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}): Promise<Ended> =>
  new Promise((resolve) => {
    const { cwd, env, seconds } = input;
    const child = spawn(findShell(), ['-c', input.command], {
      cwd,
      env,
      detached: !IS_WINDOWS,
      windowsHide: true,
    });
    const { pid } = child;
    const output = { stdout: '', stderr: '' };
    const finish = (exitCode: number | null, failure?: string): void => {
      clearTimeout(timer);
      for (const stream of child.stdio) stream?.destroy();
      if (pid) running.delete(pid);
      resolve({ exitCode, failure, ...output });
    };
    let timer = setTimeout(() => {
      if (pid) endGroup(pid);
      finish(null, `ran past its timeout of ${seconds} s`);
    }, seconds * 1000);
    child.on('error', ({ message }) => finish(null, `could not start: ${message}`));
    if (!pid) return;

    running.add(pid);
    for (const name of ['stdout', 'stderr'] as const)
      child[name].setEncoding('utf8').on('data', (chunk: string) => {
        if (output[name].length < MOST_CHARACTERS) output[name] += chunk;
      });
    // a command need not read its stdin
    child.stdin.on('error', () => undefined);
    for (const part of input.stdin) child.stdin.write(part);
    child.stdin.end();
    child.on('exit', (code, signal) => {
      const settle = (): void => finish(code, signal ? `was ended by ${signal}` : undefined);
      clearTimeout(timer);
      // the immediate comes after one more read of the pipes
      timer = setTimeout(() => setImmediate(settle), GRACE_MS);
      child.on('close', settle);
    });
  });
