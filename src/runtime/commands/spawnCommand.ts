import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import type { DeclaredCommand } from '../../domain/DeclaredRole';
import { codeOf, messageOf } from '../../domain/errors';
import { findGitBash, GIT_BASH_FIX, NO_GIT_BASH } from '../../support/gitBash';

export interface Ended {
  exitCode: number | null;
  /** Why the command has no exit code. */
  failure?: string;
  stdout: string;
  stderr: string;
  /** The command printed more to stdout than is kept. */
  isCut?: boolean;
}

export interface Spawn extends Pick<DeclaredCommand, 'command' | 'args' | 'shell'> {
  seconds: number;
  stdin: (Buffer | string)[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export const MOST_CHARACTERS = 64_000_000;
// Something that the command left running may hold its pipes open.
const GRACE_MS = 100;
const OUT_OF_RESOURCES = /^(EMFILE|ENFILE|EAGAIN)$/;

const IS_WINDOWS = process.platform === 'win32';

/** Gives the program that Claude Code would start. */
const programOf = ({ command, args, shell, cwd }: Spawn): [string, string[]] => {
  if (args) {
    // With no shell between, Claude Code fills in this variable itself.
    const [program, ...rest] = [command, ...args].map((word) =>
      word.replace(/\$\{CLAUDE_PROJECT_DIR\}/g, () => cwd),
    );
    return [program as string, rest];
  }
  if (shell === 'powershell') {
    // PowerShell would look for a variable of its own by that name.
    const script = command.replace(/\$\{(CLAUDE_PROJECT_DIR\})/g, '$${env:$1');
    return [IS_WINDOWS ? 'powershell' : 'pwsh', ['-NoProfile', '-NonInteractive', '-Command', script]];
  }
  const program = IS_WINDOWS ? findGitBash() : '/bin/sh';
  if (!program) throw new Error(`${NO_GIT_BASH}: ${GIT_BASH_FIX}`);
  return [program, ['-c', command]];
};

const endGroup = (pid: number): void => {
  try {
    if (IS_WINDOWS) spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // The process has ended by itself.
  }
};

/** The commands that are running, by process id, each with the promise of its end. */
const running = new Map<number, Promise<Ended>>();

const SIGNAL_NUMBERS = { SIGHUP: 1, SIGINT: 2, SIGTERM: 15 };

const endRunningCommands = (): void => {
  for (const pid of running.keys()) endGroup(pid);
};

/** Ends the commands when we end. Each leads its own process group, which a signal to ours does not reach. */
export const cleanUpAtExit = ({ takesSignals }: { takesSignals: boolean }): void => {
  if (process.listeners('exit').includes(endRunningCommands)) return;
  process.on('exit', endRunningCommands);
  if (takesSignals)
    for (const [signal, number] of Object.entries(SIGNAL_NUMBERS))
      process.once(signal, () => process.exit(128 + number));
};

const watch = (
  child: ChildProcessWithoutNullStreams,
  pid: number,
  { seconds, stdin }: Spawn,
): Promise<Ended> =>
  new Promise((resolve) => {
    const output = { stdout: '', stderr: '' };
    const finish = (exitCode: number | null, failure?: string): void => {
      clearTimeout(timer);
      for (const stream of child.stdio) stream?.destroy();
      running.delete(pid);
      resolve({ exitCode, failure, ...output, isCut: output.stdout.length >= MOST_CHARACTERS });
    };
    let timer = setTimeout(() => {
      endGroup(pid);
      finish(null, `ran past its timeout of ${seconds} s`);
    }, seconds * 1000);

    for (const name of ['stdout', 'stderr'] as const)
      child[name].setEncoding('utf8').on('data', (chunk: string) => {
        if (output[name].length < MOST_CHARACTERS) output[name] += chunk;
      });
    // A command need not read its stdin.
    child.stdin.on('error', () => undefined);
    for (const part of stdin) child.stdin.write(part);
    child.stdin.end();

    child.on('exit', (code, signal) => {
      const settle = (): void => finish(code, signal ? `was ended by ${signal}` : undefined);
      clearTimeout(timer);
      // The immediate comes after one more read of the pipes.
      timer = setTimeout(() => setImmediate(settle), GRACE_MS);
      child.on('close', settle);
    });
  });

// A spawn takes three pipes, and one more by which libuv learns that the program has started.
const DESCRIPTORS_TO_SPAWN = 8;

/** Throws EMFILE where `spawn` would, because a `spawn` that fails so never closes the pipes that it had opened. */
const checkDescriptors = (): void => {
  const opened: number[] = [];
  try {
    while (opened.length < DESCRIPTORS_TO_SPAWN) opened.push(openSync(__filename, 'r'));
  } finally {
    for (const descriptor of opened) closeSync(descriptor);
  }
};

const start = async (input: Spawn): Promise<Ended> => {
  if (running.size > 0) checkDescriptors();
  const { cwd, env } = input;
  const child = spawn(...programOf(input), { cwd, env, detached: !IS_WINDOWS, windowsHide: true });
  if (!child.pid) throw await new Promise((resolve) => child.on('error', resolve));
  const ended = watch(child, child.pid, input);
  running.set(child.pid, ended);
  return ended;
};

/** Runs a command; past its timeout, its whole process group is ended. */
export const spawnCommand = async (input: Spawn): Promise<Ended> => {
  // A command that found no room may be the one that refuses, so it waits for another to end.
  for (let wasAlone = false; ; ) {
    try {
      return await start(input);
    } catch (error) {
      if (!OUT_OF_RESOURCES.test(codeOf(error) ?? '') || (wasAlone && running.size === 0))
        return { exitCode: null, failure: `could not start: ${messageOf(error)}`, stdout: '', stderr: '' };
      wasAlone = running.size === 0;
      if (!wasAlone) await Promise.race(running.values());
      // The pipes of the one that ended close on the next turn.
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
};
