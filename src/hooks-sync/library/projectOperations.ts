import { resolve } from 'node:path';
import type { BrainHooksAdapter } from '../../domain/BrainHooksAdapter';
import { DoubtError } from '../../domain/errors';
import { openFolder } from '../../domain/files/openFolder';
import type { Plan } from '../../domain/Plan';
import type { SyncOptions } from '../../domain/SyncOptions';
import { type Manifest, readManifest } from '../../roles/readManifest';
import { askSuppliers, listSupplierNames } from '../../roles/suppliers/askSuppliers';
import { getSuppliedAdapter } from '../../roles/suppliers/getSuppliedAdapter';
import { applyPlan } from '../applyPlan';
import { detectBrains } from '../chooseBrains';
import { planSync } from '../planSync';
import { readConfigs } from '../readConfigs';
import { surveyFolder } from '../surveyFolder';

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

export const detectBrainsAt = async (from: string): Promise<string[]> =>
  detectBrains(await readConfigs({ snapshot: openFolder({ root: resolve(from) }) })).map(({ id }) => id);

export const planFolder = async (input: {
  options: SyncOptions & { cwd?: string };
  writes: boolean;
}): Promise<Plan> => {
  for (const key of ['roles', 'brains'] as const)
    if (!Array.isArray(input.options[key] ?? [])) throw new DoubtError(`the option "${key}" must be a list`);
  const survey = await surveyFolder(input.options);
  const plan = planSync(survey);
  if (input.writes) await applyPlan({ survey, plan });
  return plan;
};
