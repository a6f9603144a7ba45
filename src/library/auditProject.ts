import type { AuditProject } from '../builtins/auditor/AuditProject';
import type { Settings } from '../domain/Settings';
import { findProjectRoot } from '../project/findProject';
import { readSettings } from '../roles/readSettings';
import { openFolder } from '../support/folder';

export { chooseSinks } from '../builtins/auditor/sinks/chooseSinks';

/** Gives what the auditor needs where the package is installed: in the CLI, and in a user's program. */
export const findAuditProject = async (input: {
  cwd?: string;
  settings?: Settings;
}): Promise<AuditProject> => {
  const root = findProjectRoot({ cwd: input.cwd ?? process.cwd() });
  return {
    root,
    settings: input.settings ?? (await readSettings({ snapshot: openFolder({ root }) })).settings,
    importModule: async (module) => (await import('../roles/code/ModuleGraph')).importUserModule(module),
  };
};
