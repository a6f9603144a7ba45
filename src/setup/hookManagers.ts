import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import type { Snapshot } from '../domain/Snapshot';
import { findHooksFolder } from '../git/runGit';
import { readManifest } from '../roles/readManifest';
import { ancestorsInRepoOf, posixRelative } from '../support/paths';

export interface HookManager {
  /** `husky`, `lint-staged`, `git`, or one whose config we do not edit */
  name: string;
  /** absolute: the hook script, or the manager's config */
  file: string;
  /** the script that git itself starts, which may lie outside the repository's files */
  isPlainHook?: boolean;
}

// by the names of their configs: a file, or a key in package.json
const CONFIGS: Record<string, RegExp> = {
  'lint-staged': /^(\.lintstagedrc|lint-staged(\.config\.|$))/,
  lefthook: /^\.?lefthook\.(ya?ml|toml|json)$/,
  'pre-commit': /^\.pre-commit-config\.yaml$/,
  'simple-git-hooks': /^\.?simple-git-hooks(\.|$)/,
  'husky 4': /^(\.huskyrc|husky(\.config\.|$))/,
  overcommit: /^\.overcommit\.yml$/,
};

const findConfigured = async (snapshot: Snapshot, folder: string): Promise<HookManager[]> => {
  const path = posixRelative(snapshot.root, folder);
  const manifest = await readManifest({ snapshot, folder: path });
  const names = (await snapshot.list(path)) ?? [];
  const managers = Object.entries(CONFIGS).flatMap(([name, pattern]) => {
    const isInManifest = Object.keys(manifest?.document.value ?? {}).some((key) => pattern.test(key));
    const config = isInManifest
      ? 'package.json'
      : names.find((file) => file.includes('.') && pattern.test(file));
    return config ? [{ name, file: join(folder, config) }] : [];
  });
  const dependsOnHusky = manifest?.dependencies.some(({ name }) => name === 'husky');
  const usesHusky =
    names.includes('.husky') || (dependsOnHusky && !managers.some(({ name }) => name === 'husky 4'));
  return usesHusky ? [{ name: 'husky', file: join(folder, '.husky/pre-commit') }, ...managers] : managers;
};

/** all that could run our line, the best first: husky shows its output, which lint-staged hides unless it fails */
export const findHookManagers = async ({
  snapshot,
  top,
}: {
  snapshot: Snapshot;
  top: string;
}): Promise<HookManager[]> => {
  const folders = ancestorsInRepoOf(snapshot.root) ?? [];
  const configured = (await Promise.all(folders.map((folder) => findConfigured(snapshot, folder)))).flat();
  const { hooks, gitFolder } = await findHooksFolder({ top });

  const script = join(hooks, 'pre-commit');
  const file = existsSync(script) ? realpathSync.native(script) : script;
  const isOwn = [top, gitFolder].some((folder) => file.startsWith(`${folder}${sep}`));
  // husky 9 points git at a generated folder, from which it calls the scripts one level up
  const active =
    isOwn && basename(hooks) === '_' ? [{ name: 'husky', file: join(dirname(hooks), 'pre-commit') }] : [];
  return [
    ...active,
    ...configured.filter(({ name }) => name === 'husky'),
    ...configured.filter(({ name }) => name !== 'husky'),
    { name: isOwn ? 'git' : 'a hook that other repositories share', file, isPlainHook: true },
  ];
};
