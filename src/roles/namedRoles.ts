import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { authorOfBuiltinRole } from '../domain/author';
import type { Location } from '../domain/errors';
import { LOCK_FILE } from '../domain/Lock';
import { openFolder } from '../support/folder';
import { splitList } from '../support/text';
import { type ListWords, readRhachetScripts } from './readRhachetScripts';
import { locateSetting, type ProjectSettings, readSettings } from './readSettings';

const namesIn = (folder: string, prefix: string): string[] =>
  statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(folder).flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []))
    : [];

/** Lists rhachet's links as `repo/role`. Git ignores them, so they always come from the folder. */
export const listLinkedRoles = ({ root }: { root: string }): string[] =>
  namesIn(join(root, '.agent'), 'repo=').flatMap((repo) =>
    namesIn(join(root, '.agent', `repo=${repo}`), 'role=').map((role) => `${repo}/${role}`),
  );

export interface RoleName {
  /** It is `role`, `repo/role` or the path of a role file or a folder. */
  name: string;
  /** Finds where the role was named. Only an error needs that. */
  locate(): Location;
  /** We added the role unasked, so it says nothing about which roles the team uses. */
  isImplied?: boolean;
}

export const isRoleFileName = (name: string): boolean =>
  /^\.\.?([\\/]|$)|^\.rhachet-roles[\\/]|\.(json|[cm]?[jt]s)$/.test(name);

/** Joins the flag, the settings and rhachet's scripts, which a laptop and CI see alike. */
export const listNamedRoles = (
  input: ProjectSettings & { flag?: string[]; listWords: ListWords },
): RoleName[] => {
  const { listWords, manifest, settings, settingsAt } = input;
  const names: RoleName[] = (input.flag ?? []).map((name) => ({ name, locate: () => ({}) }));
  for (const [index, text] of (settings.roles ?? []).entries())
    for (const name of isRoleFileName(text) ? [text] : splitList(text))
      names.push({
        name,
        locate: () => locateSetting(settingsAt, ['roles', index]),
        isImplied: name === 'permissions',
      });
  if (settings.audit) names.push({ name: 'rhachet-hooks/auditor', locate: () => ({}), isImplied: true });
  for (const { script, roles } of readRhachetScripts({ scripts: manifest?.scripts, listWords })) {
    const locate = (): Location => ({
      file: 'package.json',
      line: manifest?.document.lineOf(['scripts', script]),
    });
    for (const name of roles) names.push({ name, locate });
  }
  return names;
};

/** Tells whether the role `auditor` is named, or was bound by an earlier `--roles`. It loads no role package. */
export const isAuditorNamed = async ({
  root,
  listWords,
}: {
  root: string;
  listWords: ListWords;
}): Promise<boolean> => {
  const snapshot = openFolder({ root });
  const names = listNamedRoles({ ...(await readSettings({ snapshot })), listWords });
  if (names.some(({ name }) => name === 'auditor' || name === 'rhachet-hooks/auditor')) return true;
  return (await snapshot.read(LOCK_FILE))?.includes(`"${authorOfBuiltinRole('auditor')}"`) ?? false;
};
