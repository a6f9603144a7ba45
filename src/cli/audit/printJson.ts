import { print } from '../../domain/files/print';
import { asPrintable } from '../../domain/text/asPrintable';

/** JSON leaves the C1 controls and bidirectional marks raw; their \u escapes read back the same */
export const printJson = (value: object): void =>
  print(`${JSON.stringify(value, null, 2).replace(/[^\n -~]+/g, asPrintable)}\n`);
