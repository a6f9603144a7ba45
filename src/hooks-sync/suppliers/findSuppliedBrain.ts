import { unknownBrain } from '../../adapters/findBrain';
import type { HooksByAuthor } from '../../domain/DeclaredRole';
import { DoubtError } from '../../domain/errors';
import { findPackageFolder } from '../../domain/files/findPackageFolder';
import { askChild } from '../../roles/load/askChild';
import type { SupplierAnswer } from '../../roles/load/LoadRequest';
import type { Manifest } from '../../roles/readManifest';
import { askSuppliers, listSupplierNames, type Supplier } from '../../roles/suppliers/askSuppliers';
import type { SuppliedBrain } from './SuppliedBrain';

/** a supplier is package code, so it runs in a child process, as a role package does */
export const callSupplier = async (input: {
  root: string;
  supplier: Supplier;
  slug: string;
  wanted?: HooksByAuthor;
}): Promise<HooksByAuthor | null> => {
  const { supplier, ...request } = input;
  const answer = await askChild<SupplierAnswer>({
    kind: 'supplier',
    target: supplier.name,
    from: supplier.from,
    ...request,
  });
  if ('hooks' in answer) return answer.hooks;
  throw new DoubtError(
    `${supplier.name} failed on the brain "${input.slug}": ${answer.error.split('\n')[0]}`,
    {
      mend: 'correct the files in which it keeps hooks, install it again, or move to a version that works',
    },
  );
};

export const findSuppliedBrain = async (input: {
  root: string;
  manifest: Manifest | null;
  slug: string;
}): Promise<SuppliedBrain | null> => {
  const { root, slug } = input;
  const found = await askSuppliers({ ...input, ask: (supplier) => callSupplier({ root, supplier, slug }) });
  if (found) return { id: slug, supplier: found.supplier, hooks: found.answer };

  const absent = listSupplierNames(input.manifest).filter((name) => !findPackageFolder({ name, from: root }));
  if (absent.length === 0) return null;
  const { message, mend } = unknownBrain(slug);
  throw new DoubtError(message, { mend: `${mend}, or install ${absent.join(', ')}, which may supply it` });
};
