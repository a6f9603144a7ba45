import { unknownAgent } from '../../adapters/registry';
import type { HooksByAuthor } from '../../domain/DeclaredRole';
import { InputError } from '../../domain/errors';
import { askChild } from '../../roles/load/askChild';
import type { Manifest } from '../../roles/readManifest';
import { findPackageFolder } from '../../support/paths';
import type { Survey } from '../survey';
import { askSuppliers, listSupplierNames } from './askSuppliers';
import { hooksForSupplier, planSuppliedBrain, type SuppliedBrain } from './planSuppliedBrain';
import type { SupplierAnswer, SupplierRequest } from './supplierLoader';

/** a supplier is package code, so it runs in a child process, as a role package does */
const callSupplier = async (input: SupplierRequest): Promise<HooksByAuthor | null> => {
  const answer = await askChild<SupplierAnswer>({ script: 'supplierLoader.js', request: input });
  if ('hooks' in answer) return answer.hooks;
  throw new InputError(
    `${input.supplier.name} failed on the brain "${input.slug}": ${answer.error.split('\n')[0]}`,
    {
      fix: 'correct the files in which it keeps hooks, install it again, or move to a version that works',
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
  const { message, mend: fix } = unknownAgent(slug);
  throw new InputError(message, { fix: `${fix}, or install ${absent.join(', ')}, which may supply it` });
};

/** lets each supplier's DAO write, and then holds what it stored against the declarations */
export const syncSuppliedBrains = async ({ root, roles, supplied }: Survey): Promise<void> => {
  const hooks = Object.fromEntries(roles.map((role) => [role.author, role.hooks]));
  const frozen = new Set<string>();
  for (const brain of supplied) {
    if (!planSuppliedBrain({ brain, hooks, frozen }).findings?.length) continue;
    const emptied = Object.fromEntries(Object.keys(brain.hooks).map((author) => [author, []]));
    const stored = await callSupplier({
      root,
      supplier: brain.supplier,
      slug: brain.id,
      wanted: { ...emptied, ...hooksForSupplier(hooks, brain.id) },
    });
    const [left] =
      planSuppliedBrain({ brain: { ...brain, hooks: stored ?? {} }, hooks, frozen }).findings ?? [];
    if (left)
      throw new InputError(
        `${brain.supplier.name} did not store \`${left.command}\` as it is declared: it ${left.message}`,
        {
          fix: "report it to that package's authors",
        },
      );
  }
};
