/** a stretch of a text, and what stands in its place */
export interface Cut {
  pos: number;
  end: number;
  text: string;
}

/** cuts that overlap become one, with the text of the first */
export const applyCuts = (source: string, cuts: Cut[]): string => {
  let kept = '';
  let at = 0;
  for (const { pos, end, text } of cuts.toSorted((a, b) => a.pos - b.pos)) {
    if (pos >= at) kept += source.slice(at, pos) + text;
    at = Math.max(at, end);
  }
  return kept + source.slice(at);
};
