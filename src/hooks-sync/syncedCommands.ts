import { join } from 'node:path';
import {
  type DeclaredHook,
  type DeclaredRole,
  isCommand,
  nameOfHook,
  variantOf,
} from '../domain/DeclaredRole';
import { slotOf } from '../domain/events';
import { normalizeMatcher } from '../domain/matcher';
import type { Problem } from '../domain/Problem';
import { groupBy } from '../domain/values';
import { readCacheFile, writeCacheFile } from '../support/cache';
import { findStateFolder } from '../support/stateFolder';

const MOST_KEPT = 1000;

/** Two hooks with one command have the same form if they run at the same moment and in the same way. */
export const formOf = (hook: DeclaredHook): string => {
  if (!isCommand(hook)) return '';
  const { event, matcher } = slotOf(hook);
  return JSON.stringify([event, normalizeMatcher(matcher), hook.timeout, variantOf(hook)]);
};

// The record is not kept with the other caches, because the install that changes a role may empty node_modules.
const findRecord = (root: string): string => join(findStateFolder(root), 'cache/synced-forms.json');

/** Gives the forms in which we last wrote each command in this clone, keyed by `<author> <command>`. */
export const readSynced = (root: string): Map<string, string[]> =>
  new Map(readCacheFile<[string, string[]][]>(findRecord(root)) ?? []);

/** A role may change again before the next commit, and pre-commit must not take what we wrote for a person's edit. */
export const rememberSynced = (
  { root, roles }: { root: string; roles: Pick<DeclaredRole, 'author' | 'hooks'>[] },
  { findings }: { findings: Pick<Problem, 'author' | 'command'>[] },
): void => {
  if (findings.length === 0) return;
  const declared = groupBy(
    roles.flatMap(({ author, hooks }) => hooks.map((hook) => ({ author, hook }))),
    ({ author, hook }) => `${author} ${nameOfHook(hook)}`,
  );
  const record = readSynced(root);
  for (const { author, command } of findings.slice(-MOST_KEPT)) {
    const key = `${author} ${command}`;
    const forms = declared.get(key)?.map(({ hook }) => formOf(hook));
    record.delete(key);
    if (forms) record.set(key, forms);
  }
  writeCacheFile(findRecord(root), [...record].slice(-MOST_KEPT));
};
