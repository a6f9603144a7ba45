import { isAbsolute, resolve } from 'node:path';
import { posixRelative } from '../../../domain/files/posixRelative';
import { MAX_DETAIL_LENGTH, summarize } from '../step/summarize';

/** from the project root, with forward slashes; a file outside of it keeps its whole path */
export const summarizePath = ({ path, root }: { path: string; root: string }): Promise<string> => {
  const absolute = resolve(root, path);
  const inner = posixRelative(root, absolute);
  return summarize(inner.startsWith('../') || isAbsolute(inner) ? absolute : inner, MAX_DETAIL_LENGTH);
};
