import type { BrainHooksAdapter } from '../domain/BrainHook';
import { InputError } from '../domain/errors';
import { importFromPackage, resolutionBaseOf } from '../roles/load/importFromPackage';
import type { Manifest } from '../roles/readManifest';
import { findPackageFolder } from '../support/paths';

export interface Supplier {
  name: string;
  from: string;
}

export const listSupplierNames = (manifest: Manifest | null): string[] =>
  (manifest?.dependencies ?? [])
    .map(({ name }) => name)
    .filter((name) => /^(@[^/]+\/)?rhachet-brains-/.test(name))
    .sort();

/** Gives null for a package that supplies no hooks, or none for this agent. */
export const getSuppliedAdapter = async (input: {
  supplier: Supplier;
  slug: string;
  root: string;
}): Promise<BrainHooksAdapter | null> => {
  const { supplier, slug, root } = input;
  const getBrainHooks = await importFromPackage({ ...supplier, key: 'getBrainHooks' });
  // Suppliers differ in which of the two names they read.
  return typeof getBrainHooks === 'function'
    ? ((await getBrainHooks({ slug, brain: slug, repoPath: root })) ?? null)
    : null;
};

/** Asks each installed supplier for an agent. It gives null where none has it, and throws where several do. */
export const askSuppliers = async <T>(input: {
  root: string;
  manifest: Manifest | null;
  slug: string;
  ask: (supplier: Supplier) => Promise<T | null>;
}): Promise<{ supplier: Supplier; answer: T } | null> => {
  const answers: { supplier: Supplier; answer: T }[] = [];
  for (const name of listSupplierNames(input.manifest)) {
    const installedAt = findPackageFolder({ name, from: input.root });
    const supplier = installedAt && { name, from: resolutionBaseOf({ name, installedAt }) };
    const answer = supplier && (await input.ask(supplier));
    if (supplier && answer) answers.push({ supplier, answer });
  }
  if (answers.length <= 1) return answers[0] ?? null;
  throw new InputError(
    `the agent "${input.slug}" is supplied by ${answers.map(({ supplier }) => supplier.name).join(' and ')}`,
    {
      fix: 'keep only one of those packages as a dependency',
    },
  );
};
