import { describeError, isInputError } from '../domain/errors';
import { toJsonError } from '../report/json/publicShapes';
import { print, printError } from '../support/print';
import { asPrintable, formatJson } from '../support/text';
import type { ExitCode } from './parseFlags';

/** This is the one place where an error becomes words and an exit code. */
export const showError = ({ error, json }: { error: unknown; json: boolean }): ExitCode => {
  if (json) {
    print(formatJson(toJsonError(error)));
    return 2;
  }
  printError(`rhachet-hooks: ${asPrintable(describeError(error))}\n`);
  if (isInputError(error) && error.mend) printError(`  to fix it: ${asPrintable(error.mend)}\n`);
  if (process.env.RHACHET_HOOKS_DEBUG) printError(`${(error as Error | null)?.stack}\n`);
  return 2;
};
