import { isRhachetsOwnAuthor, isRoleAuthor } from '../../domain/author';
import type { BrainHooksAdapter } from '../../domain/BrainHook';
import { isCommand } from '../../domain/DeclaredRole';
import { groupBy } from '../../domain/values';
import { importFromPackage } from '../load/importFromPackage';
import type { SupplierAnswer, SupplierRequest } from '../load/LoadRequest';
import type { Supplier } from './askSuppliers';
import { storeThroughDao, toDeclaredCommand } from './storeThroughDao';

/** null for a package that supplies no hooks, or not this brain's */
export const getSuppliedAdapter = async (input: {
  supplier: Supplier;
  slug: string;
  root: string;
}): Promise<BrainHooksAdapter | null> => {
  const { supplier, slug, root } = input;
  const getBrainHooks = await importFromPackage({ ...supplier, key: 'getBrainHooks' });
  // suppliers differ in which of the two names they read
  return typeof getBrainHooks === 'function'
    ? ((await getBrainHooks({ slug, brain: slug, repoPath: root })) ?? null)
    : null;
};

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
