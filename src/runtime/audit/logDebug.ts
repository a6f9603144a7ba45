import { printError } from '../../domain/files/print';
import { asPrintable } from '../../domain/text/asPrintable';

export const logDebug = (message: string): void => {
  if (process.env.RHACHET_HOOKS_DEBUG) printError(`rhachet-hooks: ${asPrintable(message)}\n`);
};
