import { type DeclaredCommand, type DeclaredRole, identityOf, isCommand } from '../domain/DeclaredRole';
import { groupBy } from '../domain/groupBy';

/**
 * .what = the authors of the roles whose hooks are all there, timeouts included, and are explained by no other role
 * .why = Claude Code may drop the tags; any looser match would bind a role that nobody asked for
 */
export const findUntaggedRoles = (input: {
  untagged: DeclaredCommand[];
  named: DeclaredRole[];
  offered: DeclaredRole[];
  /** the authors that still have a tag */
  owners: Set<string>;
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
  // the largest first, as a role may hold all the hooks of a smaller one
  for (const role of [...input.offered].sort((a, b) => b.hooks.length - a.hooks.length)) {
    if (role.hooks.length === 0 || !role.hooks.filter(isCommand).every(isThere)) continue;
    explain(role);
    authors.push(role.author);
  }
  return authors;
};
