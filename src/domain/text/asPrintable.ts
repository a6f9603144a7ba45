// controls and bidirectional marks can drive a terminal, or make a command read as another
const UNPRINTABLE = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;
const SHORT_FORMS: Record<string, string> = { '\t': '\t', '\n': '\\n', '\r': '\\r' };

/** someone else's text as one inert line */
export const asPrintable = (text: string): string =>
  text.replace(UNPRINTABLE, (c) => SHORT_FORMS[c] ?? `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** each of the texts as one such line, with its line end */
export const asPrintableLines = (lines: string[]): string => `${lines.map(asPrintable).join('\n')}\n`;
