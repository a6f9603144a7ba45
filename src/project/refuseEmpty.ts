import { InputError } from '../domain/errors';
import { isCertain, type Problem } from '../domain/Problem';
import { findConfigPath } from '../roles/loadFileRole';
import { ownCommand } from '../support/launcher';
import type { Project } from './Project';

const isBound = ({ roles, owners }: Project): boolean => roles.length + owners.length > 0;

const toError = ({ message, file, line, fix }: Problem): InputError =>
  new InputError(message, { file, line, fix: fix ?? undefined });

/** A check with nothing to check does not pass. Hand-written hooks are enough, and need no role. */
export const refuseEmpty = async (project: Project): Promise<void> => {
  if (isBound(project) || (project.prune && project.configs.lock().exists)) return;
  const configs = await project.listConfigs();
  if (configs.some(({ hooks, faults, unjudged }) => hooks.length > 0 || unjudged || faults.some(isCertain)))
    return;
  // A config that could not be read may well have hooks.
  const [fault] = configs.flatMap(({ faults }) => faults);
  if (fault) throw toError(fault);
  throw new InputError(`no role is named and no agent's config has a hook, so there is nothing to check`, {
    code: 'nothing-to-check',
    fix: `name a role, as in \`${ownCommand()} init --roles guard --hooks\`, or with --roles`,
  });
};

/** For the commands that work on roles alone. */
export const refuseWithoutRole = async (project: Project): Promise<void> => {
  if (project.whyNoAgent) throw project.whyNoAgent;
  if (isBound(project)) return;
  const configFile = await findConfigPath(project);
  throw new InputError('no role is named and no hook has an owner, so there is nothing to check', {
    code: 'nothing-to-check',
    fix: configFile
      ? `to bind the hooks of ${configFile}, add rhachet-hooks to the devDependencies of a package.json`
      : `name a role, as in \`${ownCommand()} init --roles guard\`, or with --roles`,
  });
};

/** For `init` and the DAO, which report no health, and must not say that they have bound hooks which cannot run. */
export const refuseDiscarded = async ({
  agents,
  listConfigs,
}: Pick<Project, 'agents' | 'listConfigs'>): Promise<void> => {
  const discarded = (await listConfigs()).find(
    ({ agent, file, state }) => state === 'discarded' && agents.includes(agent) && file === agent.configFile,
  );
  if (discarded) throw toError(discarded.faults.at(-1) as Problem);
};
