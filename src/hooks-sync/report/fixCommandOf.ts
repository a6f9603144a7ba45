import type { SyncOptions } from '../../domain/SyncOptions';
import { quoteForShell } from '../../domain/text/quoteForShell';

/** how to start the command where the package is, or is not, a dependency */
export const launcherOf = (hasRuntime: boolean): string =>
  hasRuntime ? 'npx rhachet-hooks' : 'npx github:ehmpathy/rhachet-hooks-action';

/** the `sync` that makes the same plan as a check with these options */
export const fixCommandOf = (input: {
  launcher: string;
  options: SyncOptions & { cwd?: string };
}): string => {
  const { cwd = '.', roles = [], brains = [], prune } = input.options;
  const args = [
    ...(cwd === '.' ? [] : ['--cwd', cwd]),
    ...(roles.length > 0 ? ['--roles', roles.join(',')] : []),
    ...(brains.length > 0 ? ['--brains', brains.join(',')] : []),
    ...(prune ? ['--prune'] : []),
  ];
  return [input.launcher, 'sync', ...args.map(quoteForShell)].join(' ');
};
