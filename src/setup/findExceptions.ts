import { claudeCode } from '../adapters/registry';
import type { DeclaredCommand } from '../domain/DeclaredRole';
import { CLAUDE_TOOLS, namesInMatcher } from '../domain/matcher';
import { groupBy } from '../domain/values';
import type { Hook } from '../project/Hook';
import { describeDeclared } from '../project/listHooks';
import type { Project } from '../project/Project';
import { foldersOf } from '../project/readEntries';
import { jobOf } from '../project/sameJob';

/** Another agent's own tool names cannot be compared, so only Claude Code's can tell two hooks apart. */
const areApart = (...matchers: string[]): boolean => {
  const [ours, theirs] = matchers.map(namesInMatcher);
  if (!ours || !theirs?.every((name) => CLAUDE_TOOLS.includes(name))) return false;
  return !ours.some((name) => theirs.includes(name));
};

/** Gives, for a hook of Claude Code, the hooks of other agents' configs that do its job. */
export const openExceptions = async ({
  hooks,
  root,
}: Project): Promise<(hook: DeclaredCommand) => Hook[]> => {
  const live = (await hooks()).filter(
    ({ agent, origin, command, skippedBecause }) =>
      agent !== claudeCode && origin === 'hand-written' && command && !skippedBecause,
  );
  const byJob = groupBy(live, jobOf);
  const folders = foldersOf(claudeCode, root);
  return (declaration) => {
    const hook = { ...describeDeclared(declaration), folders };
    return (byJob.get(jobOf(hook)) ?? []).filter((other) => !areApart(hook.matcher, other.matcher));
  };
};
