// Git shows the repository as it is before the command starts. So each answer here also allows for the
// command's earlier steps, and where one of those makes the state unsure, the answer is no.
import { join } from 'node:path';
import { type Change, hasOwnCommits, listBranches, listChanges, listDiffering } from '../../../git/losses';
import { checkedOutPathsOf } from '../../../shell/readArgs';
import { asNativePath, resolveIn } from '../../../shell/Scope';
import { isUnknown, type ProgramCall, type Trace } from '../../../shell/Trace';
import { findRepoTop } from '../../../support/paths';
import { statOf } from '../../../support/realPath';
import { CACHE, isBuildOutput } from '../places';
import { readGitCall, runsBefore } from './git';

type GitCall = ReturnType<typeof readGitCall>;

interface Question {
  cwd: string;
  call: GitCall;
  /** These are the command's earlier calls of git. */
  earlier: GitCall[];
}

/** These put into the files what was safe elsewhere, or change what counts as untracked. */
const unsettles = ({ verb, args: { operands, has } }: GitCall): boolean =>
  (verb === 'stash' && /^(?:pop|branch)$/.test(operands[0] ?? '')) ||
  (verb === 'reset' && !has('hard') && operands.some((operand) => operand !== 'HEAD')) ||
  /^(?:update-ref|update-index|symbolic-ref)$/.test(verb);

/** Tells whether an earlier step has put all edits into a stash, and with `others` the untracked files too. */
const isStashed = ({ earlier, call }: Question, others = false): boolean =>
  earlier.some(
    ({ verb, folder, args: { operands, has } }) =>
      verb === 'stash' &&
      folder === call.folder &&
      /^(?:|push|save.*)$/.test(operands.join(' ')) &&
      !has('p k S patch keep-index staged') &&
      (!others || has('u a include-untracked all')),
  );

const hasEarlier = ({ earlier }: Question, verbs: RegExp): boolean =>
  earlier.some(({ verb }) => verbs.test(verb));

/** Gives the commit that is checked out once the earlier steps have run, and the branch that they leave it on. */
const headOf = async ({
  cwd,
  call,
  earlier,
}: Question): Promise<{ head: string; branch?: string; names: string[] }> => {
  const { names, current } = await listBranches({ cwd });
  let state = { head: current ?? 'HEAD', branch: current };
  for (const { verb, folder, args } of earlier) {
    if (!/^(?:checkout|switch)$/.test(verb) || folder !== call.folder || args.afterDashes.length > 0)
      continue;
    const [made] = args.valuesOf('b B c C create force-create');
    const [start = state.head] = args.operands;
    state = { head: start, branch: made ?? start };
  }
  return { ...state, names };
};

// A deleted file is still in the last commit.
const isEdit = ({ code }: Change): boolean => /[MATU]|DD/.test(code);

/** Tells whether writing the files of `source` would leave every edit and every untracked file in some commit. */
const overwritesNothing = async (
  question: Question,
  { source, pathspecs }: { source?: string; pathspecs?: string[] },
): Promise<boolean> => {
  const { cwd } = question;
  const changes = isStashed(question) ? [] : await listChanges({ cwd, pathspecs });
  // With no source the files are written from the index, which keeps what is staged.
  if (changes.some((change) => isEdit(change) && (source !== undefined || change.code[1] !== ' ')))
    return false;
  if (source === undefined || source === 'HEAD') return true;
  const added = await listDiffering({ cwd, commits: ['HEAD', source], onlyAdded: true });
  return !added.some((path) => statOf(join(findRepoTop(cwd) ?? cwd, path)));
};

