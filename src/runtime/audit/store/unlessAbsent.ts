import { codeOf } from '../../../domain/errors';

/** null where the file is not there: another process may take one at any moment, so asking first would race */
export const unlessAbsent = <T>(act: () => T): T | null => {
  try {
    return act();
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    throw error;
  }
};
