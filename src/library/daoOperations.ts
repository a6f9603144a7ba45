import { needsRuntime } from '../domain/AgentWire';
import { authorOfPackageRole, isRoleAuthor } from '../domain/author';
import type { BrainHook, BrainHooksAdapter, BrainHookUnique, RoleOfRegistry } from '../domain/BrainHook';
import {
  type DeclaredCommand,
  isCommand,
  isInRhachetList,
  isMeantFor,
  optionsOf,
  variantOf,
} from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import { BRAIN_HOOK_EVENTS, type BrainHookEvent, type DeclaredSlot, EVENTS, slotOf } from '../domain/events';
import { storeThroughDao, toBrainHook } from '../hooks-sync/suppliers/storeThroughDao';
import { parseRole } from '../roles/parseRole';
import { type Change, changeStore, readStore, type Store } from './hookStore';

/** rhachet opens a DAO with `brain`, where our own callers say `slug`. */
export type DaoStore = Store & { isForRhachet: boolean };

const validCommandsOf = (author: string, role: unknown): DeclaredCommand[] => {
  const { hooks, invalid } = parseRole(role);
  if (invalid) throw new InputError(`${author}: ${invalid.message}`);
  // An entry by any other author would count as someone else's, and could never be found again.
  if (!isRoleAuthor(author))
    throw new InputError(`the author "${author}" must have the form repo=<registry>/role=<role>`);
  return hooks.filter(isCommand);
};

/** A hook at PreCompact is declared on `onBoot` or on `onPreCompact`, and a config does not tell which. */
const isAt = (hook: DeclaredSlot, event: BrainHookEvent): boolean =>
  hook.event === event || EVENTS[slotOf(hook).event].key === event;

const isSame = (hook: DeclaredCommand, { event, command }: Omit<BrainHookUnique, 'author'>): boolean =>
  hook.command === command && isAt(hook, event);

/**
 * .why = rhachet's pass deletes each hook of a role that it did not find declared, and it reads only four lists.
 *        So when it asks for a role's hooks, it gets only those.
 */
export const getHooks = async (store: DaoStore, by: Partial<BrainHookUnique> = {}): Promise<BrainHook[]> => {
  const isRhachetsPass = store.isForRhachet && by.author !== undefined && by.event === undefined;
  return (await readStore(store)).filter(
    (hook) =>
      (by.author ?? hook.author) === hook.author &&
      (by.command ?? hook.command) === hook.command &&
      (by.event ? isAt(hook, by.event) : !isRhachetsPass || isInRhachetList(hook)),
  );
};

/** With `keepsPresent`, a hook that is already there stays as it is. */
export const setHook = async (
  store: DaoStore,
  input: { hook: BrainHook; keepsPresent: boolean },
): Promise<BrainHook> => {
  const { author, event, command, timeout, filter } = input.hook;
  if (!BRAIN_HOOK_EVENTS.includes(event))
    throw new InputError(`the event "${event}" must be one of ${BRAIN_HOOK_EVENTS.join(', ')}`);
  const options = optionsOf(input.hook);
  let [stored] = validCommandsOf(author, {
    slug: 'role',
    hooks: { onBrain: { [event]: [{ command, timeout, filter, ...options }] } },
  }) as [DeclaredCommand];
  // rhachet's pass drops the fields that it does not know, and would merge hooks that differ only in them.
  const wouldStrip = (hook: DeclaredCommand): boolean =>
    store.isForRhachet && Object.keys(options).length === 0 && variantOf(hook) !== '';
  const apply = (hooks: DeclaredCommand[]): DeclaredCommand[] | null => {
    const present = hooks.filter((hook) => isSame(hook, { event, command }));
    const [first] = present;
    if (!first) return [...hooks, stored];
    if (!input.keepsPresent && !present.some(wouldStrip)) {
      if (store.isForRhachet) stored = { ...stored, ...optionsOf({ ...first, ...options }) };
      return hooks.flatMap((hook) => (hook === first ? stored : present.includes(hook) ? [] : hook));
    }
    stored = first;
    // The shared lock file may hold the hook while this agent's config does not call the runtime for it yet.
    return needsRuntime(store.adapter) ? hooks : null;
  };
  await changeStore(store, [{ author, command, apply }]);
  return toBrainHook(author, stored);
};

export const deleteHook = async (store: DaoStore, unique: BrainHookUnique): Promise<void> => {
  if ((await getHooks(store, unique)).length === 0) return;
  await changeStore(store, [{ ...unique, apply: (hooks) => hooks.filter((hook) => !isSame(hook, unique)) }]);
};

/** Gives the roles that failed. A built-in agent takes all the others in one write, and a supplied one through its DAO. */
export const storeRoles = async (input: {
  roles: RoleOfRegistry[];
  adapter: BrainHooksAdapter;
  store: Store | undefined;
}): Promise<Map<RoleOfRegistry, Error>> => {
  const failures = new Map<RoleOfRegistry, Error>();
  const changes = new Map<RoleOfRegistry, Change>();
  for (const item of input.roles)
    try {
      const author = authorOfPackageRole({ repo: item.registry.slug, role: item.role.slug });
      const hooks = validCommandsOf(author, item.role);
      if (input.store)
        changes.set(item, { author, apply: (present) => (present.length + hooks.length > 0 ? hooks : null) });
      else
        await storeThroughDao({
          dao: input.adapter.dao,
          author,
          hooks: hooks.filter((hook) => isMeantFor(hook, { id: input.adapter.slug })),
        });
    } catch (error) {
      failures.set(item, error as Error);
    }
  if (input.store && changes.size > 0)
    await changeStore(input.store, [...changes.values()]).catch((error: Error) => {
      for (const item of changes.keys()) failures.set(item, error);
    });
  return failures;
};
