import { basename, relative } from 'node:path';
import type { SyncOptions } from '../domain/Settings';
import { findProgram } from './findProgram';
import { findPackageFolder, isWithin } from './paths';
import { quoteForTerminal } from './text';

const NAME = 'rhachet-hooks';

/**
 * Says how anyone can start our command, with or without the package as a dependency. Before an install, a
 * plain npx would fetch whatever the registry has under our name. From version 12, npm needs `--allow-git`.
 */
export const launcherOf = (hasRuntime: boolean): string =>
  hasRuntime ? 'npx --no-install rhachet-hooks' : 'npx --allow-git=root github:ehmpathy/rhachet-hooks-action';

/** Says how to start the install that a folder has, or else the one on the PATH. */
export const findLauncher = (from: string): string | undefined => {
  if (findPackageFolder({ name: NAME, from })) return launcherOf(true);
  // The pre-commit framework puts its own install on the PATH, but only while its hook runs.
  return !process.env.PRE_COMMIT && findProgram(NAME) ? NAME : undefined;
};

/** Someone who runs a checkout, or the install of a subfolder, is told to run that again. */
const findRunningScript = (script = process.argv[1] ?? ''): string | undefined => {
  if (!['cli.js', NAME].includes(basename(script))) return undefined;
  if (isWithin(script, process.cwd())) return `node ${quoteForTerminal(relative('.', script))}`;
  return script.includes('node_modules') ? undefined : `node ${quoteForTerminal(script)}`;
};

let spelling: string | undefined;

/** Spells our command for a message, so that the reader can paste it. Every message of a run agrees. */
export const ownCommand = (): string => {
  spelling ??= findLauncher(process.cwd()) ?? findRunningScript() ?? launcherOf(false);
  return spelling;
};

/** The Action's messages are read on other machines, so what its runner has installed does not count. */
export const spellForTeam = (hasRuntime: boolean): void => {
  spelling = launcherOf(hasRuntime);
};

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
export const fixCommandOf = (options: SyncOptions & { cwd?: string }): string =>
  [ownCommand(), 'sync', ...flagsOf(options).map(quoteForTerminal)].join(' ');
