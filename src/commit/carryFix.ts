import { RUNTIME_AUTHOR } from '../domain/author';
import { describeError, isInputError } from '../domain/errors';
import type { FileChange, Snapshot } from '../domain/Snapshot';
import { once } from '../domain/values';
import { planSync } from '../hooks-sync/planSync';
import { type Configs, readConfigs } from '../hooks-sync/readConfigs';
import { surveyProject } from '../hooks-sync/survey';
import { type PlannedCommit, warn } from './PendingCommit';

/** those whom the fix is not about, so that a user's uncommitted edits to their entries stay */
const listBystanders = ({ survey, plan }: PlannedCommit, configs: Configs): string[] => {
  const fixed = new Set(plan.findings.map(({ author }) => author));
  // what concerns a file as a whole is worked out from all the declared hooks
  if (fixed.has(null) || fixed.has(RUNTIME_AUTHOR)) for (const { author } of survey.roles) fixed.add(author);
  return [
    ...survey.roles.map(({ author }) => author),
    ...survey.brains.flatMap((brain) => configs.open(brain).owners),
    ...Object.keys(configs.lock().hooks),
  ].filter((author) => author !== RUNTIME_AUTHOR && !fixed.has(author));
};

/** the copy's own declarations may be ahead of the commit's, and a file that agrees with them needs no fix */
const listOwnChanges = async (copy: Snapshot, commit: PlannedCommit): Promise<FileChange[] | null> => {
  try {
    const survey = await surveyProject({ snapshot: copy, options: commit.flags });
    return planSync({ ...survey, brains: commit.survey.brains, frozen: commit.survey.frozen }).changes;
  } catch (error) {
    if (isInputError(error)) return null;
    throw error;
  }
};

/**
 * .what = the commit's fix, for another copy of the files: the working copy, or the index that outlasts the commit
 * .why = a copy with edits of its own needs a plan of its own, and one that cannot be planned is left as it is
 */
export const carryFix = async (
  input: { copy: Snapshot; name: string },
  commit: PlannedCommit,
): Promise<FileChange[]> => {
  const { copy, name } = input;
  const { survey, plan } = commit;
  const ownChanges = once(() => listOwnChanges(copy, commit));
  const replanned = once(async () => {
    const configs = await readConfigs({ snapshot: copy });
    return planSync({ ...survey, configs, frozen: [...survey.frozen, ...listBystanders(commit, configs)] })
      .changes;
  });

  const carry = async (change: FileChange): Promise<FileChange[]> => {
    const text = await copy.read(change.path);
    if (text === change.before) return [change];
    // deleted by the user, or left out by a sparse checkout
    if (text === null) return [];
    const isSameFile = ({ path }: FileChange): boolean => path === change.path;
    if ((await ownChanges())?.some(isSameFile) === false) return [];
    return (await replanned()).filter(isSameFile);
  };
  const carried = plan.changes.map((change) =>
    carry(change).catch((error: unknown) => {
      if (!isInputError(error)) throw error;
      warn(
        `${name} of ${change.path} was left as it is: ${describeError(error)}. Fix that, then run \`rhachet-hooks sync\`.`,
      );
      return [];
    }),
  );
  return (await Promise.all(carried)).flat();
};
