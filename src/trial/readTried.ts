import type { DeclaredRole } from '../domain/DeclaredRole';
import type { Problem } from '../domain/Problem';
import type { SyncOptions } from '../domain/Settings';
import { planSync } from '../hooks-sync/planSync';
import { toSurvey } from '../hooks-sync/survey';
import type { Project } from '../project/Project';
import { bindsRoles, ownPackageOf, readOwnRoles, withRoles } from '../project/readOwnRoles';
import { readFolder } from '../project/readProject';

/** What `try` and `test` play. */
export interface Tried {
  project: Project;
  /** The repository publishes these roles and does not bind them, but they are played as if it did. */
  unbound: DeclaredRole[];
  drift: Problem[];
  /** The command started in a role's folder, so the roles and cases of the project around it are left out. */
  isRoleAlone?: boolean;
}

/** Reads the project around a folder and, in a role's own repository, that role too. */
export const readTried = async (options: SyncOptions & { cwd?: string }): Promise<Tried> => {
  const survey = await toSurvey(await readFolder(options));
  const drift = planSync(survey).findings;
  const isLinked = survey.roles.some(
    ({ source }) => source.kind === 'package' && source.name === ownPackageOf(survey),
  );
  const own = isLinked ? null : await readOwnRoles(survey, { cwd: options.cwd ?? '.', takesPlugin: true });
  if (!own) return { project: survey, unbound: [], drift };
  if (!ownPackageOf(survey) && bindsRoles(survey))
    return { project: withRoles(survey, own.roles), unbound: own.roles, drift: [], isRoleAlone: true };
  return { project: withRoles(survey, [...survey.roles, ...own.roles]), unbound: own.roles, drift };
};
