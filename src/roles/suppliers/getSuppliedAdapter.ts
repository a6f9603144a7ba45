import type { BrainHooksAdapter } from '../../domain/BrainHooksAdapter';
import { importFromPackage } from '../load/importFromPackage';
import type { Supplier } from './askSuppliers';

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
