import { readFileSync } from 'node:fs';
import { MAX_FILE_BYTES } from '../../domain/limits';
import { realPathOf, statOf } from '../../support/realPath';

/** Gives no text for a file that is absent, unreadable or too large. */
export const currentTextOf = (path: string, maxBytes = MAX_FILE_BYTES): string => {
  const stat = statOf(realPathOf(path));
  if (!stat?.isFile() || stat.size > maxBytes) return '';
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
};
