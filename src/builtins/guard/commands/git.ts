import { posix } from 'node:path';
import { type Args, checkedOutPathsOf, readArgs, readGit } from '../../../shell/readArgs';
import { asNativePath, resolveIn } from '../../../shell/Scope';
import { type ProgramCall, type Trace, UNKNOWN } from '../../../shell/Trace';
import { statOf } from '../../../support/realPath';
import { isInTemporaryFolder } from '../places';
import type { Danger } from './Danger';

const DISCARDS: Danger = {
  does: "discards uncommitted changes, which may be the user's",
  instead: 'Set them aside with `git stash push`',
};
const CLEANS: Danger = {
  does: 'deletes untracked files, which git cannot bring back',
  instead: 'Use `git stash push -u`',
};
const OVERWRITES_REMOTE: Danger = {
  does: 'overwrites history on the remote',
  instead: 'Push your own branch, with `--force-with-lease`',
};
const REWRITES_SHARED: Danger = {
  does: 'rewrites a branch that others build on',
  instead: 'Undo a commit with `git revert`',
  asks: true,
};
const DROPS_STASH: Danger = {
  does: 'throws away stashed work',
  instead: 'Leave it, or apply it with `git stash pop`',
};
const DROPS_BRANCH: Danger = {
  does: 'deletes a branch that may not be merged',
  instead: 'Use `git branch -d`, which refuses to lose commits',
};
const ERASES_HISTORY: Danger = {
  does: 'erases history for good',
  instead: 'Do it in a fresh clone, or use a plain `git gc`',
};

const GENERATED =
  /(?:^|\/)(?:dist|build|out|target|coverage|generated|node_modules|tmp|\.next|__(?:snapshots|pycache)__)(?:\/|$)/;
// This matches a wildcard, a pathspec's magic, a list known only at run time, or a path spelt as a folder.
const MANY = /[*?\ufffc\ufffd]|^:|(?:^|\/)\.{0,2}$/;

const isFolder = (path: string, folder: string): boolean =>
  statOf(asNativePath(resolveIn(folder, path)))?.isDirectory() === true;

/** Tells whether a path takes in work that the agent has not named. The edit tool could change one file anyway. */
const isSweeping = (path: string, folder: string): boolean =>
  !(GENERATED.test(posix.normalize(path)) && !/^[:/]/.test(path)) &&
  (MANY.test(path) || isFolder(path, folder));

/** Gives the folder that `git clone` or `git worktree add` makes. */
const checkoutMadeBy = ({ name, args, cwd }: ProgramCall): { verb: string; folder: string } | undefined => {
  const git = name === 'git' ? readGit(args) : undefined;
  if (git?.verb !== 'clone' && git?.verb !== 'worktree') return undefined;
  const [first = '', folder = posix.basename(first, '.git')] = readArgs(
    git.rest,
    'b B o c j branch origin config jobs depth filter reference reason',
  ).operands;
  if (git.verb === 'worktree' && first !== 'add') return undefined;
  return { verb: git.verb, folder: resolveIn(resolveIn(cwd, git.folder), folder) };
};

/** A checkout that the same command has just made holds nobody's work. This gives the verb that made it. */
const makerOf = (folder: string, earlier: ProgramCall[]): string | undefined =>
  (isInTemporaryFolder(folder) || !folder.includes(UNKNOWN)) && !statOf(asNativePath(`${folder}/.git`))
    ? earlier.map(checkoutMadeBy).find((made) => made?.folder === folder)?.verb
    : undefined;

const SHARED_BRANCH =
  /^:?(?:refs\/heads\/)?(?:main|master|trunk|develop|prod|production|staging|release(?:\/.*)?)$/;
// A folder such as `docs` or `test` often shares its name with a branch, which git then prefers.
const UNLIKE_A_BRANCH = /^src$|\//;
// This keeps the time linear in a command of thousands of programs.
const MAX_LOOKED_BACK = 100;
const AT_ONCE = /^(?:now|all|0)/;

interface Rule {
  /** These options take a value. */
  valued?: string;
  danger: Danger;
  applies: (args: Args, git: { folder: string; configs: string[]; earlier: () => ProgramCall[] }) => boolean;
}

const checksOutMany: Rule['applies'] = (args, { folder }) => {
  const { has, afterDashes } = args;
  if (has('pathspec-from-file') || (has('f force') && afterDashes.length === 0)) return true;
  // These settle a conflict, or ask about each change.
  if (has('p m patch ours theirs merge conflict b B orphan')) return false;
  const [first = ''] = args.operands;
  const named =
    afterDashes.length === 0 && UNLIKE_A_BRANCH.test(first) && isFolder(first, folder) ? [first] : [];
  return [...named, ...checkedOutPathsOf(args)].some((path) => isSweeping(path, folder));
};

