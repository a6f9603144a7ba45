import { unknownAgent } from '../adapters/registry';
import type { HooksByAuthor } from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import { askChild } from '../roles/load/askChild';
import type { Manifest } from '../roles/readManifest';
import { findPackageFolder } from '../support/paths';
import { askSuppliers, listSupplierNames, type Supplier } from './askSuppliers';

/** An agent that only a `rhachet-brains-*` package knows. Its DAO reads and writes its own files, in the folder. */
export interface SuppliedAgent {
  id: string;
  supplier: Supplier;
  /** The hooks that it holds now. */
  hooks: HooksByAuthor;
  /** The settings no longer name it, and it is to lose its hooks. */
  isDropped?: true;
}

/** Asks a supplier for an agent's hooks, once it has stored those of `wanted`. */
export interface SupplierRequest {
  root: string;
  supplier: Supplier;
  slug: string;
  wanted?: HooksByAuthor;
}

export interface SupplierAnswer {
  /** It is null where the package does not supply that agent. */
  hooks: HooksByAuthor | null;
}

/** A supplier is package code, so it runs in a child process, as a role package does. */
export const callSupplier = async (input: SupplierRequest): Promise<HooksByAuthor | null> => {
  const answer = await askChild<SupplierAnswer>({ script: 'supplierLoader.js', request: input });
  if ('hooks' in answer) return answer.hooks;
  throw new InputError(
    `${input.supplier.name} failed on the agent "${input.slug}": ${answer.error.split('\n')[0]}`,
    {
      fix: 'correct the files in which it keeps hooks, install it again, or move to a version that works',
    },
  );
};

export const findSuppliedAgent = async (input: {
  root: string;
  manifest: Manifest | null;
  slug: string;
}): Promise<SuppliedAgent | null> => {
  const { root, slug } = input;
  const found = await askSuppliers({ ...input, ask: (supplier) => callSupplier({ root, supplier, slug }) });
  if (found) return { id: slug, supplier: found.supplier, hooks: found.answer };

  const absent = listSupplierNames(input.manifest).filter((name) => !findPackageFolder({ name, from: root }));
  if (absent.length === 0) return null;
  const { message, mend: fix } = unknownAgent(slug);
  throw new InputError(message, { fix: `${fix}, or install ${absent.join(', ')}, which may supply it` });
};
