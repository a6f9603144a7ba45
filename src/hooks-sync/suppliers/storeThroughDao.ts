import { BrainHook, type BrainHooksDao } from '../../domain/BrainHook';
import { type DeclaredCommand, identityOf, optionsOf, timeoutOf } from '../../domain/DeclaredRole';
import { slotOf } from '../../domain/events';
import { groupBy } from '../../domain/values';
import { toSeconds } from '../../roles/toSeconds';

export const toBrainHook = (author: string, hook: DeclaredCommand): BrainHook =>
  new BrainHook({ author, ...hook, timeout: `PT${timeoutOf(hook)}S` });

/** The hook is not validated, since a stored hook that is wrong must show as drift. */
export const toDeclaredCommand = (hook: BrainHook): DeclaredCommand => ({
  event: hook.event,
  command: hook.command,
  timeout: toSeconds(hook.timeout),
  ...(hook.filter && { filter: { ...hook.filter } }),
  ...optionsOf(hook),
});

const meaningOf = (hooks: DeclaredCommand[] = []): string =>
  JSON.stringify(hooks.map((hook) => [slotOf(hook), timeoutOf(hook), optionsOf(hook)]));

/** Makes any DAO hold just these hooks of one author. A hook that is right already costs no call. */
export const storeThroughDao = async (input: {
  dao: BrainHooksDao;
  author: string;
  hooks: DeclaredCommand[];
}): Promise<void> => {
  const { dao, author } = input;
  const own = (await dao.get.all({ by: { author } })).filter((hook) => hook.author === author);
  const found = groupBy(own.map(toDeclaredCommand), identityOf);
  const wanted = groupBy(input.hooks, identityOf);
  for (const [identity, copies] of found) {
    const { event, command } = copies[0] as DeclaredCommand;
    // An upsert may leave a second copy as it is.
    if (!wanted.has(identity) || copies.length > 1)
      await dao.del({ by: { unique: { author, event, command } } });
  }
  for (const [identity, hooks] of wanted)
    if (meaningOf(found.get(identity)) !== meaningOf(hooks.slice(0, 1)))
      await dao.set.upsert({ hook: toBrainHook(author, hooks[0] as DeclaredCommand) });
};