const restoresMany: Rule['applies'] = ({ has, operands }, { folder }) =>
  (has('W worktree') || !has('S staged')) &&
  !has('p patch ours theirs m merge') &&
  (has('pathspec-from-file') || operands.some((path) => isSweeping(path, folder)));

const cleansMany: Rule['applies'] = ({ has, operands }, { folder, configs }) =>
  !has('i interactive') &&
  (has('f force') || configs.some((config) => /^clean\.requireforce=/i.test(config))) &&
  (operands.length === 0 || operands.some((path) => isSweeping(path, folder)));

// `apply` and then `drop` are the same as `pop`.
const dropsStash: Rule['applies'] = ({ operands: [verb, entry] }, { earlier }) =>
  verb === 'clear' ||
  (verb === 'drop' && !earlier().some(({ args }) => args.join(' ') === `stash apply ${entry ?? ''}`.trim()));

const overwritesRemote = ({ has, operands }: Args): boolean => {
  const deleted = has('d delete') ? operands : operands.filter((ref) => ref[0] === ':');
  return (
    has('f force mirror prune') ||
    operands.some((ref) => ref[0] === '+') ||
    deleted.some((ref) => SHARED_BRANCH.test(ref) && !ref.includes('release/'))
  );
};

const RULES = new Map<string, Rule>(
  Object.entries({
    reset: { danger: DISCARDS, applies: ({ has }) => has('hard') },
    checkout: { valued: 'b B orphan', danger: DISCARDS, applies: checksOutMany },
    switch: {
      valued: 'c C create force-create',
      danger: DISCARDS,
      applies: ({ has }) => has('f force discard-changes'),
    },
    restore: { valued: 's source', danger: DISCARDS, applies: restoresMany },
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
    clean: { valued: 'e exclude', danger: CLEANS, applies: cleansMany },
    push: { valued: 'o push-option repo', danger: OVERWRITES_REMOTE, applies: overwritesRemote },
    stash: { valued: 'm message', danger: DROPS_STASH, applies: dropsStash },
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

export const losesUnsavedWork = (danger: Danger | undefined): 'edited' | 'all' | undefined =>
  danger === DISCARDS ? 'edited' : danger === CLEANS ? 'all' : undefined;

/** The state of the repository shows whether these would lose anything: see losesNothing.ts. */
export const canGitTell = (danger: Danger): boolean => [DISCARDS, CLEANS, DROPS_BRANCH].includes(danger);

export const runsBefore = (run: ProgramCall, { runs }: Trace): ProgramCall[] =>
  runs.slice(0, runs.indexOf(run)).slice(-MAX_LOOKED_BACK);

/** .what = Reads a call of git, knowing which options of its verb take a value. */
export const readGitCall = (
  run: ProgramCall,
): { verb: string; args: Args; folder: string; configs: string[] } => {
  const { verb, rest, configs, folder } = readGit(run.args);
  return { verb, configs, args: readArgs(rest, RULES.get(verb)?.valued), folder: resolveIn(run.cwd, folder) };
};

/** A lease with no value protects nobody's commits once they have been fetched, which editors do by themselves. */
const rewritesSharedBranch = ({ has, operands, valuesOf }: Args): boolean =>
  has('force-with-lease') &&
  !valuesOf('force-with-lease').some((lease) => lease.includes(':')) &&
  (has('all branches') || operands.slice(1).some((ref) => SHARED_BRANCH.test(ref.replace(/^.*:/, ''))));

/** .what = Gives the work that a git command could destroy, whatever the repository holds. */
export const dangerOfGit = (run: ProgramCall, trace: Trace): Danger | undefined => {
  if (run.name !== 'git') return undefined;
  const { verb, args, folder, configs } = readGitCall(run);
  const rule = RULES.get(verb);
  if (!rule || args.has('n dry-run h')) return undefined;
  const earlier = (): ProgramCall[] => runsBefore(run, trace);
  if (!rule.applies(args, { folder, configs, earlier }))
    return verb === 'push' && rewritesSharedBranch(args) ? REWRITES_SHARED : undefined;
  if (verb === 'push') return rule.danger;
  const maker = makerOf(verb === 'worktree' ? resolveIn(folder, args.operands[1] ?? '') : folder, earlier());
  // A worktree has its own files, but shares its branches, stashes and history.
  return maker === 'clone' || (maker && losesUnsavedWork(rule.danger)) ? undefined : rule.danger;
};
