/**
 * `*` stands for any text, slashes included. It takes one pass, where a regular expression could backtrack
 * for minutes.
 */
export const matchesWildcard = (pattern: string, text: string): boolean => {
  const [first = '', ...pieces] = pattern.split('*');
  const last = pieces.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;

  let end = first.length;
  for (const piece of pieces) {
    const start = text.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return text.length - last.length >= end && text.endsWith(last);
};
