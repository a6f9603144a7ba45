import { Writable } from 'node:stream';
import { messageOf } from '../../domain/errors';

export interface Shield {
  /** Gives what was printed, and what was thrown outside any handler, since the last call. */
  take(): { output: string; strays: string[] };
  lower(): void;
}

let caught = { output: '', strays: [] as string[] };

const noteStray = (error: unknown): void => void caught.strays.push(messageOf(error));

/**
 * .what = keeps handlers from the process while they run
 * .why = its stdout and stderr are the answer to the agent, and its exit code the verdict
 */
export const shieldProcess = (): Shield => {
  let sink: Writable | undefined;
  const getSink = (): Writable => {
    sink ??= new Writable({
      write: (chunk, _encoding, done) => {
        caught.output += chunk;
        done();
      },
    });
    return sink;
  };
  const refuseExit = (): never => {
    throw new Error(
      'a hook may not call process.exit; to block, push { blocked: true, reason } to ctx.results',
    );
  };

  const stand: PropertyDescriptorMap = {
    stdout: { get: getSink },
    stderr: { get: getSink },
    exit: { value: refuseExit },
  };
  const own = Object.fromEntries(
    Object.keys(stand).map((key) => [
      key,
      Object.getOwnPropertyDescriptor(process, key) as PropertyDescriptor,
    ]),
  );
  Object.defineProperties(process, stand);
  // This listener is never removed, so that a timer which a handler left cannot spoil the answer either.
  process.off('uncaughtException', noteStray).on('uncaughtException', noteStray);
  return {
    take: () => {
      const taken = caught;
      caught = { output: '', strays: [] };
      return taken;
    },
    lower: () => void Object.defineProperties(process, own),
  };
};
