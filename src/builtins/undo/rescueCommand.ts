import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, posix, resolve } from 'node:path';
import type { HookResult } from '../../domain/HookDefinition';
import { readGit } from '../../shell/readArgs';
import type { Trace } from '../../shell/Trace';
import { findRepoTop, isWithin } from '../../support/paths';
import { realPathOf } from '../../support/realPath';
import { findCommonGitFolder } from '../../support/stateFolder';
import type { AllowList } from '../guard/allowList';
import { allowedRunsOf } from '../guard/commands/allowCommands';
import { catchUp } from './checkpoint';
import { mayDestroyUnnamed } from './mayDestroyUnnamed';
import { rescue } from './rescue';
import { namesIn } from './store';
import { targetsOf } from './targets';

const SAYS_NOTHING_PRIVATE = /^(?:\d?[<>&|;]+\d?|-[A-Za-z]{1,3}|--[a-z-]*|\$\w+|[.*/]+)$/;

/** A command may hold a credential in any form, so a rescue keeps only its programs, flags and the files that it changes. */
const outlineOf = ({ command, runs, changes }: Trace): string => {
  const known = new Set([
    ...runs.flatMap(({ name, args }) => (name === 'git' ? [name, readGit(args).verb] : name)),
    ...runs.map(({ cwd }) => posix.basename(cwd)),
    ...changes.map(({ path }) => posix.basename(path)),
  ]);
  const outline = command.slice(0, 1000).replace(/[^\s"';]+/g, (word) => {
    const isKnown = !/[:=@]/.test(word) && known.has(posix.basename(word));
    return isKnown || SAYS_NOTHING_PRIVATE.test(word) ? word : '…';
  });
  return outline.replace(/…(?:\s+…)+/g, '…');
};

/** Lists this checkout, and then the repository's other worktrees that lie apart from it. */
const checkoutsOf = (root: string): string[] => {
  const top = realPathOf(findRepoTop(root) ?? root);
  const git = findCommonGitFolder(root);
  if (!git) return [top];
  const others = namesIn(join(git, 'worktrees'))
    .map((name) => join(git, 'worktrees', name, 'gitdir'))
    .filter((pointer) => existsSync(pointer))
    .map((pointer) => resolve(dirname(pointer), readFileSync(pointer, 'utf8').trim()))
    .concat(basename(git) === '.git' ? git : [])
    .map((dotGit) => realPathOf(dirname(dotGit)));
  return [top, ...others.filter((other) => !isWithin(other, top) && !isWithin(top, other))];
};

/** .what = Saves what a shell command is seen to destroy, in any worktree of the repository. */
export const rescueCommand = async (
  { trace, allow, isLive }: { trace: Trace; allow: AllowList; isLive: boolean },
  root: string,
): Promise<HookResult | undefined> => {
  if (isLive && mayDestroyUnnamed(trace)) await catchUp({ root, command: outlineOf(trace) });
  if (trace.changes.length === 0 && !trace.runs.some(({ name }) => name === 'git')) return undefined;
  const checkouts = checkoutsOf(root);
  const results: HookResult[] = [];
  for (const top of checkouts) {
    const targets = targetsOf({ trace, top, checkouts });
    if (targets.length === 0) continue;
    const isAllowed = ({ run }: (typeof targets)[number]): boolean => allowedRunsOf(allow, trace)(run);
    const result = await rescue({ root, top, targets, isAllowed, isLive, command: outlineOf(trace) });
    if (result?.blocked) return result;
    if (result) results.push(result);
  }
  return results[0];
};
