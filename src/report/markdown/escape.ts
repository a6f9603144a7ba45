import { asPrintable, countOf } from '../../support/text';

/** Gives the start of a text, and a note on what is left out, so that a command's end never vanishes unnoticed. */
export const shorten = ({ text, most }: { text: string; most: number }): [shown: string, note: string] => {
  if (text.length <= most) return [text, ''];
  const shown = text.slice(0, most).replace(/[\ud800-\udbff]$/, '');
  return [shown, `… and ${countOf(text.length - shown.length, 'more character')}, not shown`];
};

const MOST_CHARACTERS = 1000;

// This matches a quotation or a word, and the punctuation after it.
const PHRASE = /(`[^`]+`|"[^"]+"|\S+?)([.,:;]?)(?!\S)/g;
// GH-1 would become a link to an issue.
const PLAIN_WORD = /^→$|^\(?(?!gh-)[a-z\d]+(['-][a-z]+)*\)?[.,:;]?$/i;

/** Gives a run of backticks that is longer than any in the text. */
const fenceFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least));

/** Puts anyone's text into a code span, where GitHub sees no mention, link or HTML. */
export const asCode = (text: string): string => {
  const [shown, note] = shorten({ text: asPrintable(text), most: MOST_CHARACTERS });
  const fence = fenceFor(shown, 1);
  const padding = /^$|^[` ]|[` ]$/.test(shown) ? ' ' : '';
  return `${fence}${padding}${shown}${padding}${fence}${note && ` **${note}**`}`;
};

/** Escapes a sentence that holds someone's text. Plain words stay prose, and all else becomes code. */
export const asProse = (text: string): string => {
  const [shown, note] = shorten({ text: asPrintable(text), most: MOST_CHARACTERS });
  const prose = shown.replace(PHRASE, (whole, phrase: string, stop: string) =>
    PLAIN_WORD.test(whole) ? whole : asCode(phrase.replace(/^`([^`]+)`$/, '$1')) + stop,
  );
  return `${prose}${note && ` **${note}**`}`;
};

/** A bare pipe ends a cell, even inside a code span. */
export const asRow = (cells: string[]): string =>
  `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;

/** The lines must be printable. */
export const asCodeBlock = ({ language, lines }: { language: string; lines: string[] }): string => {
  const text = lines.join('\n');
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
};

/** The rows must be Markdown already, and the headings must be our own text. */
export const asTable = ({ headings, rows }: { headings: string[]; rows: string[] }): string =>
  [asRow(headings), asRow(headings.map(() => '---')), ...rows].join('\n');
