import { MAX_DETAIL_LENGTH, summarize } from '../step/summarize';

// a here-string (<<<) has no body, and `1 << 2` is a shift
const HEREDOC_START = /(?<!<)<<-?[ \t]*\\?(?:'([^'\n]{1,99})'|"([^"\n]{1,99})"|([a-z_][\w.-]*))/gi;

/** inside `bash -c '…'`, the closing quote follows the end word on its line */
const endsBody = (line: string, word: string): boolean => {
  const text = line.trim();
  return text.startsWith(word) && /^(?:$|['")])/.test(text.slice(word.length));
};

/** agents write whole files through here-documents; a `<<` whose end word never comes was only text */
const omitHeredocs = (command: string): string => {
  const kept: string[] = [];
  let body: string[] = [];
  let awaited: string[] = [];
  for (const line of command.split('\n')) {
    const word = awaited.at(-1);
    if (word === undefined) {
      awaited = Array.from(line.matchAll(HEREDOC_START), (match) => match.slice(1).join('')).reverse();
      kept.push(line);
    } else if (endsBody(line, word)) {
      awaited.pop();
      body = [];
      kept.push('…', line);
    } else body.push(line);
  }
  return kept.concat(body).join('\n');
};

export const summarizeCommand = (command: string): Promise<string> =>
  summarize(omitHeredocs(command), MAX_DETAIL_LENGTH);
