import { isPackageAuthor } from '../domain/author';
import {
  type DeclaredCommand,
  type DeclaredRole,
  describeSource,
  identityOf,
  isCommand,
} from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import { notice, type Problem } from '../domain/Problem';
import type { Settings } from '../domain/Settings';
import type { Snapshot } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import { ownCommand } from '../support/launcher';
import { isSparseCheckout } from '../support/stateFolder';
import { IF_NEWER, suggest } from '../support/suggest';
import { listBuiltinRoles } from './builtinRoles';
import { findDisablers } from './disableHooks';
import { loadNamedPaths } from './loadNamedPaths';
import { loadPackageRoles, loadWorkspaceRoles, type OfferedRole } from './loadPackageRoles';
import { isRoleFileName, listLinkedRoles, type RoleName } from './namedRoles';
import type { Manifest } from './readManifest';

const fullNameOf = (role: DeclaredRole | OfferedRole): string =>
  `${'repo' in role ? role.repo : 'rhachet-hooks'}/${role.slug}`;

interface RoleIndex {
  all: DeclaredRole[];
  /** Lists the roles that a slug, a `repo/role` or an author could mean. */
  answering(name: string): DeclaredRole[];
}

/** A package's role takes a bare name from a built-in one. */
const indexRoles = (offered: OfferedRole[], builtins: DeclaredRole[]): RoleIndex => {
  const keyings: ((role: DeclaredRole) => string)[] = [
    ({ slug }) => slug,
    fullNameOf,
    ({ author }) => author,
  ];
  const indexes = [offered, builtins].flatMap((roles) => keyings.map((keyOf) => groupBy(roles, keyOf)));
  return {
    all: [...offered, ...builtins],
    answering: (name) => indexes.find((index) => index.has(name))?.get(name) ?? [],
  };
};

const findRoleByName = ({ name, locate }: RoleName, { all, answering }: RoleIndex): DeclaredRole => {
  const matches = answering(name);
  const candidates = [...new Set(matches.map(fullNameOf))];
  if (matches[0] && candidates.length === 1) return matches[0];
  if (matches[0])
    throw new InputError(`the role "${name}" is in more than one package`, {
      ...locate(),
      fix: `name one of ${candidates.join(', ')}`,
    });

  const known = all.map((role) => (name.includes('/') ? fullNameOf(role) : role.slug));
  throw new InputError(`unknown role "${name}"${suggest({ word: name, known })}`, {
    ...locate(),
    fix: `add its package as a dependency, or name one of ${[...new Set(all.map(fullNameOf))].join(', ')}. ${IF_NEWER}`,
  });
};

/**
 * .what = Finds the roles whose hooks are all present without a tag, with their timeouts, and belong to no other role.
 * .why = Claude Code may drop the tags. Any looser match would bind a role that nobody asked for.
 */
const findUntaggedRoles = (input: {
  untagged: DeclaredCommand[];
  named: DeclaredRole[];
  offered: DeclaredRole[];
  /** The authors that still have a tag. */
  owners: Set<string>;
  settings: Settings;
}): string[] => {
  if (input.untagged.length === 0) return [];
  const unexplained = groupBy(input.untagged, identityOf);
  const explain = ({ hooks }: DeclaredRole): void => {
    for (const hook of hooks.filter(isCommand)) unexplained.delete(identityOf(hook));
  };
  const isThere = (hook: DeclaredCommand): boolean | undefined =>
    unexplained.get(identityOf(hook))?.some(({ timeout }) => timeout === hook.timeout);
  [...input.named, ...input.offered.filter(({ author }) => input.owners.has(author))].forEach(explain);

  const authors: string[] = [];
  // The largest role comes first, since it may hold all the hooks of a smaller one.
  for (const role of [...input.offered].sort((a, b) => b.hooks.length - a.hooks.length)) {
    const hooks = role.hooks
      .filter(isCommand)
      .filter((hook) => findDisablers(hook, input.settings).length === 0);
    if (hooks.length === 0 || !hooks.every(isThere)) continue;
    explain(role);
    authors.push(role.author);
  }
  return authors;
};

interface Input {
  snapshot: Snapshot;
  manifest: Manifest | null;
  settings: Settings;
  names: RoleName[];
  /** The authors of the entries in the configs and the lock file. */
  owners: string[];
  untagged?: DeclaredCommand[];
  prune: boolean;
  isOnDisk?: boolean;
}

