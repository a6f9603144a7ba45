import { isPackageAuthor } from '../domain/author';
import { type DeclaredCommand, type DeclaredRole, describeSource } from '../domain/DeclaredRole';
import { DoubtError } from '../domain/errors';
import type { Notice } from '../domain/Finding';
import { groupBy } from '../domain/groupBy';
import type { Snapshot } from '../domain/Snapshot';
import { listBuiltinRoles } from './builtinRoles';
import { findRoleByName, indexRoles } from './findRoleByName';
import { findUntaggedRoles } from './findUntaggedRoles';
import { listLinkedRoles } from './listLinkedRoles';
import { isRoleFileName, type RoleName } from './listNamedRoles';
import { loadFileRole } from './loadFileRole';
import { loadPackageRoles, loadWorkspaceRoles, type OfferedRole } from './loadPackageRoles';
import type { Manifest } from './readManifest';

interface Input {
  snapshot: Snapshot;
  manifest: Manifest | null;
  names: RoleName[];
  /** the authors of the entries in the configs and the lock file */
  owners: string[];
  untagged?: DeclaredCommand[];
  prune: boolean;
}

/** the project's own dependencies, and its workspaces' only where those leave a name or an owner unanswered */
const loadOffered = async (
  input: Input & { sought: string[]; builtins: DeclaredRole[] },
): Promise<OfferedRole[]> => {
  const { snapshot, manifest, builtins } = input;
  if (!manifest) return [];
  const offered = await loadPackageRoles({ snapshot, manifests: [manifest] });
  const { answering } = indexRoles({ offered, builtins });
  if (input.sought.every((name) => answering(name).length > 0)) return offered;
  const authors = new Set(offered.map(({ author }) => author));
  return offered.concat(
    (await loadWorkspaceRoles({ snapshot, manifest })).filter(({ author }) => !authors.has(author)),
  );
};

/** one author must mean one set of hooks, or the winner would be an accident of order */
const refuseUnsure = (chosen: (DeclaredRole | OfferedRole)[], offered: OfferedRole[]): void => {
  const byAuthor = groupBy([...chosen, ...offered], ({ author }) => author);
  for (const role of chosen) {
    if ('flaw' in role) throw role.flaw;
    const rival = byAuthor
      .get(role.author)
      ?.find((other) => other !== role && JSON.stringify(other.hooks) !== JSON.stringify(role.hooks));
    if (rival)
      throw new DoubtError(
        `${describeSource(role.source)} and ${describeSource(rival.source)} both declare ${role.author}`,
        {
          mend: 'keep one of them, or give one another slug',
        },
      );
  }
};

/** the roles whose hooks the configs should hold, sorted by author: the named, else the linked, and the kept */
export const chooseRoles = async (input: Input): Promise<{ roles: DeclaredRole[]; notices: Notice[] }> => {
  const { snapshot, manifest, names, prune } = input;
  const isNoneNamed = names.every(({ isImplied }) => isImplied);
  if (prune && isNoneNamed)
    throw new DoubtError('pruning with no named role would remove every hook', {
      mend: 'name the roles to keep, with --roles or the "roles" setting',
    });

  const builtins = listBuiltinRoles(manifest?.settings ?? {});
  const slugs = names.filter(({ name }) => !isRoleFileName(name));
  const owners = new Set(prune ? [] : input.owners.filter(isPackageAuthor));
  const links = isNoneNamed ? listLinkedRoles(snapshot).filter((name) => !name.startsWith('.this/')) : [];
  const offered = await loadOffered({
    ...input,
    builtins,
    sought: [...slugs.map(({ name }) => name), ...owners, ...links],
  });

  const index = indexRoles({ offered, builtins });
  const named = [
    ...slugs.map((named) => findRoleByName(named, index)),
    ...(await Promise.all(
      names.filter(({ name }) => isRoleFileName(name)).map((named) => loadFileRole({ snapshot, named })),
    )),
    // a link outlives its package, so one that leads nowhere is no error
    ...links.flatMap(index.answering),
  ];
  const namedAuthors = new Set(named.map(({ author }) => author));
  const untagged = prune ? [] : (input.untagged ?? []);
  for (const author of findUntaggedRoles({ untagged, named, offered, owners })) owners.add(author);
  const kept = offered.filter(({ author }) => !namedAuthors.has(author) && owners.has(author));
  refuseUnsure([...named, ...kept], offered);

  const byAuthor = new Map([...named, ...kept].map((role) => [role.author, role]));
  const keptNames = [...new Set(kept.map(({ repo, slug }) => `${repo}/${slug}`))].join(', ');
  const message = `not named, but kept current because they own hooks here: ${keptNames}. Name them, or remove their hooks with --prune.`;
  return {
    roles: [...byAuthor.values()].sort((a, b) => (a.author < b.author ? -1 : 1)),
    notices: kept.length > 0 ? [{ kind: 'kept', message }] : [],
  };
};
