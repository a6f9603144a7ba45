import { findProjectRoot } from '../../domain/files/findProjectRoot';
import { openFolder } from '../../domain/files/openFolder';
import type { Settings } from '../../domain/Settings';
import { readManifest } from '../../roles/readManifest';
import type { AuditProject } from './AuditProject';

export const findAuditProject = async (input: {
  cwd?: string;
  settings?: Settings;
}): Promise<AuditProject> => {
  const root = findProjectRoot({ cwd: input.cwd ?? process.cwd() });
  const settings = input.settings ?? (await readManifest({ snapshot: openFolder({ root }) }))?.settings ?? {};
  return { root, settings };
};
