import type { HooksByAuthor } from '../domain/DeclaredRole';
import { isNewerFormat, LOCK_FILE, type Lock, sortLockedHooks } from '../domain/Lock';
import { isRecord } from '../domain/values';
import { errorAt, type JsonDocument, parseJsonDocument } from '../support/JsonDocument';

export interface OpenedLock {
  document: JsonDocument;
  exists: boolean;
  /** It is null for a lock file that is absent or empty. Of a newer one than ours, only some hooks may be readable. */
  format: number | null;
  runtime?: Lock['runtime'];
  hooks: HooksByAuthor;
}

export const openLock = (text: string | null): OpenedLock => {
  const document = parseJsonDocument({ file: LOCK_FILE, text });
  const { value } = document;
  const lock = { document, exists: text !== null, format: null, hooks: {} };
  if (Object.keys(value).length === 0) return lock;
  const format = value.formatVersion;
  const fix = 'restore the file from git, or delete it and sync';
  if (typeof format !== 'number')
    throw errorAt({ document, path: ['formatVersion'], problem: 'must be a number', fix });

  const { hooks, problems } = sortLockedHooks(value);
  if (problems[0] && !isNewerFormat(value)) throw errorAt({ document, ...problems[0], fix });
  return {
    ...lock,
    format,
    hooks,
    runtime: isRecord(value.runtime) ? (value.runtime as Lock['runtime']) : undefined,
  };
};
