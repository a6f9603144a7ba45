import { fstatSync } from 'node:fs';
import { styleText } from 'node:util';
import { type Paint, plain } from '../hooks-sync/report/Paint';

/** colours on a terminal, and where FORCE_COLOR asks for them, but never under NO_COLOR */
export const choosePaint = (): Paint => {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  // the stat spares a pipe the cost of opening process.stdout
  const isWanted = FORCE_COLOR
    ? FORCE_COLOR !== '0'
    : TERM !== 'dumb' && fstatSync(1).isCharacterDevice() && process.stdout.isTTY;
  return isWanted && !NO_COLOR ? (colour, text) => styleText(colour, text, { validateStream: false }) : plain;
};
