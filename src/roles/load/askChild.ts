import { spawn } from 'node:child_process';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { MAX_FILE_BYTES } from '../../domain/limits';
import type { LoadAnswer, LoadRequest } from './LoadRequest';

const DEFAULT_SECONDS = 30;

// an allow-list, as no one can name every secret; it also keeps a laptop's declarations equal to CI's
const PASSED_ON = ['PATH', 'HOME', 'USERPROFILE', 'SystemRoot', 'TMPDIR', 'TEMP', 'TMP'];

const SCRIPT = 'require(process.argv[1]).answerLoadRequest(process.argv[2], (name) => import(name))';

/** loads code in a child process, under a time limit, without the parent's secrets */
export const askChild = (request: LoadRequest): Promise<LoadAnswer> =>
  new Promise((resolve) => {
    const seconds = Number(process.env.RHACHET_HOOKS_LOAD_TIMEOUT) || DEFAULT_SECONDS;
    const child = spawn(
      process.execPath,
      ['-e', SCRIPT, join(__dirname, 'roleLoader.js'), JSON.stringify(request)],
      {
        cwd: request.from,
        env: Object.fromEntries(PASSED_ON.map((name) => [name, process.env[name]])),
        stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
        windowsHide: true,
      },
    );
    const channel = child.stdio[3] as Readable;
    const finish = (answer: LoadAnswer): void => {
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
