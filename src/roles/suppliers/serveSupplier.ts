import { isRhachetsOwnAuthor, isRoleAuthor } from '../../domain/author';
import { isCommand } from '../../domain/DeclaredRole';
import { groupBy } from '../../domain/groupBy';
import type { SupplierAnswer, SupplierRequest } from '../load/LoadRequest';
import { toDeclaredCommand } from './convertHooks';
import { getSuppliedAdapter } from './getSuppliedAdapter';
import { storeThroughDao } from './storeThroughDao';

/** the child process's side: the hooks that roles own in a supplier's brain, after any writes */
export const serveSupplier = async ({
  target: name,
  from,
  slug,
  root,
  wanted = {},
}: SupplierRequest): Promise<SupplierAnswer> => {
  const dao = (await getSuppliedAdapter({ supplier: { name, from }, slug, root }))?.dao;
  if (!dao) return { hooks: null };
  for (const [author, hooks] of Object.entries(wanted))
    await storeThroughDao({ dao, author, hooks: hooks.filter(isCommand) });

  const owned = groupBy(
    (await dao.get.all()).filter(({ author }) => isRoleAuthor(author) && !isRhachetsOwnAuthor(author)),
    ({ author }) => author,
  );
  return {
    hooks: Object.fromEntries([...owned].map(([author, hooks]) => [author, hooks.map(toDeclaredCommand)])),
  };
};
