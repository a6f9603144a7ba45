import { resolve } from 'node:path';
import type { BrainHooksAdapter } from '../domain/BrainHook';
import { InputError } from '../domain/errors';
import type { SyncOptions } from '../domain/Settings';
import { applyPlan } from '../hooks-sync/applyPlan';
import { askSuppliers, getSuppliedAdapter, listSupplierNames } from '../project/askSuppliers';
import { detectAgents } from '../project/chooseAgents';
import { readConfigs } from '../project/readConfigs';
import { type PublicCheckedPlan, toPublicPlan } from '../report/json/publicShapes';
import { type Manifest, readManifest } from '../roles/readManifest';
import { openFolder } from '../support/folder';
import { checkFolder } from './checkProject';

const manifestAt = (from: string): Promise<Manifest | null> =>
  readManifest({ snapshot: openFolder({ root: resolve(from) }) });

export const listSuppliersAt = async (from: string): Promise<string[]> =>
  listSupplierNames(await manifestAt(from));

export const findSuppliedAdapter = async ({
  slug,
  from,
}: {
  slug: string;
  from: string;
}): Promise<BrainHooksAdapter | null> => {
  const root = resolve(from);
  const manifest = await manifestAt(from);
  const found = await askSuppliers({
    root,
    manifest,
    slug,
    ask: (supplier) => getSuppliedAdapter({ supplier, slug, root }),
  });
  return found?.answer ?? null;
};

export const detectAgentsAt = async (from: string): Promise<string[]> =>
  detectAgents(await readConfigs({ snapshot: openFolder({ root: resolve(from) }) })).map(({ id }) => id);

export const planFolder = async (input: {
  options: SyncOptions & { cwd?: string };
  writes: boolean;
}): Promise<PublicCheckedPlan> => {
  for (const key of ['roles', 'brains'] as const)
    if (!Array.isArray(input.options[key] ?? [])) throw new InputError(`the option "${key}" must be a list`);
  const { survey, plan } = await checkFolder(input.options, { withOwnRoles: !input.writes });
  if (input.writes) await applyPlan({ survey, plan });
  return toPublicPlan(plan);
};
