import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { likely, type Problem } from '../../../domain/Problem';
import { findProgram } from '../../../support/findProgram';
import { findPackageFolder } from '../../../support/paths';
import type { AuditProject } from '../AuditProject';
import { chooseSinks } from './chooseSinks';

/** Names what each sink lacks on this machine. No sink is called, and none stops a hook when it fails. */
export const diagnoseSinks = (project: AuditProject): Problem[] => {
  const { root } = project;
  const lacks = (name: string, what: string, fix: string): Problem =>
    likely('program-missing', `the audit sink "${name}" gets no records, because ${what}`, fix);
  return chooseSinks(project).flatMap(({ name }) => {
    if (name === 'local') return [];
    if (name === 'agentfs')
      return findPackageFolder({ name: 'agentfs-sdk', from: root })
        ? []
        : lacks(name, 'agentfs-sdk is not installed', 'add agentfs-sdk to the devDependencies, and install');
    if (name === 'beads')
      return findProgram('bd')
        ? []
        : lacks(name, 'bd is not on the PATH', 'install Beads, and run `bd init`');
    return /^\.\.?\/.*\.[cm]?[jt]s$/.test(name) && !existsSync(resolve(root, name))
      ? lacks(name, 'that file is absent', 'correct its path under "audit" in the settings')
      : [];
  });
};
