import { InputError } from '../../domain/errors';
import { callSupplier } from '../../project/suppliedAgents';
import type { Survey } from '../survey';
import { hooksForSupplier, planSuppliedBrain } from './planSuppliedBrain';

/** Lets each supplier's DAO write, and then compares what it stored with the declarations. */
export const syncSuppliedBrains = async ({
  root,
  roles,
  supplied,
}: Pick<Survey, 'root' | 'roles' | 'supplied'>): Promise<void> => {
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
