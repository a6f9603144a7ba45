import { InputError } from '../../domain/errors';
import { callSupplier } from '../../project/suppliedAgents';
import type { Survey } from '../survey';
import { hooksForSupplier, planSuppliedAgent } from './planSuppliedAgent';

/** Lets each supplier's DAO write, and then compares what it stored with the declarations. */
export const syncSuppliedAgents = async ({
  root,
  roles,
  supplied,
}: Pick<Survey, 'root' | 'roles' | 'supplied'>): Promise<void> => {
  const hooks = Object.fromEntries(roles.map((role) => [role.author, role.hooks]));
  const frozen = new Set<string>();
  for (const agent of supplied) {
    if (!planSuppliedAgent({ agent, hooks, frozen }).findings?.length) continue;
    const emptied = Object.fromEntries(Object.keys(agent.hooks).map((author) => [author, []]));
    const stored = await callSupplier({
      root,
      supplier: agent.supplier,
      slug: agent.id,
      wanted: { ...emptied, ...hooksForSupplier(hooks, agent) },
    });
    const [left] =
      planSuppliedAgent({ agent: { ...agent, hooks: stored ?? {} }, hooks, frozen }).findings ?? [];
    if (left)
      throw new InputError(
        `${agent.supplier.name} did not store \`${left.command}\` as it is declared: it ${left.message}`,
        {
          fix: "report it to that package's authors",
        },
      );
  }
};
