import { randomUUID } from 'node:crypto';
import { info, warning } from '@actions/core';
import { asPrintable } from '../../domain/text/asPrintable';
import { shorten } from './shorten';

// the runner cuts an annotation at 4,096 characters, and does not say so
const MOST_CHARACTERS = 1200;

/** the runner obeys `::command::` after any indent and `##[command]` anywhere, unless it is told to stop */
export const logAsText = (text: string): void => {
  const resume = randomUUID();
  info(`::stop-commands::${resume}\n${text.trimEnd()}\n::${resume}::`);
};

/** up to three lines of anyone's text as an annotation's message */
export const asAnnotation = (lines: string[]): string =>
  lines
    .map((line) =>
      shorten({ text: asPrintable(line), most: MOST_CHARACTERS })
        .join(' ')
        .trimEnd(),
    )
    .join('\n');

export const warn = (message: string): void => warning(asAnnotation([message]));
