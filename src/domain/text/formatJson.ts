import { asPrintable } from './asPrintable';

/** for `--json`; JSON leaves the C1 controls and bidirectional marks raw, and their escapes read back the same */
export const formatJson = (value: object): string =>
  `${JSON.stringify(value, null, 2).replace(/[^\n -~]+/g, asPrintable)}\n`;
