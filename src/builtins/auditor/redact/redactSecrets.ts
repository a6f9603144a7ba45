import { applyCuts } from '../../../support/text';
import { findSecretShapes } from '../../secrets/findSecrets';
import { findByName } from './byName';
import { findByPlace } from './byPlace';
import { findByShape } from './byShape';

export const MARKER = '[redacted]';

/**
 * .what = Puts a marker in place of each secret. `isId` spares a text that only looks generated.
 * .why = Masking too much costs a log little, so this also hides values that the guard would let through.
 */
export const redactSecrets = async (text: string, { isId = false } = {}): Promise<string> => {
  // Blanks of the same length join continued lines, and keep every position.
  const joined = text.replace(/\\\r?\n|(?<= )[`^]\r?\n/g, (ending) => ' '.repeat(ending.length));
  const known = await findSecretShapes(text);
  const spans = [
    ...known.map(({ value, index }) => ({ pos: index, end: index + value.length })),
    ...findByName(joined),
    ...findByPlace(joined),
    ...(isId ? [] : findByShape(joined)),
  ];
  return applyCuts(
    text,
    spans.map(({ pos, end }) => ({ pos, end, text: MARKER })),
  );
};
