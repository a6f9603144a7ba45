import type { HooksByAuthor } from './DeclaredRole';
import { BRAIN_HOOK_EVENTS } from './events';
import { PHASE_OF_EVENT } from './HookEvent';
import { isRecord } from './values';

export const LOCK_FILE = 'rhachet-hooks.lock.json';

/** covers the lock file, and the text of every entry and script that calls `run` */
export const LOCK_FORMAT_VERSION = 1;

/** what `run` runs: it reads this file, and never loads a role package */
export interface Lock {
  formatVersion: number;
  hooks: HooksByAuthor;
}

export const describeFormatGap = (formatVersion: unknown): string =>
  `has format version ${formatVersion}, and this rhachet-hooks knows only version ${LOCK_FORMAT_VERSION}: upgrade the rhachet-hooks package and its Action`;

const isLockedHook = (hook: unknown): boolean => {
  if (!isRecord(hook)) return false;
  if ('handler' in hook)
    return Array.isArray(hook.events) && hook.events.every((event) => Object.hasOwn(PHASE_OF_EVENT, event));
  const { event, command, timeout = 1, filter = { what: '*' } } = hook;
  const hasFilter = isRecord(filter) && typeof filter.what === 'string';
  return (
    BRAIN_HOOK_EVENTS.some((known) => known === event) &&
    typeof command === 'string' &&
    Number(timeout) > 0 &&
    hasFilter
  );
};

/** by hand, as this runs on every tool call; null for a sound lock of our format */
export const findLockProblem = (
  lock: Record<string, unknown>,
): { path: (string | number)[]; problem: string } | null => {
  if (lock.formatVersion !== LOCK_FORMAT_VERSION)
    return { path: ['formatVersion'], problem: 'must be a number' };
  if (!isRecord(lock.hooks)) return { path: ['hooks'], problem: 'must be an object' };
  for (const [author, hooks] of Object.entries(lock.hooks)) {
    if (!Array.isArray(hooks)) return { path: ['hooks', author], problem: 'must be a list' };
    const index = hooks.findIndex((hook) => !isLockedHook(hook));
    if (index >= 0) return { path: ['hooks', author, index], problem: 'is not a hook' };
  }
  return null;
};
