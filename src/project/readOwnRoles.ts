import { realpathSync } from 'node:fs';
import { claudeCode } from '../adapters/registry';
import { type DeclaredHook, type DeclaredRole, isCommand } from '../domain/DeclaredRole';
import { once } from '../domain/values';
import { PROJECT_DIR, suffixOf } from '../roles/expandRoleRoot';
import { loadOwnPackage, ROLE_PACKAGE } from '../roles/loadPackageRoles';
import { isRoleFile, loadFolderRoles } from '../roles/loadRolesAt';
import { posixRelative } from '../support/paths';
import { listHooks } from './listHooks';
import type { Project } from './Project';

/** The roles that a repository publishes for others, with their paths leading into the repository itself. */
export interface OwnRoles {
  roles: DeclaredRole[];
  /** These hooks run code that comes with the role. Any other path is one in the project that binds it. */
  withOwnCode: Set<DeclaredHook>;
}

/** Gives the name of the role package whose source this project is. */
export const ownPackageOf = ({ manifest }: Project): string | null => {
  const name = String(manifest?.document.value.name);
  return ROLE_PACKAGE.test(name) ? name : null;
};

const mentions = (hook: DeclaredHook, text: string): boolean =>
  isCommand(hook) && [hook.command, ...(hook.args ?? [])].some((word) => word.includes(text));

/** The package is loaded as if it were installed, since only then do its own paths differ from its user's. */
const readPackage = async ({ root, manifest }: Project, name: string): Promise<OwnRoles> => {
  const installedAt = `node_modules/${name}`;
  const withOwnCode = new Set<DeclaredHook>();
  const move = (word: string): string => word.replaceAll(`${installedAt}/`, '').replaceAll(installedAt, '.');
  const bringHome = (hook: DeclaredHook): DeclaredHook => {
    if (!isCommand(hook) || !mentions(hook, installedAt)) return hook;
    const moved = {
      ...hook,
      command: move(hook.command.replace(/^node_modules/, './$&')),
      args: hook.args?.map(move),
    };
    withOwnCode.add(moved);
    return moved;
  };
  const loaded = await loadOwnPackage({ root, name, manifest: manifest?.document.value ?? {} });
  return {
    roles: loaded.map((role) => ({ ...role, root: '.', hooks: role.hooks.map(bringHome) })),
    withOwnCode,
  };
};

export const bindsRoles = ({ settings, roles, owners }: Project): boolean =>
  settings.roles !== undefined || roles.length + owners.length > 0;

const readFolders = async (project: Project, { cwd, takesPlugin }: Search): Promise<OwnRoles> => {
  const { root, snapshot } = project;
  const load = async (folder: string): Promise<DeclaredRole[]> => {
    const names = (await snapshot.list(folder)) ?? [];
    const isRole = names.some(isRoleFile) || (takesPlugin && names.includes('.claude-plugin'));
    return isRole ? loadFolderRoles({ snapshot, folder }) : [];
  };
  const here = cwd ? posixRelative(root, realpathSync.native(cwd)) : '.';
  const isBoundHere = project.roles.some((role) => role.root === here);
  let roles = here === '.' || isBoundHere ? [] : await load(here);
  if (roles.length === 0 && !bindsRoles(project)) {
    const folders = ((await snapshot.list('roles')) ?? []).sort().map((name) => `roles/${name}`);
    roles = (await Promise.all(['.', ...folders].map(load))).flat();
  }
  const hooks = roles.flatMap(({ hooks, root = '.' }) =>
    hooks.filter((hook) => mentions(hook, PROJECT_DIR + suffixOf(root))),
  );
  return { roles, withOwnCode: new Set(hooks) };
};

interface Search {
  /** Where the command was started. A role in that folder is the only one that is meant. */
  cwd?: string;
  /** `check` leaves a plugin out, as it judges the hooks of every plugin anyway. */
  takesPlugin?: boolean;
}

/**
 * .what = Finds the roles of a role package's source, of a repository that binds none, or of the folder where a command starts.
 * .why = Where the settings name roles, a role file that they leave out is switched off, and must not pass for bound.
 */
export const readOwnRoles = async (project: Project, search: Search = {}): Promise<OwnRoles | null> => {
  const name = ownPackageOf(project);
  const own = await (name ? readPackage(project, name) : readFolders(project, search));
  return own.roles.length > 0 ? own : null;
};

/** Gives the project as it would be with these roles bound. */
export const withRoles = (project: Project, roles: DeclaredRole[]): Project => {
  const agents = project.agents.length > 0 ? project.agents : [claudeCode];
  const view: Project = { ...project, roles, agents, hooks: once(() => listHooks(view)) };
  return view;
};
