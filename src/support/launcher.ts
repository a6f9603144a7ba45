import type { SyncOptions } from '../domain/Settings';
import { quoteForTerminal } from './text';

/**
 * Says how to start our command, with or without the package as a dependency. Before an install, a plain npx
 * would fetch whatever the registry has under our name. From version 12, npm needs `--allow-git`.
 */
export const launcherOf = (hasRuntime: boolean): string =>
  hasRuntime ? 'npx --no-install rhachet-hooks' : 'npx --allow-git=root github:ehmpathy/rhachet-hooks-action';

/** Gives the flags that make a command plan as these options do. */
export const flagsOf = ({
  cwd = '.',
  roles = [],
  brains = [],
  prune,
}: SyncOptions & { cwd?: string }): string[] => [
  ...(cwd === '.' ? [] : ['--cwd', cwd]),
  ...(roles.length > 0 ? ['--roles', roles.join(',')] : []),
  ...(brains.length > 0 ? ['--brains', brains.join(',')] : []),
  ...(prune ? ['--prune'] : []),
];

/** Gives the `sync` command that makes the same plan as a check with these options. */
export const fixCommandOf = (input: { launcher: string; options: SyncOptions & { cwd?: string } }): string =>
  [input.launcher, 'sync', ...flagsOf(input.options).map(quoteForTerminal)].join(' ');
