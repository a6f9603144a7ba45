import {
  type DeclaredCommand,
  type DeclaredHook,
  type HooksByAuthor,
  identityOf,
  isCommand,
  isInRhachetList,
  isMeantFor,
  nameOfHook,
  timeoutOf,
  variantOf,
} from '../../domain/DeclaredRole';
import { BOOT_MOMENTS } from '../../domain/events';
import type { PlanPart } from '../../domain/Plan';
import { notice, type Problem } from '../../domain/Problem';
import type { SuppliedAgent } from '../../project/suppliedAgents';
import { compareHooks } from '../lockFile';

/** A supplier would drop a field that it does not know, and then run the hook at the wrong time or in the wrong way. */
const fitsSupplier = (hook: DeclaredCommand): boolean =>
  isInRhachetList(hook) &&
  !variantOf(hook) &&
  (hook.event !== 'onBoot' || [undefined, '*', ...BOOT_MOMENTS.keys()].includes(hook.filter?.what));

/** A supplier's DAO holds commands as rhachet declares them, and only one for each event and command. */
const sortForSupplier = (
  hooks: DeclaredHook[],
  id: string,
): { stored: DeclaredCommand[]; lost: DeclaredHook[] } => {
  const stored = new Map<string, DeclaredCommand>();
  const lost: DeclaredHook[] = [];
  for (const hook of hooks) {
    if (isCommand(hook) && !isMeantFor(hook, { id })) continue;
    if (!isCommand(hook) || !fitsSupplier(hook) || stored.has(identityOf(hook))) lost.push(hook);
    else {
      const { event, command, filter } = hook;
      stored.set(identityOf(hook), { event, command, timeout: timeoutOf(hook), ...(filter && { filter }) });
    }
  }
  return { stored: [...stored.values()], lost };
};

export const hooksForSupplier = (hooks: HooksByAuthor, { id, isDropped }: SuppliedAgent): HooksByAuthor =>
  Object.fromEntries(
    Object.entries(isDropped ? {} : hooks).map(([author, list]) => [
      author,
      sortForSupplier(list, id).stored,
    ]),
  );

/** Gives findings under the supplier's name. There are no changes, since only its DAO knows its files. */
export const planSuppliedAgent = (input: {
  agent: SuppliedAgent;
  hooks: HooksByAuthor;
  frozen: Set<string>;
}): Partial<PlanPart> => {
  const { id, supplier, hooks: found, isDropped } = input.agent;
  const wanted = hooksForSupplier(input.hooks, input.agent);
  const lost = Object.values(input.hooks).flatMap((list) => sortForSupplier(list, id).lost);
  const message = `${id} takes only commands, with rhachet's events and fields, and each once per event, so it cannot run: ${lost.map(nameOfHook).join(', ')}`;
  const notices: Problem[] = lost.length > 0 && !isDropped ? [notice('supplier-gap', message)] : [];
  const findings = compareHooks({
    found,
    wanted,
    document: { file: `${id} (${supplier.name})`, lineOf: () => null },
  });
  return { findings: findings.filter(({ author }) => !input.frozen.has(author ?? '')), notices };
};
