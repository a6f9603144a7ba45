import { homedir } from 'node:os';
import { basename, relative, resolve } from 'node:path';
import { realPathOf } from '../../support/realPath';
import { matchesWildcard } from '../../support/wildcard';

export type AllowList = readonly (string | RegExp)[];

/** `search` ignores the `lastIndex` that a global RegExp keeps between calls. */
export const matchesEntry = (entry: string | RegExp, text: string): boolean =>
  typeof entry === 'string' ? matchesWildcard(entry, text) : text.search(entry) >= 0;

const withSlashes = (path: string): string => path.replaceAll('\\', '/');

/** An entry with no slash names a file in any folder. Others start at the project root, `~` or `/`. */
export const isAllowedPath = ({ path, allow }: { path: string; allow: AllowList }, root: string): boolean =>
  allow.some((entry) => {
    const real = realPathOf(path, { followLast: false });
    if (typeof entry !== 'string') return matchesEntry(entry, withSlashes(relative(realPathOf(root), real)));
    const pattern = withSlashes(entry).replace(/\/$/, '/*').replaceAll('**/', '*');
    if (!pattern.includes('/')) return matchesEntry(pattern, basename(real));
    const full = resolve(root, pattern.replace(/^~(?=\/)/, homedir));
    return matchesEntry(withSlashes(realPathOf(full, { followLast: false })), withSlashes(real));
  });
