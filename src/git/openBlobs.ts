import type { Socket } from 'node:net';
import { InputError } from '../domain/errors';
import { refuseOversize } from '../support/folder';
import { spawnGit } from './spawnGit';

interface Request {
  file: string;
  resolve(bytes: Buffer): void;
  reject(error: unknown): void;
}

export type ReadBlob = (input: { oid: string; file: string }) => Promise<Buffer>;

/** Takes the answers of `cat-file --batch`. Each is a line `<oid> blob <size>`, the bytes, and a line end. */
function* takeAnswers(waiting: Request[], onIdle: () => void): Generator<void, never, Buffer> {
  let unread: Buffer = yield;
  for (;;) {
    while (!unread.includes(10)) unread = Buffer.concat([unread, yield]);
    const headerEnd = unread.indexOf(10);
    const size = Number(unread.toString('latin1', 0, headerEnd).split(' ')[2] ?? -1);
    unread = unread.subarray(headerEnd + 1);

    const { file, resolve, reject } = waiting[0] as Request;
    let parts: Buffer[] | null = null;
    try {
      if (size < 0)
        throw new InputError('git does not have its content', {
          file,
          code: 'git-failed',
          fix: 'run `git fsck`',
        });
      refuseOversize({ size, file });
      parts = [];
    } catch (inputError) {
      reject(inputError);
    }
    for (let left = size + 1; left > 0; ) {
      if (unread.length === 0) unread = yield;
      const part = unread.subarray(0, left);
      parts?.push(part);
      left -= part.length;
      unread = unread.subarray(part.length);
    }
    if (parts) resolve(Buffer.concat(parts, size));
    waiting.shift();
    if (waiting.length === 0) onIdle();
  }
}

/** One git process reads any number of blobs. It needs no closing, as it keeps Node alive only while a read waits. */
export const openBlobs = ({ top, env }: { top: string; env?: Record<string, string> }): ReadBlob => {
  const { child, ended } = spawnGit({ cwd: top, env, args: ['cat-file', '--batch'] });
  const keepAlive = (method: 'ref' | 'unref'): void => {
    for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as Socket)[method]();
  };
  const waiting: Request[] = [];
  const answers = takeAnswers(waiting, () => keepAlive('unref'));
  answers.next();
  child.stdout.on('data', (chunk: Buffer) => answers.next(chunk));
  // A failure is reported by the read that awaits it, and must not crash a run that reads nothing.
  ended.catch(() => undefined);
  keepAlive('unref');

  return ({ oid, file }) =>
    new Promise((resolve, reject) => {
      waiting.push({ file, resolve, reject });
      ended.catch(reject);
      if (waiting.length === 1) keepAlive('ref');
      // The requests of one tick go out in one write.
      child.stdin.cork();
      process.nextTick(() => child.stdin.uncork());
      child.stdin.write(`${oid}\n`);
    });
};
