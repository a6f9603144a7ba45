import { error as annotateError, ExitCode } from '@actions/core';
import { describeError, isDoubtError } from '../../domain/errors';
import { placeOf } from './annotate';
import { asAnnotation } from './log';
import { renderFailure } from './renderPages';
import { writeSummary } from './writeSummary';

/** ends a run that could not tell whether there is drift */
export const reportDoubt = async (error: unknown): Promise<void> => {
  const { file, line, mend } = isDoubtError(error) ? error : {};
  const message = describeError(error);
  process.exitCode = ExitCode.Failure;
  annotateError(asAnnotation([message, ...(mend ? [`to mend it: ${mend}`] : [])]), placeOf({ file, line }));
  await writeSummary(
    ['### The hooks could not be checked', ...renderFailure({ message, mend }), ''].join('\n\n'),
  );
};
