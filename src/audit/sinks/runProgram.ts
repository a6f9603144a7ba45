import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

/** with arguments and never a shell; rejects where the program is absent, or at the abort, which kills it */
export const runProgram = async (input: {
  program: string;
  args: string[];
  cwd: string;
  signal: AbortSignal;
}): Promise<{ ok: boolean; stdout: string; stderr: string }> => {
  const { program, args, cwd, signal } = input;
  signal.throwIfAborted();
  const child = spawn(program, args, {
    cwd,
    signal,
    killSignal: 'SIGKILL',
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  try {
    const [[code], stdout, stderr] = await Promise.all([
      once(child, 'close', { signal }),
      text(child.stdout),
      text(child.stderr),
    ]);
    return { ok: code === 0, stdout, stderr };
  } finally {
    // a server that the program started may still hold the pipes, and with them our process
    child.stdout.destroy();
    child.stderr.destroy();
  }
};
