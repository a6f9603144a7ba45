import { join, resolve } from 'node:path';
import { InputError, isInputError } from '../domain/errors';
import type { CheckedPlan, Plan } from '../domain/Plan';
import { type Snapshot, withChanges } from '../domain/Snapshot';
import { type GitSnapshot, ifPlaceable, openGitSnapshot } from '../git/openGitSnapshot';
import type { CommitFile } from '../git/publish/Remote';
import { type Checkout, isPartialClone, readCheckout } from '../git/publish/readCheckout';
import { withGitConfig } from '../git/spawnGit';
import { judgeHealth } from '../health/judgeHealth';
import { planSync } from '../hooks-sync/planSync';
import { type Survey, surveyProject } from '../hooks-sync/survey';
import { checkOwnRoles } from '../library/checkOwnRoles';
import { withHealth } from '../library/checkProject';
import { findProjectRoot } from '../project/findProject';
import { dependsOnRuntime, readManifest } from '../roles/readManifest';
import { fixCommandOf, spellForTeam } from '../support/launcher';
import { findRepoTop, posixRelative } from '../support/paths';
import { addRepairs, type RepairedCommit } from './addRepairs';
import { leaveOutIgnored } from './leaveOutIgnored';
import { openOrigin } from './openOrigin';
import { fromTop, placeChanges, placePlan } from './placePlan';
import type { Inputs } from './readInputs';
import type { Trigger } from './readTrigger';

/** Every path here is from the top of the repository. */
export interface CheckedCommit {
  checkout: Checkout;
  snapshot: GitSnapshot;
  /** This is the project as it will be once `files` are committed. Its paths start at the project. */
  synced: Snapshot;
  /** This is the project's folder. */
  folder: string;
  plan: CheckedPlan;
  /** These are the plan's changes that a commit can hold. */
  files: CommitFile[];
  /** In `mode: fix`, this is what the Action's own pull request holds, where a hook has a repair. */
  repaired?: RepairedCommit;
  fixCommand: string;
  /** Lists the files and folders that the plan was made from, whether they exist or not. */
  listDecidingPaths(): Promise<string[]>;
}

const findRoots = (workingDirectory: string): { root: string; top: string } => {
  const cwd = resolve(process.env.GITHUB_WORKSPACE ?? '.', workingDirectory.replaceAll('\\', '/'));
  const root = findProjectRoot({ cwd });
  const top = findRepoTop(root);
  if (top) return { root, top };
  // The folder cannot stand in for the commit: an install script may have repaired it, and the check would pass.
  throw new InputError(`${root} is in no git repository, so there is no commit to judge`, {
    fix: 'run actions/checkout first, with git 2.31 or newer installed; if it has a `path:`, give that as `working-directory:`',
  });
};

const listDecidingPaths = async (
  { roles }: Survey,
  asked: string[],
  snapshot: GitSnapshot,
): Promise<string[]> => {
  const targets = await Promise.all(asked.map((path) => ifPlaceable(snapshot.locate(path))));
  // Role files and linked packages are code, which loads from the folder.
  const code = new Set(roles.flatMap(({ loadedFrom }) => loadedFrom));
  return [
    ...[...asked, ...code].map((path) => fromTop(path, snapshot)),
    ...targets.flatMap((place) => place?.path ?? []),
  ].filter((path) => !path.split('/').includes('node_modules'));
};

const planCommit = async (survey: Survey, snapshot: GitSnapshot): Promise<Plan> => {
  const plan = planSync(survey);
  // Only a new file can be an ignored one.
  if (plan.changes.every(({ before }) => before !== null)) return plan;
  return leaveOutIgnored({ snapshot, plan, hasConfigs: survey.configs.paths.length > 0 });
};

const checkSnapshot = async (
  { options, mode }: Inputs,
  snapshot: GitSnapshot,
): Promise<Omit<CheckedCommit, 'checkout'>> => {
  spellForTeam(await dependsOnRuntime({ snapshot, manifest: await readManifest({ snapshot }) }));
  const survey = await surveyProject({ snapshot, options });
  const folder = fromTop('.', snapshot);
  const plan = await planCommit(survey, snapshot);
  // The files that the health check reads from here on do not affect the fix.
  const asked = survey.listAsked();
  const checked = withHealth(plan, await checkOwnRoles(survey, await judgeHealth(survey)));
  const files = await placeChanges(plan.changes, snapshot);
  const hasRepairs = mode === 'fix' && checked.repairs.length > 0;
  return {
    snapshot,
    folder,
    synced: withChanges(snapshot, plan.changes),
    plan: await placePlan(checked, snapshot),
    files,
    ...(hasRepairs && { repaired: await addRepairs({ plan: checked, files, snapshot }) }),
    fixCommand: fixCommandOf({ ...options, cwd: folder }),
    listDecidingPaths: () => listDecidingPaths(survey, asked, snapshot),
  };
};

/** Opens the files of HEAD, whatever has become of them in the folder. */
export const openCommit = async (inputs: Inputs, trigger: Trigger): Promise<GitSnapshot> => {
  const { root, top } = findRoots(inputs.workingDirectory);
  // In a container job the checkout belongs to another user, and git would refuse to read it.
  Object.assign(process.env, withGitConfig([['safe.directory', top.replaceAll('\\', '/')]]));
  if (!inputs.token || trigger.isElsewhere || !isPartialClone(join(top, '.git')))
    return openGitSnapshot({ root, source: { revision: 'HEAD' } });

  // A sparse checkout lacks some files of its own commit, and may have kept no credentials to fetch them with.
  const checkout = await readCheckout({ top });
  const { env, close } = openOrigin({ inputs, trigger, checkout });
  process.once('exit', close);
  return openGitSnapshot({ root, source: { revision: checkout.sha, env } });
};

export const checkCommit = async (inputs: Inputs, snapshot: GitSnapshot): Promise<CheckedCommit> => {
  const { root } = snapshot;
  try {
    const checkingOut = readCheckout(snapshot);
    const checking = snapshot.unlessGitFailed(checkSnapshot(inputs, snapshot));
    // Both fail where there is no commit, and the first one's error explains it better.
    await Promise.allSettled([checkingOut, checking]);
    return { checkout: await checkingOut, ...(await checking) };
  } catch (error) {
    if (!isInputError(error) || !error.file) throw error;
    const file =
      (await ifPlaceable(snapshot.locate(posixRelative(root, resolve(root, error.file)))))?.path ??
      fromTop(error.file, snapshot);
    throw new InputError(error.message, { file, line: error.line, fix: error.mend, code: error.code });
  }
};
