import { describeError, isDoubtError, messageOf } from '../domain/errors';
import { print, printError } from '../domain/files/print';
import { asPrintable } from '../domain/text/asPrintable';
import { formatJson } from '../domain/text/formatJson';
import type { ExitCode } from './Command';

/** the one place where an error becomes words and an exit code */
export const showError = ({ error, json }: { error: unknown; json: boolean }): ExitCode => {
  const { file = null, line = null, mend = null } = isDoubtError(error) ? error : {};
  if (json) {
    print(formatJson({ status: 'error', error: { message: messageOf(error), file, line, mend } }));
    return 2;
  }
  printError(`rhachet-hooks: ${asPrintable(describeError(error))}\n`);
  if (mend) printError(`  to mend it: ${asPrintable(mend)}\n`);
  if (process.env.RHACHET_HOOKS_DEBUG) printError(`${(error as Error | null)?.stack}\n`);
  return 2;
};
