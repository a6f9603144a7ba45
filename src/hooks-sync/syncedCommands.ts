import { join } from 'node:path';
import type { Plan } from '../domain/Plan';
import type { Problem } from '../domain/Problem';
import { readCacheFile, writeCacheFile } from '../support/cache';
import { findStateFolder } from '../support/stateFolder';

const MOST_KEPT = 1000;

type Owned = Pick<Problem, 'author' | 'command'>;

// not beside the other caches, as the install that changes a role may empty node_modules
const findRecord = (root: string): string => join(findStateFolder(root), 'cache/synced.json');
const readRecord = (root: string): string[] => readCacheFile(findRecord(root)) ?? [];
const keyOf = ({ author, command }: Owned): string => `${author} ${command}`;

/** a role may change again before the next commit, and pre-commit must not take what we wrote for a person's edit */
export const rememberSynced = (root: string, { findings }: Pick<Plan, 'findings'>): void => {
  const added = findings.filter(({ kind }) => kind === 'missing').slice(-MOST_KEPT);
  if (added.length > 0)
    writeCacheFile(findRecord(root), [...readRecord(root), ...added.map(keyOf)].slice(-MOST_KEPT));
};

export const dropSynced = (root: string, findings: Problem[]): Problem[] => {
  const synced = new Set(readRecord(root));
  return findings.filter((finding) => !synced.has(keyOf(finding)));
};
