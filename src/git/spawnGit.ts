import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { gitEnvOf } from './gitEnvOf';
import { gitFailure } from './gitFailure';

interface Call {
  cwd: string;
  args: string[];
  env?: Record<string, string>;
}

/**
 * .what = starts git for a read; `ended` rejects unless it exits with 0
 * .why = every commit reads, and loading simple-git takes longer than those reads do
 */
export const spawnGit = ({
  cwd,
  args,
  env,
}: Call): { child: ChildProcessWithoutNullStreams; ended: Promise<void> } => {
  const child = spawn('git', args, {
    cwd,
    env: gitEnvOf(env),
    windowsHide: true,
  });
  const ended = new Promise<void>((resolve, reject) => {
    let stderr = '';
    child.stderr.on('data', (chunk: Buffer) => {
      stderr += chunk;
    });
    // a git that has left explains itself better than the broken pipe does
    child.stdin.on('error', () => undefined);
    child.on('error', ({ message }) => reject(gitFailure({ args, stderr: message })));
    child.on('close', (code) => (code === 0 ? resolve() : reject(gitFailure({ args, stderr }))));
  });
  return { child, ended };
};

/** the NUL-ended records that a git command prints under `-z` */
export const readGitRecords = async (call: Call): Promise<string[]> => {
  const { child, ended } = spawnGit(call);
  const chunks: Buffer[] = [];
  child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
  await ended;
  return Buffer.concat(chunks).toString().split('\0').slice(0, -1);
};
