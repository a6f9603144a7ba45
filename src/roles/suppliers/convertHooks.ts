import { BrainHook } from '../../domain/BrainHook';
import type { DeclaredCommand } from '../../domain/DeclaredRole';
import { toSeconds } from '../toSeconds';

export const toBrainHook = (author: string, { timeout, ...hook }: DeclaredCommand): BrainHook =>
  new BrainHook({ author, ...hook, timeout: `PT${timeout}S` });

/** unchecked, as a stored hook that is wrong must show as drift */
export const toDeclaredCommand = ({ event, command, timeout, filter }: BrainHook): DeclaredCommand => ({
  event,
  command,
  timeout: toSeconds(timeout),
  ...(filter && { filter: { ...filter } }),
});
