// The entry of the child process in which a supplier package runs.
import { isRhachetsOwnAuthor, isRoleAuthor } from '../../domain/author';
import { isCommand } from '../../domain/DeclaredRole';
import { groupBy } from '../../domain/values';
import { getSuppliedAdapter } from '../../project/askSuppliers';
import type { SupplierAnswer, SupplierRequest } from '../../project/suppliedAgents';
import { answerParent } from '../../roles/load/answerParent';
import { storeThroughDao, toDeclaredCommand } from './storeThroughDao';

/** Lists the hooks that roles own in a supplier's agent, after any writes. */
const serveSupplier = async ({
  supplier,
  slug,
  root,
  wanted = {},
}: SupplierRequest): Promise<SupplierAnswer> => {
  const dao = (await getSuppliedAdapter({ supplier, slug, root }))?.dao;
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

answerParent(serveSupplier);
