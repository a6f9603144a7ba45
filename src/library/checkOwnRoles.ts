import { describeError, isInputError } from '../domain/errors';
import type { Health } from '../domain/Plan';
import { notice } from '../domain/Problem';
import type { Project } from '../project/Project';
import { readOwnRoles } from '../project/readOwnRoles';
import { refuseEmpty } from '../project/refuseEmpty';

const joinHealth = (health: Health, own: Health): Health => ({
  ...health,
  broken: [...health.broken, ...own.broken],
  notices: [...health.notices, ...own.notices],
  published: own.published,
  tally: {
    ...health.tally,
    broken: health.tally.broken + own.tally.broken,
    suspect: health.tally.suspect + own.tally.suspect,
  },
});

/** Adds the verdict on the roles that the repository publishes, and refuses a check that has nothing to check. */
export const checkOwnRoles = async (project: Project, health: Health, cwd?: string): Promise<Health> => {
  const hasHooks = project.roles.length + health.handWritten + health.unjudged.length > 0;
  try {
    const own = await readOwnRoles(project, { cwd });
    if (own)
      return joinHealth(health, await (await import('../health/judgeOwnRoles')).judgeOwnRoles(project, own));
  } catch (error) {
    // A package may not be built yet, and the hooks that its repository uses can be checked all the same.
    if (!hasHooks || !isInputError(error) || error.code !== 'invalid') throw error;
    const message = `the repository's own roles were not checked: ${describeError(error)}`;
    return { ...health, notices: [...health.notices, notice('declaration-warning', message)] };
  }
  // Where the cache has counted hooks, the configs need not be read again to find one.
  if (!hasHooks) await refuseEmpty(project);
  return health;
};
