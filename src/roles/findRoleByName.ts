import type { DeclaredRole } from '../domain/DeclaredRole';
import { DoubtError } from '../domain/errors';
import { groupBy } from '../domain/groupBy';
import { suggest } from '../domain/text/suggest';
import type { RoleName } from './listNamedRoles';
import type { OfferedRole } from './loadPackageRoles';

const fullNameOf = (role: DeclaredRole | OfferedRole): string =>
  `${'repo' in role ? role.repo : 'rhachet-hooks'}/${role.slug}`;

export interface RoleIndex {
  all: DeclaredRole[];
  /** the roles that a slug, a `repo/role` or an author could mean */
  answering(name: string): DeclaredRole[];
}

/** a package's role takes a bare name from a built-in one */
export const indexRoles = ({
  offered,
  builtins,
}: {
  offered: OfferedRole[];
  builtins: DeclaredRole[];
}): RoleIndex => {
  const keyings = [
    ({ slug }: DeclaredRole): string => slug,
    fullNameOf,
    ({ author }: DeclaredRole): string => author,
  ];
  const indexes = [offered, builtins].flatMap((roles) =>
    keyings.map((keyOf) => groupBy<DeclaredRole, string>(roles, keyOf)),
  );
  return {
    all: [...offered, ...builtins],
    answering: (name) => indexes.find((index) => index.has(name))?.get(name) ?? [],
  };
};

export const findRoleByName = ({ name, locate }: RoleName, { all, answering }: RoleIndex): DeclaredRole => {
  const matches = answering(name);
  const candidates = [...new Set(matches.map(fullNameOf))];
  if (matches[0] && candidates.length === 1) return matches[0];
  if (matches[0])
    throw new DoubtError(`the role "${name}" is in more than one package`, {
      ...locate(),
      mend: `name one of ${candidates.join(', ')}`,
    });

  const known = all.map((role) => (name.includes('/') ? fullNameOf(role) : role.slug));
  throw new DoubtError(`unknown role "${name}"${suggest({ word: name, known })}`, {
    ...locate(),
    mend: `add its package as a dependency, or name one of ${[...new Set(all.map(fullNameOf))].join(', ')}`,
  });
};
