import { closeSync, fstatSync, openSync, readFileSync, readSync, writeFileSync } from 'node:fs';
import { isRecord } from '../../../domain/isRecord';
import { OWNER_ONLY, refuseLink } from './privateFiles';
import { unlessAbsent } from './unlessAbsent';

export const NEWLINE = 0x0a;

/**
 * .what = adds one line, and gives the inode that took it
 * .why = one write in append mode is never mixed with another process's, so writers need no lock
 */
export const appendJsonLine = (file: string, value: object): bigint => {
  refuseLink(file);
  const descriptor = openSync(file, 'a+', OWNER_ONLY);
  try {
    const { size, ino } = fstatSync(descriptor, { bigint: true });
    const lastByte = Buffer.of(NEWLINE);
    if (size > 0) readSync(descriptor, lastByte, 0, 1, Number(size) - 1);
    // a line that a crash tore must not swallow this one
    writeFileSync(descriptor, `${lastByte[0] === NEWLINE ? '' : '\n'}${JSON.stringify(value)}\n`);
    return ino;
  } finally {
    closeSync(descriptor);
  }
};

/** null for a torn line */
export const parseJsonLine = (line: string): Record<string, unknown> | null => {
  try {
    const value: unknown = JSON.parse(line);
    return isRecord(value) ? value : null;
  } catch {
    return null;
  }
};

/** the whole lines of a small file; none where it is absent */
export const readJsonLines = <T>(file: string): T[] =>
  (unlessAbsent(() => readFileSync(file, 'utf8')) ?? '')
    .split('\n')
    .flatMap((line) => (parseJsonLine(line) as T) ?? []);
