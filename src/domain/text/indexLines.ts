export interface LineIndex {
  /** counted from 1 */
  lineAt(offset: number): number;
  /** the blanks that start the line */
  indentAt(offset: number): string;
}

export const indexLines = (text: string): LineIndex => {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);

  const lineAt = (offset: number): number => {
    let [low, high] = [1, starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((starts[middle] as number) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(text.slice(starts[lineAt(offset) - 1], offset))?.[0] ?? '';
  return { lineAt, indentAt };
};

/** the line end that a text uses */
export const eolOf = (text: string | null): string => /\r?\n/.exec(text ?? '')?.[0] ?? '\n';
