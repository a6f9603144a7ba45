import { writeSync } from 'node:fs';
import { codeOf } from '../errors';

const streamed = new Set<number>();

// opening process.stdout takes as long as the rest of a hook's run, so it serves only when the pipe is full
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
  if (bytes.length > 0) (descriptor === 1 ? process.stdout : process.stderr).write(bytes);
};

export const print = (text: string): void => write(1, text);
export const printError = (text: string): void => write(2, text);
