import { printError } from '../../domain/files/print';
import { asPrintable } from '../../domain/text/asPrintable';

export const warn = (message: string): void => printError(`rhachet-hooks: ${asPrintable(message)}\n`);
