import type { HooksByAuthor } from './DeclaredRole';
import { BRAIN_HOOK_EVENTS } from './events';
import { PHASE_OF_EVENT } from './HookEvent';
import type { Settings } from './Settings';
import { isRecord } from './values';

export const LOCK_FILE = 'rhachet-hooks.lock.json';

/** This folder holds the committed copy of the runtime. */
export const RUNTIME_FOLDER = '.rhachet-hooks';

/** The runtime's code. The spell checker typos rewrites even a binary file that it is handed, unless its name ends so. */
export const ARCHIVE_NAME = 'archive.lock';

/** This is the one binary file that we read and write. Its text is base64. */
export const RUNTIME_ARCHIVE = `${RUNTIME_FOLDER}/${ARCHIVE_NAME}`;

/** An entry ends with this under `failMode: closed`, which must hold even where the lock file cannot be read. */
export const FAIL_CLOSED = '--fail-closed';

/** It rises when an earlier release would damage what this one writes. That release then leaves the runtime alone. */
export const LOCK_FORMAT_VERSION = 3;

/** Every format after the first lists its hooks and settings in the same way, so this build can write those. */
export const isWritableFormat = (format: number): boolean => format > 1 && format <= LOCK_FORMAT_VERSION;

/** A hook call needs only these settings. */
export type RuntimeSettings = Pick<Settings, 'failMode' | 'guard' | 'audit' | 'disable'>;

/**
 * The runtime reads only the lock. So it loads no role package, and no edit counts before a `sync` has
 * accepted it.
 */
export interface Lock {
  formatVersion: number;
  /**
   * `digest` is the SHA-256 of the runtime's manifest, which has that of each file. Since format 3 it starts with
   * `sha256:`, because secret scanners take a bare hex string for a key.
   */
  runtime: { version: string; digest: string };
  settings: RuntimeSettings;
  hooks: HooksByAuthor;
}

export const isNewerFormat = ({ formatVersion }: Record<string, unknown>): boolean =>
  typeof formatVersion === 'number' && formatVersion > LOCK_FORMAT_VERSION;

export const describeNewerFormat = (formatVersion: unknown): string =>
  `has format version ${formatVersion}, and this rhachet-hooks knows only up to ${LOCK_FORMAT_VERSION}: upgrade the rhachet-hooks package and its Action`;

const KEYS: ReadonlySet<unknown> = new Set(BRAIN_HOOK_EVENTS);

const isLockedHook = (hook: unknown): boolean => {
  if (!isRecord(hook)) return false;
  if ('handler' in hook)
    return Array.isArray(hook.events) && hook.events.every((event) => Object.hasOwn(PHASE_OF_EVENT, event));
  const { event, command, timeout = 1, filter, except = [] } = hook;
  const hasFilter = filter === undefined || (isRecord(filter) && typeof filter.what === 'string');
  return (
    KEYS.has(event) &&
    typeof command === 'string' &&
    Number(timeout) > 0 &&
    hasFilter &&
    Array.isArray(except)
  );
};

export interface LockProblem {
  path: (string | number)[];
  problem: string;
}

/**
 * Gives a lock's sound hooks, and says what is wrong with the rest. It checks by hand, because on every tool
 * call a schema would take several times as long over thousands of hooks.
 */
export const sortLockedHooks = (
  lock: Record<string, unknown>,
): { hooks: HooksByAuthor; problems: LockProblem[] } => {
  const hooks: HooksByAuthor = {};
  if (!isRecord(lock.hooks)) return { hooks, problems: [{ path: ['hooks'], problem: 'must be an object' }] };
  const problems: LockProblem[] = [];
  for (const [author, list] of Object.entries(lock.hooks)) {
    if (!Array.isArray(list)) problems.push({ path: ['hooks', author], problem: 'must be a list' });
    else
      hooks[author] = list.filter((hook, index) => {
        if (isLockedHook(hook)) return true;
        problems.push({ path: ['hooks', author, index], problem: 'is not a hook' });
        return false;
      });
  }
  return { hooks, problems };
};
