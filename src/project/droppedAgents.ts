import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'jsonc-parser';
import { registry } from '../adapters/registry';
import { listVersions } from '../git/history';
import type { ProjectSettings } from '../roles/readSettings';
import { findRepoTop, posixRelative } from '../support/paths';
import { splitList } from '../support/text';
import { askSuppliers, listSupplierNames } from './askSuppliers';
import { callSupplier, type SuppliedAgent } from './suppliedAgents';

type Input = ProjectSettings & { root: string; supplied: SuppliedAgent[] };

/** A supplier cannot be asked which agents it has, so only the history of the settings still names them. */
const listPastAgents = async ({ root, settingsAt }: Input): Promise<string[]> => {
  const top = findRepoTop(root);
  if (!top) return [];
  const path = posixRelative(top, join(root, settingsAt.document.file));
  const names: unknown[] = [];
  for await (const text of listVersions({ top, path }))
    names.push([...settingsAt.path, 'brains'].reduce((value, key) => value?.[key], parse(text)));
  return [...new Set(names.flat().flatMap((name) => (typeof name === 'string' ? splitList(name) : [])))];
};

/** Finds the suppliers' agents that the settings once named, and no longer do. */
export const findDroppedAgents = async (input: Input): Promise<SuppliedAgent[]> => {
  const { root, manifest, supplied } = input;
  if (listSupplierNames(manifest).length === 0) return [];
  const dropped: SuppliedAgent[] = [];
  for (const slug of await listPastAgents(input)) {
    if (registry.get(slug) || supplied.some(({ id }) => id === slug)) continue;
    const found = await askSuppliers({
      root,
      manifest,
      slug,
      ask: (supplier) => callSupplier({ root, supplier, slug }),
    });
    if (!found) continue;
    const { supplier, answer: hooks } = found;
    // The old name may be another name for an agent that is still bound, whose hooks must stay.
    if (
      !supplied.some(
        (agent) => agent.supplier.name === supplier.name && isDeepStrictEqual(agent.hooks, hooks),
      )
    )
      dropped.push({ id: slug, supplier, hooks, isDropped: true });
  }
  return dropped;
};
