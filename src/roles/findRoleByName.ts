import type { DeclaredRole } from '../domain/DeclaredRole';
import { DoubtError } from '../domain/errors';
import { suggest } from '../domain/text/suggest';
import type { RoleName } from './listNamedRoles';
import type { OfferedRole } from './loadPackageRoles';

const fullNameOf = (role: DeclaredRole | OfferedRole): string =>
  `${'repo' in role ? role.repo : 'rhachet-hooks'}/${role.slug}`;

const answersTo = (role: DeclaredRole, name: string): boolean =>
  name === role.slug || name === fullNameOf(role) || name === role.author;

/** the roles that a name could mean; a package's role takes a bare name from a built-in one */
export const rolesAnswering = (input: {
  name: string;
  offered: OfferedRole[];
  builtins: DeclaredRole[];
}): DeclaredRole[] => {
  const ofPackages = input.offered.filter((role) => answersTo(role, input.name));
  return ofPackages.length > 0 ? ofPackages : input.builtins.filter((role) => answersTo(role, input.name));
};

export const findRoleByName = (input: {
  named: RoleName;
  offered: OfferedRole[];
  builtins: DeclaredRole[];
}): DeclaredRole => {
  const { name, locate } = input.named;
  const matches = rolesAnswering({ ...input, name });
  const candidates = [...new Set(matches.map(fullNameOf))];
  if (matches[0] && candidates.length === 1) return matches[0];
  if (matches[0])
    throw new DoubtError(`the role "${name}" is in more than one package`, {
      ...locate(),
      mend: `name one of ${candidates.join(', ')}`,
    });

  const all = [...input.offered, ...input.builtins];
  const known = all.map((role) => (name.includes('/') ? fullNameOf(role) : role.slug));
  throw new DoubtError(`unknown role "${name}"${suggest({ word: name, known })}`, {
    ...locate(),
    mend: `add its package as a dependency, or name one of ${[...new Set(all.map(fullNameOf))].join(', ')}`,
  });
};
