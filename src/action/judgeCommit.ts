import { resolve } from 'node:path';
import { DoubtError, isDoubtError } from '../domain/errors';
import { findRepoTop } from '../domain/files/ancestorsOf';
import { findProjectRoot } from '../domain/files/findProjectRoot';
import { posixRelative } from '../domain/files/posixRelative';
import type { Plan } from '../domain/Plan';
import { type GitSnapshot, openGitSnapshot } from '../git/openGitSnapshot';
import type { CommitFile } from '../git/publish/Remote';
import { type Checkout, readCheckout } from '../git/publish/readCheckout';
import { withGitConfig } from '../git/publish/withGitConfig';
import { planSync } from '../hooks-sync/planSync';
import { fixCommandOf, launcherOf } from '../hooks-sync/report/fixCommandOf';
import type { Survey } from '../hooks-sync/Survey';
import { surveyProject } from '../hooks-sync/surveyProject';
import { findPlace, fromTop, placePlan } from './placePlan';
import type { Inputs } from './readInputs';

/** every path here is from the top of the repository */
export interface Judged {
  checkout: Checkout;
  snapshot: GitSnapshot;
  /** the project's */
  folder: string;
  plan: Plan;
  /** those of the plan's changes that a commit can hold */
  files: CommitFile[];
  fixCommand: string;
  /** the files and folders that the plan was made from, found or not */
  listDecidingPaths(): Promise<string[]>;
}

const findRoots = (workingDirectory: string): { root: string; top: string } => {
  const cwd = resolve(process.env.GITHUB_WORKSPACE ?? '.', workingDirectory.replaceAll('\\', '/'));
  const root = findProjectRoot({ cwd });
  const top = findRepoTop(root);
  if (top) return { root, top };
  // the folder is no substitute: an install script may have repaired it, and the check would pass
  throw new DoubtError(`${root} is in no git repository, so there is no commit to judge`, {
    mend: 'run actions/checkout first, with git 2.31 or newer installed; if it has a `path:`, give that as `working-directory:`',
  });
};

const listDecidingPaths = async ({ roles }: Survey, snapshot: GitSnapshot): Promise<string[]> => {
  const { files, folders } = snapshot.asked();
  const asked = [...files, ...folders];
  const targets = await Promise.all(asked.map((path) => findPlace(path, snapshot)));
  // role files and linked packages are code, which loads from the folder
  const code = new Set(roles.flatMap(({ loadedFrom }) => loadedFrom));
  return [
    ...[...asked, ...code].map((path) => fromTop(path, snapshot)),
    ...targets.flatMap((place) => place?.path ?? []),
  ].filter((path) => !path.split('/').includes('node_modules'));
};

const planCommit = async (survey: Survey, snapshot: GitSnapshot): Promise<Plan> => {
  const plan = planSync(survey);
  // only a new file can be an ignored one
  if (plan.changes.every(({ before }) => before !== null)) return plan;
  const { leaveOutIgnored } = await import('./leaveOutIgnored');
  return leaveOutIgnored({ snapshot, plan, hasConfigs: survey.configs.paths.length > 0 });
};

const judge = async ({ options }: Inputs, snapshot: GitSnapshot): Promise<Judged> => {
  const [checkout, survey] = await Promise.all([
    readCheckout(snapshot),
    surveyProject({ snapshot, options }),
  ]);
  const folder = fromTop('.', snapshot);
  return {
    checkout,
    snapshot,
    folder,
    ...(await placePlan(await planCommit(survey, snapshot), snapshot)),
    fixCommand: fixCommandOf({
      launcher: launcherOf(survey.hasRuntime),
      options: { ...options, cwd: folder },
    }),
    listDecidingPaths: () => listDecidingPaths(survey, snapshot),
  };
};

/** plans from the files of HEAD, whatever has become of them in the folder */
export const judgeCommit = async (inputs: Inputs): Promise<Judged> => {
  const { root, top } = findRoots(inputs.workingDirectory);
  // in a container job the checkout belongs to another user, and git would refuse to read it
  Object.assign(process.env, withGitConfig([['safe.directory', top.replaceAll('\\', '/')]]));
  const snapshot = openGitSnapshot({ root, source: { revision: 'HEAD' } });
  try {
    return await judge(inputs, snapshot);
  } catch (error) {
    if (!isDoubtError(error) || !error.file) throw error;
    const file =
      (await findPlace(posixRelative(root, resolve(root, error.file)), snapshot))?.path ??
      fromTop(error.file, snapshot);
    throw new DoubtError(error.message, { file, line: error.line, mend: error.mend });
  }
};
