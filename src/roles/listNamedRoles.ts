import type { Location } from '../domain/errors';
import { splitList } from '../domain/text/splitList';
import { SETTINGS_KEY } from './parseSettings';
import type { Manifest } from './readManifest';
import { readRhachetScripts } from './readRhachetScripts';

export interface RoleName {
  /** `role`, `repo/role` or the path of a role file */
  name: string;
  /** where it was named; found only when an error needs it */
  locate(): Location;
  /** another setting asks for it, which says nothing on which roles the team uses */
  isImplied?: boolean;
}

export const isRoleFileName = (name: string): boolean => /^\.\.?[\\/]|\.(json|[cm]?[jt]s)$/.test(name);

/** the union of the flag, the settings and rhachet's scripts, which a laptop and CI see alike */
export const listNamedRoles = (input: { manifest: Manifest | null; flag?: string[] }): RoleName[] => {
  const names: RoleName[] = (input.flag ?? []).map((name) => ({ name, locate: () => ({}) }));
  if (!input.manifest) return names;

  const { document, settings, scripts } = input.manifest;
  const add = (name: string, ...path: (string | number)[]): void => {
    names.push({ name, locate: () => ({ file: document.file, line: document.lineOf(path) }) });
  };
  for (const [index, text] of (settings.roles ?? []).entries())
    for (const name of isRoleFileName(text) ? [text] : splitList(text))
      add(name, SETTINGS_KEY, 'roles', index);
  if (settings.audit) names.push({ name: 'rhachet-hooks/auditor', locate: () => ({}), isImplied: true });
  for (const { script, roles } of readRhachetScripts(scripts))
    for (const name of roles) add(name, 'scripts', script);
  return names;
};
