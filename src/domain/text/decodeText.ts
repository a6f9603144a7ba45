import { DoubtError } from '../errors';
import { MAX_FILE_BYTES } from '../limits';

export const refuseOversize = (input: { size: number; file: string }): void => {
  if (input.size <= MAX_FILE_BYTES) return;
  throw new DoubtError(`the file is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`, {
    file: input.file,
    mend: 'check that it is the right file, and shorten it',
  });
};

/**
 * .what = a file's bytes as text, BOM kept
 * .why = strict, because a lenient read would write other bytes back
 */
export const decodeText = (input: { bytes: Uint8Array; file: string }): string => {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(input.bytes);
  } catch {
    throw new DoubtError('the file is not UTF-8 text', { file: input.file, mend: 'save it as UTF-8' });
  }
};