/** Loads the project's own dependencies, and its workspaces' only if a name or an owner is still not found. */
const loadOffered = async (
  input: Input & { sought: string[]; builtins: DeclaredRole[] },
): Promise<OfferedRole[]> => {
  const { snapshot, manifest, builtins } = input;
  if (!manifest) return [];
  const offered = await loadPackageRoles({ snapshot, manifests: [manifest] });
  const { answering } = indexRoles(offered, builtins);
  if (input.sought.every((name) => answering(name).length > 0)) return offered;
  const authors = new Set(offered.map(({ author }) => author));
  const ofWorkspaces = await loadWorkspaceRoles({ snapshot, manifest });
  if (!ofWorkspaces) return offered;
  const all = offered.concat(ofWorkspaces.filter(({ author }) => !authors.has(author)));
  const gone = input.sought.find(
    (name) => isPackageAuthor(name) && !all.some(({ author }) => author === name),
  );
  if (gone && isSparseCheckout(snapshot.root))
    throw new InputError(
      `${gone} owns hooks here, and a workspace that this sparse checkout leaves out may provide it`,
      {
        fix: `check out that workspace or, if the role is gone, run \`${ownCommand()} sync --prune\``,
      },
    );
  return all;
};

/** One author must mean one set of hooks, or the winner would be an accident of order. */
const refuseInvalid = (chosen: (DeclaredRole | OfferedRole)[], offered: OfferedRole[]): void => {
  const byAuthor = groupBy([...chosen, ...offered], ({ author }) => author);
  for (const role of chosen) if ('invalid' in role) throw role.invalid;
  for (const role of new Map(chosen.map((role) => [role.author, role])).values()) {
    const rival = byAuthor
      .get(role.author)
      ?.find((other) => other !== role && JSON.stringify(other.hooks) !== JSON.stringify(role.hooks));
    if (rival)
      throw new InputError(
        `${describeSource(role.source)} and ${describeSource(rival.source)} both declare ${role.author}`,
        {
          fix: 'keep one of them, or give one another slug',
        },
      );
  }
};

/** Chooses the named roles (or else the linked ones) and the kept ones, sorted by author. */
export const chooseRoles = async (input: Input): Promise<{ roles: DeclaredRole[]; notices: Problem[] }> => {
  const { snapshot, settings, names, prune } = input;
  const isNoneNamed = names.every(({ isImplied }) => isImplied);
  if (prune && isNoneNamed)
    throw new InputError('pruning with no named role would remove every hook', {
      fix: 'name the roles to keep, with --roles or the "roles" setting',
    });

  const builtins = listBuiltinRoles(settings);
  const slugs = names.filter(({ name }) => !isRoleFileName(name));
  const owners = new Set(prune ? [] : input.owners.filter(isPackageAuthor));
  const links = isNoneNamed ? listLinkedRoles(snapshot).filter((name) => !name.startsWith('.this/')) : [];
  const offered = await loadOffered({
    ...input,
    builtins,
    sought: [...slugs.map(({ name }) => name), ...owners, ...links],
  });

  const index = indexRoles(offered, builtins);
  const named = [
    ...slugs.map((named) => findRoleByName(named, index)),
    ...(await loadNamedPaths({ ...input, names: names.filter(({ name }) => isRoleFileName(name)) })),
    // A link outlives its package, so one that leads nowhere is no error.
    ...links.flatMap(index.answering),
  ];
  const namedAuthors = new Set(named.map(({ author }) => author));
  const untagged = prune ? [] : (input.untagged ?? []);
  for (const author of findUntaggedRoles({ untagged, named, offered, owners, settings })) owners.add(author);
  const kept = offered.filter(({ author }) => !namedAuthors.has(author) && owners.has(author));
  refuseInvalid([...named, ...kept], offered);

  const byAuthor = new Map([...named, ...kept].map((role) => [role.author, role]));
  const keptNames = [...new Set(kept.map(fullNameOf))].join(', ');
  const message = `not named, but kept current because they own hooks here: ${keptNames}. Name them, or remove their hooks with --prune.`;
  return {
    roles: [...byAuthor.values()].sort((a, b) => (a.author < b.author ? -1 : 1)),
    notices: kept.length > 0 ? [notice('role-kept', message)] : [],
  };
};
