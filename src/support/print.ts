import { writeSync } from 'node:fs';
import { codeOf } from '../domain/errors';

const streamed = new Set<1 | 2>();
const streamOf = (descriptor: 1 | 2): NodeJS.WriteStream =>
  descriptor === 1 ? process.stdout : process.stderr;

// Opening process.stdout takes as long as the rest of a hook's run, so it is used only when the pipe is full.
const write = (descriptor: 1 | 2, text: string): void => {
  let bytes = Buffer.from(text);
  try {
    while (bytes.length > 0 && !streamed.has(descriptor))
      bytes = bytes.subarray(writeSync(descriptor, bytes));
  } catch (error) {
    if (codeOf(error) === 'EPIPE') return;
    if (codeOf(error) !== 'EAGAIN') throw error;
    streamed.add(descriptor);
  }
  if (bytes.length > 0) streamOf(descriptor).write(bytes);
};

export const print = (text: string): void => write(1, text);
export const printError = (text: string): void => write(2, text);

/** Resolves once all that was printed has left the process, after which it may exit. */
export const whenPrinted = (): Promise<unknown> =>
  Promise.all(
    [...streamed].map((descriptor) => new Promise((resolve) => streamOf(descriptor).write('', resolve))),
  );
