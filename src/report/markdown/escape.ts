import { asPrintable, countOf } from '../../support/text';

/** the start of a text, and words for what is left out: the tail of a command must never vanish unnoticed */
export const shorten = ({ text, most }: { text: string; most: number }): [shown: string, note: string] => {
  if (text.length <= most) return [text, ''];
  const shown = text.slice(0, most).replace(/[\ud800-\udbff]$/, '');
  return [shown, `… and ${countOf(text.length - shown.length, 'more character')}, not shown`];
};

const MOST_CHARACTERS = 1000;

// a quotation or a word, and the punctuation after it
const PHRASE = /(`[^`]+`|"[^"]+"|\S+?)([.,:;]?)(?!\S)/g;
// GH-1 would become a link to an issue
const PLAIN_WORD = /^\(?(?!gh-)[a-z\d]+(['-][a-z]+)*\)?[.,:;]?$/i;

/** a run of backticks that is longer than any in the text */
const fenceFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least));

/** anyone's text as a code span, where GitHub sees no mention, link or HTML */
export const asCode = (text: string): string => {
  const [shown, note] = shorten({ text: asPrintable(text), most: MOST_CHARACTERS });
  const fence = fenceFor(shown, 1);
  const padding = /^$|^[` ]|[` ]$/.test(shown) ? ' ' : '';
  return `${fence}${padding}${shown}${padding}${fence}${note && ` **${note}**`}`;
};

/** a sentence with someone's text in it: plain words stay prose, and all else becomes code */
export const asProse = (text: string): string => {
  const [shown, note] = shorten({ text: asPrintable(text), most: MOST_CHARACTERS });
  const prose = shown.replace(PHRASE, (whole, phrase: string, stop: string) =>
    PLAIN_WORD.test(whole) ? whole : asCode(phrase.replace(/^`([^`]+)`$/, '$1')) + stop,
  );
  return `${prose}${note && ` **${note}**`}`;
};

/** a bare pipe ends a cell, even inside a code span */
export const asRow = (cells: string[]): string =>
  `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;

/** the lines must be printable */
export const asCodeBlock = ({ language, lines }: { language: string; lines: string[] }): string => {
  const text = lines.join('\n');
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
};

/** the lines must be Markdown, and the headings ours */
export const asTable = ({ headings, rows }: { headings: string[]; rows: string[] }): string =>
  [asRow(headings), asRow(headings.map(() => '---')), ...rows].join('\n');
