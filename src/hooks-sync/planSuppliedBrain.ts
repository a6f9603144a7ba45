import { type HooksByAuthor, identityOf, isCommand } from '../domain/DeclaredRole';
import type { Notice, PlanPart } from '../domain/Plan';
import { groupBy } from '../domain/values';
import type { Supplier } from '../roles/suppliers/askSuppliers';
import { compareHooks } from './lockFile';
import { nameOf } from './planBrains';

/** a brain that only a `rhachet-brains-*` package knows; its DAO reads and writes its own files, in the folder */
export interface SuppliedBrain {
  id: string;
  supplier: Supplier;
  /** what it holds now */
  hooks: HooksByAuthor;
}

/** a DAO holds commands only, and one for each event and command */
export const hooksForSupplier = (hooks: HooksByAuthor): HooksByAuthor =>
  Object.fromEntries(
    Object.entries(hooks).map(([author, list]) => [
      author,
      [...groupBy(list.filter(isCommand), identityOf).values()].flatMap((same) => same.slice(0, 1)),
    ]),
  );

/** findings by hook, under the supplier's name; there are no changes, as only its DAO knows its files */
export const planSuppliedBrain = (input: {
  brain: SuppliedBrain;
  hooks: HooksByAuthor;
  frozen: Set<string>;
}): Partial<PlanPart> => {
  const { id, supplier, hooks: found } = input.brain;
  const wanted = hooksForSupplier(input.hooks);
  const stored = new Set(Object.values(wanted).flat());
  const lost = Object.values(input.hooks)
    .flat()
    .filter((hook) => !stored.has(hook));
  const message = `${id} takes only commands, and each once per event, so it cannot run: ${lost.map(nameOf).join(', ')}`;
  const notices: Notice[] = lost.length > 0 ? [{ kind: 'unsupported', message }] : [];
  const findings = compareHooks({
    found,
    wanted,
    document: { file: `${id} (${supplier.name})`, lineOf: () => null },
  });
  return { findings: findings.filter(({ author }) => !input.frozen.has(author ?? '')), notices };
};
