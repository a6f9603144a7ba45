import { countOf } from '../../domain/text/countOf';

/** the start of a text, and words for what is left out: the tail of a command must never vanish unnoticed */
export const shorten = ({ text, most }: { text: string; most: number }): [shown: string, note: string] => {
  if (text.length <= most) return [text, ''];
  const shown = text.slice(0, most).replace(/[\ud800-\udbff]$/, '');
  return [shown, `… and ${countOf(text.length - shown.length, 'more character')}, not shown`];
};

/** as many whole lines as fit */
export const takeLines = (input: {
  lines: Iterable<string>;
  room: number;
}): { taken: string[]; isAll: boolean } => {
  const taken: string[] = [];
  let { room } = input;
  for (const line of input.lines) {
    room -= line.length + 1;
    if (room < 0) return { taken, isAll: false };
    taken.push(line);
  }
  return { taken, isAll: true };
};
