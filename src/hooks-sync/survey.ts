import { authorOfCopy } from '../domain/author';
import type { PlanPart } from '../domain/Plan';
import { notice, type Problem } from '../domain/Problem';
import { COPIES_FOLDER, listBoundCopies } from '../domain/RoleCopy';
import { noticeUnenforced } from '../project/denyRules';
import type { Project } from '../project/Project';
import { readProject } from '../project/readProject';
import { refuseSparse } from '../project/refuseSparse';
import { readRhachetScripts } from '../roles/readRhachetScripts';
import { listWords } from '../shell/listWords';
import { ownCommand } from '../support/launcher';
import { findOtherRuntime, type OtherRuntime } from './chooseRuntime';

/** A reading that has no error, with all else that a plan is made from. */
export interface Survey extends Project {
  otherRuntime?: OtherRuntime;
  /** The authors whose entries stay as they are, whatever they declare. */
  frozen: string[];
  /** This removes the copies of roles that the settings no longer name. */
  unnamedCopies?: Partial<PlanPart>;
}

const noticeScripts = ({ manifest }: Project): Problem[] => {
  const scripts = readRhachetScripts({ ...manifest, listWords })
    .filter(({ lacksSync }) => lacksSync)
    .map(({ script }) => `"${script}"`);
  const message = `rhachet's own hook sync, in ${scripts.join(' and ')}, misplaces after-tool and compaction hooks again. To have ours follow it, run \`${ownCommand()} init --hooks\`, which adds a post script.`;
  return scripts.length > 0 ? [notice('rhachet-resyncs', message, { file: 'package.json' })] : [];
};

/** A copy goes with its entries. One that has none may have been committed ahead of the setting that names it. */
const planUnnamedCopies = async ({ snapshot, roles, owners }: Project): Promise<Partial<PlanPart>> => {
  const bound = listBoundCopies(roles);
  const all = (await snapshot.list(COPIES_FOLDER)) ?? [];
  const names = all.filter((name) => !bound.includes(name));
  if (names.length === 0) return {};
  const isRemovable = (name: string): boolean =>
    owners.some((owner) => `${owner}/`.startsWith(`${authorOfCopy(name)}/`));
  return (await import('../roles/copies/changeCopy')).planCopyRemoval({ snapshot, names, isRemovable });
};

/** Nothing is written on a doubt, so the reading's error is thrown here, before a plan exists. */
export const toSurvey = async (project: Project): Promise<Survey> => {
  await refuseSparse(project);
  if (project.error) throw project.error;
  const otherRuntime = await findOtherRuntime(project);
  // Only the project's own version can add the role that enforces them.
  const unenforced = otherRuntime?.isPinned ? 0 : project.unenforced;
  const notices = [
    ...project.notices,
    ...(unenforced > 0 && project.roles.length > 0 ? [noticeUnenforced(unenforced)] : []),
    ...noticeScripts(project),
  ];
  return {
    ...project,
    otherRuntime,
    frozen: [],
    unnamedCopies: await planUnnamedCopies(project),
    unenforced,
    notices,
  };
};

export const surveyProject = async (input: Parameters<typeof readProject>[0]): Promise<Survey> =>
  toSurvey(await readProject(input));
