import { DoubtError } from '../../domain/errors';
import type { Survey } from '../Survey';
import { callSupplier } from './findSuppliedBrain';
import { hooksForSupplier, planSuppliedBrain } from './planSuppliedBrain';

/** lets each supplier's DAO write, and then holds what it stored against the declarations */
export const syncSuppliedBrains = async ({ root, roles, supplied }: Survey): Promise<void> => {
  const hooks = Object.fromEntries(roles.map((role) => [role.author, role.hooks]));
  const held = new Set<string>();
  for (const brain of supplied) {
    if (!planSuppliedBrain({ brain, hooks, held }).findings?.length) continue;
    const emptied = Object.fromEntries(Object.keys(brain.hooks).map((author) => [author, []]));
    const stored = await callSupplier({
      root,
      supplier: brain.supplier,
      slug: brain.id,
      wanted: { ...emptied, ...hooksForSupplier(hooks) },
    });
    const [left] =
      planSuppliedBrain({ brain: { ...brain, hooks: stored ?? {} }, hooks, held }).findings ?? [];
    if (left)
      throw new DoubtError(
        `${brain.supplier.name} did not store \`${left.command}\` as it is declared: it ${left.problem}`,
        {
          mend: "report it to that package's authors",
        },
      );
  }
};
