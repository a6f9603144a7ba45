import type { Settings } from '../domain/Settings';
import { isAuditorNamed } from '../roles/namedRoles';
import { readSettings } from '../roles/readSettings';
import { openFolder } from '../support/folder';
import { findProjectRoot } from '../support/paths';
import { type AuditProject, readSwitch, SWITCHES } from './switches';

export const findAuditProject = async (input: {
  cwd?: string;
  settings?: Settings;
}): Promise<AuditProject> => {
  const root = findProjectRoot({ cwd: input.cwd ?? process.cwd() });
  const settings = input.settings ?? (await readSettings({ snapshot: openFolder({ root }) })).settings;
  return { root, settings };
};

export const isAuditOn = async ({ root, settings }: AuditProject): Promise<boolean> => {
  if (settings.audit !== undefined) return settings.audit !== false;
  return (await isAuditorNamed({ root })) || Object.values(SWITCHES).some(readSwitch);
};
