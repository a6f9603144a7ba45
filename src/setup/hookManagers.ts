import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Snapshot } from '../domain/Snapshot';
import { findHooksFolder } from '../git/runGit';
import { readManifest } from '../roles/readManifest';
import { ancestorsInRepoOf, isWithin, posixRelative } from '../support/paths';
import { statOf } from '../support/realPath';
import type { Place } from './hookLine';

interface Found {
  /** This is `husky`, `lefthook`, `lint-staged`, `git`, or a manager whose config we do not edit. */
  name: string;
  /** This is the absolute path of the hook script, or of the manager's config. */
  file: string;
  /** Git itself starts this script, which may lie outside the repository's files. */
  isPlainHook?: boolean;
  /** This plain hook can be committed. */
  isInWorktree?: boolean;
  /** Before version 9 of husky, git starts the script itself. */
  isHusky8?: boolean;
}

export interface HookManager extends Found, Place {
  /** This is the file's path from the project. */
  path: string;
  text: string | null;
}

// A manager is known by the name of its config, which is a file or a key in package.json.
const CONFIGS: Record<string, RegExp> = {
  lefthook: /^(\.|\.config\/)?lefthook\.(ya?ml|toml|jsonc?)$/,
  'lint-staged': /^(\.lintstagedrc|lint-staged(\.config\.|$))/,
  'pre-commit': /^\.pre-commit-config\.yaml$/,
  'simple-git-hooks': /^\.?simple-git-hooks(\.|$)/,
  'husky 4': /^(\.huskyrc|husky(\.config\.|$))/,
  overcommit: /^\.overcommit\.yml$/,
};

const findConfigured = async (snapshot: Snapshot, folder: string): Promise<Found[]> => {
  const path = posixRelative(snapshot.root, folder);
  const manifest = await readManifest({ snapshot, folder: path });
  const own = (await snapshot.list(path)) ?? [];
  const inConfig = own.includes('.config') ? await snapshot.list(`${path}/.config`) : null;
  const names = [...own, ...(inConfig ?? []).map((name) => `.config/${name}`)];
  const managers = Object.entries(CONFIGS).flatMap(([name, pattern]) => {
    const isInManifest = Object.keys(manifest?.document.value ?? {}).some((key) => pattern.test(key));
    const config = isInManifest
      ? 'package.json'
      : names.find((file) => file.includes('.') && pattern.test(file));
    return config ? [{ name, file: join(folder, config) }] : [];
  });
  const husky = manifest?.dependencies.find(({ name }) => name === 'husky');
  const usesHusky = names.includes('.husky') || (husky && !managers.some(({ name }) => name === 'husky 4'));
  const isHusky8 = /^\D*[5-8]\b/.test(husky?.range ?? '');
  return usesHusky
    ? [{ name: 'husky', file: join(folder, '.husky/pre-commit'), isHusky8 }, ...managers]
    : managers;
};

/** Lists the managers that could run our line, the best first. lint-staged ranks low because it hides a passing task's output. */
const findHookManagers = async ({ snapshot, top }: { snapshot: Snapshot; top: string }): Promise<Found[]> => {
  const folders = ancestorsInRepoOf(snapshot.root) ?? [];
  const configured = (await Promise.all(folders.map((folder) => findConfigured(snapshot, folder)))).flat();
  const { hooks, gitFolder } = await findHooksFolder({ top });

  const script = join(hooks, 'pre-commit');
  const file = existsSync(script) ? realpathSync.native(script) : script;
  const isOwn = [top, gitFolder].some((folder) => isWithin(file, folder));
  // Husky 9 points git at a generated folder, from which it calls the scripts one level up.
  const active: Found[] =
    isOwn && basename(hooks) === '_' ? [{ name: 'husky', file: join(dirname(hooks), 'pre-commit') }] : [];
  if (isOwn && existsSync(join(hooks, '_/husky.sh')))
    active.push({ name: 'husky', file: script, isHusky8: true });
  const isInWorktree = isOwn && !isWithin(file, gitFolder);
  return [
    ...active,
    ...configured.filter(({ name }) => name === 'husky'),
    ...configured.filter(({ name }) => name !== 'husky'),
    { name: isOwn ? 'git' : 'a hook that other repositories share', file, isPlainHook: true, isInWorktree },
  ];
};

/** The hook may lie where no snapshot reaches. A binary or a dead link reads as a script that we cannot edit. */
const readPlainHook = (file: string): string | null => {
  // People switch hooks off with `core.hooksPath=/dev/null`, below which nothing can be looked at.
  if (!statOf(file)) return null;
  const bytes = existsSync(file) ? readFileSync(file) : null;
  return bytes && isUtf8(bytes) ? bytes.toString() : '#!';
};

/** Gives the managers with their texts. The last one is the script that git itself starts. */
export const openHookManagers = async (input: {
  snapshot: Snapshot;
  top: string;
}): Promise<HookManager[]> => {
  const { snapshot, top } = input;
  const { root } = snapshot;
  const open = async (found: Found): Promise<HookManager> => {
    const path = posixRelative(root, found.file);
    const text = found.isPlainHook ? readPlainHook(found.file) : await snapshot.read(path);
    return { ...found, root, path, text, from: found.name === 'lint-staged' ? dirname(found.file) : top };
  };
  return Promise.all((await findHookManagers(input)).map(open));
};
