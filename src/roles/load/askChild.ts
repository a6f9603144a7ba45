import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { MAX_FILE_BYTES } from '../../domain/limits';
import type { ChildFailure } from './answerParent';

interface Question {
  /** An entry in dist/ that calls `answerParent`. */
  script: string;
  request: { root: string };
}

const DEFAULT_SECONDS = 30;

// This is an allow-list, since no one can name every secret. It also keeps a laptop's declarations equal to CI's.
const PASSED_ON = ['PATH', 'HOME', 'USERPROFILE', 'SystemRoot', 'TMPDIR', 'TEMP', 'TMP'];

const runChild = <Answer>({ script, request }: Question): Promise<Answer | ChildFailure> =>
  new Promise((resolve) => {
    const seconds = Number(process.env.RHACHET_HOOKS_LOAD_TIMEOUT) || DEFAULT_SECONDS;
    const child = spawn(process.execPath, [join(__dirname, script)], {
      cwd: request.root,
      env: Object.fromEntries(PASSED_ON.map((name) => [name, process.env[name]])),
      stdio: ['pipe', 'ignore', 'ignore', 'pipe'],
      windowsHide: true,
    });
    // A child that could not start is reported below.
    child.stdin?.on('error', () => undefined).end(JSON.stringify(request));
    const channel = child.stdio[3] as Readable;
    const finish = (answer: Answer | ChildFailure): void => {
      clearTimeout(timer);
      child.kill('SIGKILL');
      channel.destroy();
      resolve(answer);
    };
    const timer = setTimeout(
      () => finish({ error: `it gave no answer within ${seconds} s`, code: 'ETIMEDOUT' }),
      seconds * 1000,
    );

    let text = '';
    channel.setEncoding('utf8').on('data', (chunk: string) => {
      text += chunk;
      if (text.length > MAX_FILE_BYTES)
        finish({ error: `its declarations exceed ${MAX_FILE_BYTES / 2 ** 20} MB` });
    });
    child.on('error', ({ message }) => finish({ error: message }));
    child.on('close', (code, signal) => {
      try {
        finish(JSON.parse(text));
      } catch {
        finish({ error: `it ended (${signal ?? `exit ${code}`}) before it gave its declarations` });
      }
    });
  });

// A monorepo can hold hundreds of copies of a package. Loaded all at once, they would run into the time limit.
const queues: Promise<unknown>[] = Array.from({ length: Math.max(4, availableParallelism()) }, () =>
  Promise.resolve(),
);

/** Loads code in a child process, under a time limit and without the parent's secrets. */
export const askChild = <Answer>(question: Question): Promise<Answer | ChildFailure> => {
  const ask = (): Promise<Answer | ChildFailure> => runChild<Answer>(question);
  const answer = (queues.shift() as Promise<unknown>).then(ask, ask);
  queues.push(answer);
  return answer;
};
