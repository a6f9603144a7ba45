import { claudeCode } from '../adapters/registry';
import type { DeclaredHook } from '../domain/DeclaredRole';
import { nameOfHook } from '../domain/DeclaredRole';
import { isInputError } from '../domain/errors';
import { LOCK_FILE } from '../domain/Lock';
import type { Problem } from '../domain/Problem';
import { withChanges } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import { readCommitted } from '../git/history';
import type { GitSnapshot } from '../git/openGitSnapshot';
import { type Configs, readConfigs } from '../project/readConfigs';

/** These files hold a role's own commands. Every other config only calls the runtime. */
export const ENTRY_FILES = [claudeCode.configFile, LOCK_FILE];

/** Gives a file's entries for one command: those of the author, or else those that have lost their tag. */
export type FindEntries = (key: Pick<Problem, 'file' | 'author' | 'command'>) => DeclaredHook[];

const listEntries = (configs: Configs, file: string): [author: string, hooks: DeclaredHook[]][] => {
  try {
    if (file === LOCK_FILE) return Object.entries(configs.lock().hooks);
    const { readHooks, untagged = [] } = configs.open(claudeCode);
    return [...Object.entries(readHooks()), ['', untagged]];
  } catch (error) {
    // A config that is not valid has no entries that could vouch for others.
    if (isInputError(error)) return [];
    throw error;
  }
};

export const indexEntries = (configs: Configs, files: string[]): FindEntries => {
  const entries = files.flatMap((file) =>
    listEntries(configs, file).flatMap(([author, hooks]) =>
      hooks.map((hook) => ({ key: `${file} ${author} ${nameOfHook(hook)}`, hook })),
    ),
  );
  const byKey = groupBy(entries, ({ key }) => key);
  return ({ file, author, command }) =>
    (byKey.get(`${file} ${author} ${command}`) ?? byKey.get(`${file}  ${command}`) ?? []).map(
      ({ hook }) => hook,
    );
};

/** Only the given files come from the commit, because to list a large commit whole is slow. */
export const indexCommitted = async (input: {
  snapshot: GitSnapshot;
  revision: string;
  files: string[];
}): Promise<FindEntries> => {
  const { snapshot, revision, files } = input;
  const committed = files.map(async (file) => {
    const { path } = await snapshot.locate(file);
    return { path: file, before: null, after: await readCommitted({ top: snapshot.top, revision, path }) };
  });
  return indexEntries(
    await readConfigs({ snapshot: withChanges(snapshot, await Promise.all(committed)) }),
    files,
  );
};
