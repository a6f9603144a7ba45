import { describeError, isInputError, messageOf } from '../domain/errors';
import { print, printError } from '../support/print';
import { asPrintable, formatJson } from '../support/text';
import type { ExitCode } from './parseFlags';

/** the one place where an error becomes words and an exit code */
export const showError = ({ error, json }: { error: unknown; json: boolean }): ExitCode => {
  const { file = null, line = null, mend: fix = null } = isInputError(error) ? error : {};
  if (json) {
    print(formatJson({ status: 'error', error: { message: messageOf(error), file, line, mend: fix } }));
    return 2;
  }
  printError(`rhachet-hooks: ${asPrintable(describeError(error))}\n`);
  if (fix) printError(`  to fix it: ${asPrintable(fix)}\n`);
  if (process.env.RHACHET_HOOKS_DEBUG) printError(`${(error as Error | null)?.stack}\n`);
  return 2;
};
