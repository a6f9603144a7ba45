import type { HooksByAuthor } from '../domain/DeclaredRole';
import { doubtAt, type JsonDocument, parseJsonDocument } from '../domain/json/JsonDocument';
import { findLockFlaw, LOCK_FILE, LOCK_FORMAT_VERSION } from '../domain/Lock';

export interface OpenedLock {
  document: JsonDocument;
  exists: boolean;
  /** the format version, where it is not ours; the hooks are then unknown */
  otherFormat: number | null;
  hooks: HooksByAuthor;
}

export const openLock = (text: string | null): OpenedLock => {
  const document = parseJsonDocument({ file: LOCK_FILE, text });
  const { value } = document;
  const lock = { document, exists: text !== null, otherFormat: null, hooks: {} };
  if (Object.keys(value).length === 0) return lock;
  if (typeof value.formatVersion === 'number' && value.formatVersion !== LOCK_FORMAT_VERSION)
    return { ...lock, otherFormat: value.formatVersion };

  const flaw = findLockFlaw(value);
  if (flaw) throw doubtAt({ document, ...flaw, mend: 'restore the file from git, or delete it and sync' });
  return { ...lock, hooks: value.hooks as HooksByAuthor };
};
