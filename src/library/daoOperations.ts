import { authorOfPackageRole, isRoleAuthor } from '../domain/author';
import type { BrainHook, BrainHooksAdapter, BrainHookUnique, RoleOfRegistry } from '../domain/BrainHook';
import { type DeclaredCommand, identityOf, isCommand, optionsOf } from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import { BRAIN_HOOK_EVENTS } from '../domain/events';
import { parseRole } from '../roles/parseRole';
import { storeThroughDao, toBrainHook } from '../roles/suppliers/storeThroughDao';
import { type Change, changeStore, readStore, type Store } from './brainStore';

const validCommandsOf = (author: string, role: unknown): DeclaredCommand[] => {
  const { hooks, invalid } = parseRole(role);
  if (invalid) throw new InputError(`${author}: ${invalid.message}`);
  // any other author's entry would be someone else's, and could never be found again
  if (!isRoleAuthor(author))
    throw new InputError(`the author "${author}" must have the form repo=<registry>/role=<role>`);
  return hooks.filter(isCommand);
};

export const getHooks = async (store: Store, by: Partial<BrainHookUnique> = {}): Promise<BrainHook[]> =>
  (await readStore(store)).filter((hook) =>
    (['author', 'event', 'command'] as const).every((key) => (by[key] ?? hook[key]) === hook[key]),
  );

/** with `keepsPresent`, a hook that is there stays as it is */
export const setHook = async (
  store: Store,
  input: { hook: BrainHook; keepsPresent: boolean },
): Promise<BrainHook> => {
  const { author, event, command, timeout, filter } = input.hook;
  if (!BRAIN_HOOK_EVENTS.includes(event))
    throw new InputError(`the event "${event}" must be one of ${BRAIN_HOOK_EVENTS.join(', ')}`);
  let [stored] = validCommandsOf(author, {
    slug: 'role',
    hooks: { onBrain: { [event]: [{ command, timeout, filter, ...optionsOf(input.hook) }] } },
  }) as [DeclaredCommand];
  const apply = (hooks: DeclaredCommand[]): DeclaredCommand[] | null => {
    const isSame = (hook: DeclaredCommand): boolean => identityOf(hook) === identityOf(stored);
    const first = hooks.find(isSame);
    if (!first) return [...hooks, stored];
    if (!input.keepsPresent)
      return hooks.flatMap((hook) => (hook === first ? stored : isSame(hook) ? [] : hook));
    stored = first;
    // the shared lock file may have it while this brain's config does not call for it yet
    return store.adapter.runsCommandsItself ? null : hooks;
  };
  await changeStore(store, [{ author, command, apply }]);
  return toBrainHook(author, stored);
};

export const deleteHook = async (store: Store, unique: BrainHookUnique): Promise<void> => {
  if ((await getHooks(store, unique)).length === 0) return;
  await changeStore(store, [
    {
      ...unique,
      apply: (hooks) => hooks.filter((hook) => identityOf(hook) !== identityOf(unique)),
    },
  ]);
};

/** gives the roles that failed; a built-in brain takes all the others in one write, and any other brain through its DAO */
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
      else await storeThroughDao({ dao: input.adapter.dao, author, hooks });
    } catch (error) {
      failures.set(item, error as Error);
    }
  if (input.store && changes.size > 0)
    await changeStore(input.store, [...changes.values()]).catch((error: Error) => {
      for (const item of changes.keys()) failures.set(item, error);
    });
  return failures;
};
