import { applyPatch, structuredPatch } from 'diff';
import { RUNTIME_AUTHOR } from '../domain/author';
import { describeError, InputError, isInputError } from '../domain/errors';
import { copyFolderOf } from '../domain/RoleCopy';
import { type FileChange, type Snapshot, withChanges } from '../domain/Snapshot';
import { once } from '../domain/values';
import { planSync } from '../hooks-sync/planSync';
import { surveyProject } from '../hooks-sync/survey';
import { type Configs, readConfigs } from '../project/readConfigs';
import { refuseWithoutRole } from '../project/refuseEmpty';
import { ownCommand } from '../support/launcher';
import type { PlannedCommit } from './PendingCommit';

/** Lists the authors that the fix is not about, so that uncommitted edits to their entries stay. */
const listBystanders = ({ survey, plan }: PlannedCommit, configs: Configs): string[] => {
  const fixed = new Set(plan.findings.map(({ author }) => author));
  // A finding about a whole file follows from all the declared hooks.
  if (fixed.has(null) || fixed.has(RUNTIME_AUTHOR)) for (const { author } of survey.roles) fixed.add(author);
  return [
    ...survey.roles.map(({ author }) => author),
    ...survey.agents.flatMap((agent) => configs.open(agent).owners),
    ...Object.keys(configs.lock().hooks),
  ].filter((author) => author !== RUNTIME_AUTHOR && !fixed.has(author));
};

/** The copy's own declarations may be ahead of the commit's, and a file that agrees with them needs no fix. */
const listOwnChanges = async (copy: Snapshot, commit: PlannedCommit): Promise<FileChange[] | null> => {
  try {
    const survey = await surveyProject({ snapshot: copy, options: commit.options });
    await refuseWithoutRole(survey);
    return planSync({ ...survey, agents: commit.survey.agents, frozen: commit.survey.frozen }).changes;
  } catch (error) {
    if (isInputError(error)) return null;
    throw error;
  }
};

// A token is a JSON key with its plain value, a string or a word. Tokens stay the same however a file is laid out.
const TOKEN = /("(?:[^"\\\n]|\\.)*")(?:\s*:\s*("(?:[^"\\\n]|\\.)*"|[\w.-]+))?|[^\s"{}[\],:]+/g;

const countTokens = (text: string | null): Map<string, number> => {
  const counts = new Map<string, number>();
  for (const [whole, key, value = ''] of (text ?? '').matchAll(TOKEN)) {
    const token = key ? key + value : whole;
    counts.set(token, (counts.get(token) ?? 0) + 1);
  }
  return counts;
};

/** Tells whether the carried fix removes text that someone added to the copy, beyond what the commit's own fix removes. */
const losesText = ({ fix, carried }: { fix: FileChange; carried: FileChange }): boolean => {
  const [staged, fixed, after] = [
    countTokens(fix.before),
    countTokens(fix.after),
    countTokens(carried.after),
  ];
  return [...countTokens(carried.before)].some(([token, count]) => {
    const inIndex = staged.get(token) ?? 0;
    const removedByFix = Math.max(0, inIndex - (fixed.get(token) ?? 0));
    return count > inIndex && count - (after.get(token) ?? 0) > removedByFix;
  });
};

// A larger patch takes long to find, and would hardly apply.
const MOST_PATCHED_LINES = 1000;

/** Applies the fix as a patch, which touches only lines that the index has too. */
const patchCopy = (fix: FileChange, text: string): FileChange | undefined => {
  const options = { context: 1, maxEditLength: MOST_PATCHED_LINES };
  const patch = structuredPatch('', '', fix.before ?? '', fix.after ?? '', '', '', options);
  const after = patch && applyPatch(text, patch);
  return after ? { path: fix.path, before: text, after } : undefined;
};

/**
 * .what = Carries the commit's fix to another copy of the files: the working copy, or the index that outlasts the
 *        commit.
 * .why = A copy with edits of its own needs its own plan, and stays as it is if no fix would keep those edits.
 */
export const carryFix = async (
  input: { copy: Snapshot; name: string },
  commit: PlannedCommit,
): Promise<FileChange[]> => {
  const { copy, name } = input;
  const { survey, plan } = commit;
  const ownChanges = once(() => listOwnChanges(copy, commit));
  const replan = async (snapshot: Snapshot): Promise<FileChange[]> => {
    const configs = await readConfigs({ snapshot });
    const frozen = [...survey.frozen, ...listBystanders(commit, configs)];
    return planSync({ ...survey, configs, frozen }).changes;
  };
  const replanned = once(() => replan(copy));

  const carry = async (fix: FileChange): Promise<FileChange | undefined> => {
    const isSameFile = ({ path }: FileChange): boolean => path === fix.path;
    // A copied role goes whole or not at all, and only where it is unedited here too.
    if (copyFolderOf(fix.path)) return (await ownChanges())?.find(isSameFile);
    const text = await copy.read(fix.path);
    if (text === fix.before) return fix;
    // A file that the user deleted, or that a sparse checkout leaves out, stays absent.
    if (text === null || text === fix.after) return undefined;
    if ((await ownChanges())?.some(isSameFile) === false) return undefined;
    const carried = (await replanned()).find(isSameFile);
    // In a file that git lacks, a person's entries look like outdated ones, so the caller backs that file up.
    if (!carried || fix.before === null || !losesText({ fix, carried })) return carried;

    const patched = patchCopy(fix, text);
    if (!patched || losesText({ fix, carried: patched }))
      throw new InputError(
        'it has edits to entries that belong in their role, which the fix would overwrite',
      );
    // This throws if the patch left the file invalid.
    await replan(withChanges(copy, [patched]));
    return patched;
  };
  const carried = plan.changes.map((fix) =>
    carry(fix).catch((error: unknown) => {
      if (!isInputError(error)) throw error;
      commit.warn(
        `${name} of ${fix.path} was left as it is: ${describeError(error)}. Fix that, then run \`${ownCommand()} sync\`.`,
      );
      return undefined;
    }),
  );
  return (await Promise.all(carried)).filter((change) => change !== undefined);
};