const resetsNothing = async (question: Question): Promise<boolean> => {
  const { cwd, call, earlier } = question;
  const [source = 'HEAD'] = call.args.operands;
  if (!(await overwritesNothing(question, { source }))) return false;
  if (source === 'HEAD') return true;
  // `git branch keep && git reset --hard HEAD~2` moves commits to another branch.
  if (
    earlier.some(
      ({ verb, args }) =>
        /^(?:branch|tag)$/.test(verb) && args.operands.length === 1 && !args.has('d D m M delete move list'),
    )
  )
    return true;
  if (hasEarlier(question, /^(?:commit|reset)$/)) return false;
  const { head, branch } = await headOf(question);
  const kept = [source.replace(/^(?:HEAD|@)(?=$|[~^])|^(?=@\{)/, head)];
  return !(await hasOwnCommits({ cwd, tip: head, kept, without: branch ? [branch] : [], withRemotes: true }));
};

const checksOutNothing = async (question: Question): Promise<boolean> => {
  const { cwd, call } = question;
  const { operands, afterDashes, has } = call.args;
  if (has('B C force-create')) return false;
  // `git checkout src` names a folder, unless git finds a branch of that name.
  const isPath =
    operands.length === 1 &&
    afterDashes.length === 0 &&
    statOf(join(cwd, operands[0] ?? '')) &&
    !has('f force');
  const pathspecs = call.verb === 'switch' ? [] : isPath ? operands : checkedOutPathsOf(call.args);
  const source =
    operands.length > pathspecs.length ? operands[0] : pathspecs.length === 0 ? 'HEAD' : undefined;
  return overwritesNothing(question, { source, pathspecs });
};

const cleansNothing = async (question: Question): Promise<boolean> => {
  const { operands, has } = question.call.args;
  // Another commit may ignore other files, and these two verbs leave tracked files untracked.
  if (hasEarlier(question, /^(?:rm|restore)$/)) return false;
  const switches = question.earlier.filter(
    ({ verb, args }) =>
      /^(?:checkout|switch|reset)$/.test(verb) && args.operands.length > args.afterDashes.length,
  );
  for (const { args } of switches) {
    const differing = await listDiffering({ cwd: question.cwd, commits: ['HEAD', args.operands[0] ?? ''] });
    if (differing.some((path) => path.endsWith('.gitignore'))) return false;
  }
  const changes = await listChanges({
    cwd: question.cwd,
    pathspecs: operands.length > 0 ? operands : ['.'],
    others: has('x X') ? 'ignored' : 'untracked',
  });
  return !changes.some(({ code, path }) => {
    const plain = path.replace(/\/$/, '');
    if (code === '!!') return !CACHE.test(plain) && !isBuildOutput(plain);
    // An earlier step may put back a `.gitignore` that hides a file now, or unstage a new file.
    if (code !== '??') return question.earlier.length > 0 && (code[0] === 'A' || path.endsWith('.gitignore'));
    return !has('X') && !CACHE.test(plain) && !isStashed(question, true);
  });
};

const removesNothing = async ({ cwd: from, call }: Question): Promise<boolean> => {
  const cwd = asNativePath(resolveIn(from, call.args.operands[1] ?? ''));
  if (!statOf(join(cwd, '.git'))?.isFile()) return false;
  const changes = await listChanges({ cwd, others: 'untracked' });
  return (
    !changes.some((change) => isEdit(change) || (change.code === '??' && !CACHE.test(change.path))) &&
    !(await hasOwnCommits({ cwd, tip: 'HEAD', kept: [], without: [], withRemotes: true }))
  );
};

/** A squashed branch has commits of its own, but every file that it changed is the same in `base`. */
const isSquashedInto = async ({
  cwd,
  tip,
  base,
}: {
  cwd: string;
  tip: string;
  base: string;
}): Promise<boolean> => {
  const changed = await listDiffering({ cwd, commits: [`${base}...${tip}`] }).catch(() => []);
  if (changed.length === 0) return false;
  const differing = new Set(await listDiffering({ cwd, commits: [base, tip] }));
  return !changed.some((path) => differing.has(path));
};

const dropsNothing = async (question: Question, trace: Trace): Promise<boolean> => {
  const { cwd, call, earlier } = question;
  if (hasEarlier(question, /^commit$/)) return false;
  const { head, names } = await headOf(question);
  const calls = trace.runs.filter(({ name }) => name === 'git').map(readGitCall);
  const deletes = ({ args }: GitCall): boolean =>
    args.has('d D delete') || args.operands.some((ref) => ref[0] === ':');
  const without = calls.flatMap((each) =>
    each.verb === 'branch' && deletes(each) ? each.args.operands : [],
  );
  const withRemotes = !calls.some((each) => each.verb === 'push' && deletes(each));
  const isMadeHere = (name: string): boolean =>
    calls.some(({ verb, args }) =>
      verb === 'worktree'
        ? args.operands.includes(name) && args.has('b B')
        : args.valuesOf('b B c C create').includes(name),
    ) ||
    earlier.some(
      ({ verb, args }) => verb === 'branch' && args.options.length === 0 && args.operands[0] === name,
    );

  for (const name of call.args.operands) {
    if (!names.includes(name)) {
      if (isMadeHere(name)) continue;
      return false;
    }
    const tip = `refs/heads/${name}`;
    if (!(await hasOwnCommits({ cwd, tip, kept: [], without, withRemotes }))) continue;
    const bases = [head, 'origin/HEAD'].filter((base) => !without.includes(base));
    if (!(await Promise.all(bases.map((base) => isSquashedInto({ cwd, tip, base })))).includes(true))
      return false;
  }
  return true;
};

const ANSWERS: Record<string, (question: Question, trace: Trace) => Promise<boolean>> = {
  reset: resetsNothing,
  checkout: checksOutNothing,
  switch: checksOutNothing,
  restore: (question) => {
    const { operands, has, valuesOf } = question.call.args;
    const [source = has('S staged') ? 'HEAD' : undefined] = valuesOf('s source');
    return overwritesNothing(question, { source, pathspecs: operands });
  },
  clean: cleansNothing,
  worktree: removesNothing,
  branch: dropsNothing,
};

/** .what = Tells whether git shows that a call which discards work has none to discard. */
export const losesNothing = async (input: {
  run: ProgramCall;
  trace: Trace;
  deadline: number;
}): Promise<boolean> => {
  const { run, trace, deadline } = input;
  const call = readGitCall(run);
  const before = runsBefore(run, trace);
  const earlier = before.filter(({ name }) => name === 'git').map(readGitCall);
  const answer = Object.hasOwn(ANSWERS, call.verb) ? ANSWERS[call.verb] : undefined;
  const isUnsure =
    run.isRemote ||
    [call.folder, ...run.args].some(isUnknown) ||
    call.args.has('pathspec-from-file') ||
    /GIT_(?:DIR|WORK_TREE|INDEX_FILE)|--git-dir|--work-tree|core\.(?:worktree|excludes)/i.test(
      trace.command,
    ) ||
    // A name that git would take for an option must not reach it.
    [call, ...earlier].some(({ args }) =>
      [...args.operands, ...args.valuesOf('s source')].some((word) => word[0] === '-'),
    ) ||
    earlier.some(unsettles) ||
    trace.changes.some(
      (change) =>
        (change.how === 'move' || change.path.endsWith('.gitignore')) &&
        change.run !== run &&
        change.run?.name !== 'git',
    );
  if (!answer || isUnsure) return false;

  let timer: NodeJS.Timeout | undefined;
  const tooSlow = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, deadline - Date.now(), false);
  });
  const answered = answer({ cwd: asNativePath(call.folder), call, earlier }, trace).catch(() => false);
  return Promise.race([answered, tooSlow]).finally(() => clearTimeout(timer));
};
