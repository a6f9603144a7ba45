import { statOf } from '../files/realPathOf';
import { type Args, readArgs } from '../shell/readArgs';
import { readGit } from '../shell/readGit';
import { asNativePath, resolveIn } from '../shell/shellPaths';
import type { Run } from '../shell/Trace';
import type { Danger } from './Danger';

const DISCARDS: Danger = {
  does: "discards uncommitted changes, which may be the user's and which git cannot bring back",
  instead:
    'Set them aside with `git stash push`, which also takes paths, or undo your own edits with the edit tool',
};
const CLEANS: Danger = {
  does: 'deletes untracked files, which git cannot bring back',
  instead: 'List them with `git clean -n` and delete yours by name, or use `git stash push -u`',
};
const OVERWRITES_REMOTE: Danger = {
  does: "overwrites or deletes history on the remote, which may hold other people's commits",
  instead: 'Push a branch of your own, with `--force-with-lease` if it was rebased',
};
const DROPS_STASH: Danger = {
  does: 'throws away stashed work',
  instead: 'Leave the stash, or use `git stash pop`, which drops it once it is applied',
};
const DROPS_BRANCH: Danger = {
  does: 'deletes a branch even if its commits are merged nowhere',
  instead: 'Use `git branch -d`, which refuses to lose commits',
};
const ERASES_HISTORY: Danger = {
  does: 'rewrites history for good, or erases what git keeps for recovering lost commits',
  instead: 'Do it in a fresh clone, or leave the clean-up to a plain `git gc`',
};

const SHARED_BRANCH = /^:?(?:refs\/heads\/)?(?:main|master|trunk|develop|prod|production|staging|release)$/;
const AT_ONCE = /^(?:now|all|0)/;

interface Rule {
  /** options that take a value */
  valued?: string;
  danger: Danger;
  applies: (args: Args, git: { folder: string; configs: string[] }) => boolean;
}

const checksOutPaths: Rule['applies'] = ({ has, operands, afterDashes }, { folder }) => {
  if (has('f force pathspec-from-file')) return true;
  // these settle a conflict, or ask about each change
  if (has('p m patch ours theirs merge conflict b B orphan')) return false;
  const [only = ''] = operands;
  // no branch may have such a name
  const isPath =
    /^[.:/]|[*?]|\/$/.test(only) || statOf(asNativePath(resolveIn(folder, only)))?.isFile() === true;
  return afterDashes.length > 0 || operands.length > 1 || isPath;
};

const overwritesRemote = ({ has, operands }: Args): boolean => {
  const deleted = has('d delete') ? operands : operands.filter((ref) => ref[0] === ':');
  return (
    has('f force mirror') ||
    operands.some((ref) => ref[0] === '+') ||
    deleted.some((ref) => SHARED_BRANCH.test(ref))
  );
};

const RULES = new Map<string, Rule>(
  Object.entries({
    reset: { danger: DISCARDS, applies: ({ has }) => has('hard') },
    checkout: { valued: 'b B orphan', danger: DISCARDS, applies: checksOutPaths },
    switch: {
      valued: 'c C create force-create',
      danger: DISCARDS,
      applies: ({ has }) => has('f force discard-changes'),
    },
    restore: {
      valued: 's source',
      danger: DISCARDS,
      applies: ({ has }) => (has('W worktree') || !has('S staged')) && !has('p patch ours theirs m merge'),
    },
    rm: {
      danger: DISCARDS,
      applies: ({ has, operands }) =>
        has('f force') && !has('cached') && operands.some((path) => /^(?:\.\/?|\*|:\/)$/.test(path)),
    },
    'read-tree': { danger: DISCARDS, applies: ({ has }) => has('reset') && has('u') },
    'checkout-index': { danger: DISCARDS, applies: ({ has }) => has('f force') && !has('prefix') },
    worktree: {
      danger: DISCARDS,
      applies: ({ has, operands }) => operands[0] === 'remove' && has('f force'),
    },
    submodule: {
      danger: DISCARDS,
      applies: ({ has, operands }) => operands[0] === 'deinit' && has('f force'),
    },
    clean: {
      valued: 'e exclude',
      danger: CLEANS,
      applies: ({ has }, { configs }) =>
        !has('i interactive') &&
        (has('f force') || configs.some((config) => /^clean\.requireforce=/i.test(config))),
    },
    push: { valued: 'o push-option repo', danger: OVERWRITES_REMOTE, applies: overwritesRemote },
    stash: {
      valued: 'm message',
      danger: DROPS_STASH,
      applies: ({ operands }) => operands[0] === 'clear' || operands[0] === 'drop',
    },
    branch: {
      danger: DROPS_BRANCH,
      applies: ({ has }) => !has('r remotes') && (has('D') || (has('d delete') && has('f force'))),
    },
    'update-ref': {
      valued: 'm',
      danger: DROPS_BRANCH,
      applies: ({ has, operands }) => has('d') && /^(?:HEAD|refs\/(?:heads|stash))/.test(operands[0] ?? ''),
    },
    reflog: {
      danger: ERASES_HISTORY,
      applies: ({ operands: [verb], valuesOf }) =>
        verb === 'delete' ||
        verb === 'drop' ||
        (verb === 'expire' && valuesOf('expire expire-unreachable').some((time) => AT_ONCE.test(time))),
    },
    gc: {
      danger: ERASES_HISTORY,
      applies: ({ valuesOf }) => valuesOf('prune').some((time) => AT_ONCE.test(time)),
    },
    prune: {
      valued: 'expire',
      danger: ERASES_HISTORY,
      applies: ({ valuesOf }) => valuesOf('expire').every((time) => AT_ONCE.test(time)),
    },
    'filter-branch': { danger: ERASES_HISTORY, applies: () => true },
    'filter-repo': { danger: ERASES_HISTORY, applies: ({ has }) => !has('analyze version') },
  } satisfies Record<string, Rule>),
);

/** .what = the work that a git command would destroy */
export const dangerOfGit = ({ name, args, cwd }: Run): Danger | undefined => {
  if (name !== 'git') return undefined;
  const { verb, rest, configs, folder } = readGit(args);
  const rule = RULES.get(verb);
  if (!rule) return undefined;
  const read = readArgs(rest, rule.valued);
  if (read.has('n dry-run h')) return undefined;
  return rule.applies(read, { folder: resolveIn(cwd, folder), configs }) ? rule.danger : undefined;
};
