import { existsSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DoubtError } from '../errors';
import { ancestorsInRepoOf } from './ancestorsOf';

/** the nearest folder of the repository with a package.json or Claude Code settings, else the folder itself */
export const findProjectRoot = (input: { cwd: string }): string => {
  if (!statSync(input.cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new DoubtError(`there is no folder ${input.cwd}`, { mend: "name the project's folder" });
  const start = realpathSync.native(input.cwd);
  const isRoot = (folder: string): boolean =>
    existsSync(join(folder, 'package.json')) || existsSync(join(folder, '.claude/settings.json'));
  return isRoot(start) ? start : (ancestorsInRepoOf(start)?.find(isRoot) ?? start);
};
