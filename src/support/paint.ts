import { fstatSync } from 'node:fs';
import { styleText } from 'node:util';

export type Colour = 'red' | 'green' | 'yellow' | 'cyan' | 'bold' | 'dim';

/** Colours a text, or leaves it as it is. */
export type Paint = (colour: Colour, text: string) => string;

export const plain: Paint = (_colour, text) => text;

/** Colours are used on a terminal and where FORCE_COLOR asks for them, but never under NO_COLOR. */
export const choosePaint = (): Paint => {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  // The stat spares a pipe the cost of opening process.stdout.
  const isWanted = FORCE_COLOR
    ? FORCE_COLOR !== '0'
    : TERM !== 'dumb' && fstatSync(1).isCharacterDevice() && process.stdout.isTTY;
  return isWanted && !NO_COLOR ? (colour, text) => styleText(colour, text, { validateStream: false }) : plain;
};
