import { registry } from '../adapters/registry';
import type { Snapshot } from '../domain/Snapshot';
import { detectAgents } from '../project/chooseAgents';
import { readProject } from '../project/readProject';
import { listBuiltinRoles } from '../roles/builtinRoles';
import { loadPackageRoles } from '../roles/loadPackageRoles';
import { listLinkedRoles, listNamedRoles } from '../roles/namedRoles';
import { listWords } from '../shell/listWords';
import { launcherOf } from '../support/launcher';
import { asPrintableLines, quoteForTerminal } from '../support/text';

/** Describes the roles and agents that a bare `init` finds, and the command that binds them. */
export const describeProject = async (input: { snapshot: Snapshot; cwd?: string }): Promise<string> => {
  const { snapshot, cwd } = input;
  const project = await readProject({ snapshot, isSyncedOnly: true });
  if (project.error) throw project.error;
  const { manifest } = project;
  const named = [...new Set(listNamedRoles({ ...project, listWords }).map(({ name }) => name))];
  const linked = listLinkedRoles(snapshot);
  const offered = [
    ...(await loadPackageRoles({ snapshot, manifests: manifest ? [manifest] : [] })).map(
      ({ repo, slug }) => `${repo}/${slug}`,
    ),
    ...listBuiltinRoles(project.settings).map(({ slug }) => slug),
  ];
  const agents = project.settings.brains ?? detectAgents(project.configs).map(({ id }) => id);

  const rows = {
    'named roles': named,
    'linked roles': linked,
    'roles on offer': offered,
    'agents here': agents,
    'known agents': registry.list().map(({ id }) => id),
  };
  const args = [
    ...(cwd ? ['--cwd', cwd] : []),
    ...(named.length + linked.length > 0 ? [] : ['--roles', ...offered.slice(0, 1)]),
    ...['--hooks', ...(agents.length > 0 ? [] : ['claudecode'])],
  ];
  const lines = [
    ...Object.entries(rows).map(([title, names]) => `${title.padEnd(16)}${names.join(', ') || 'none'}`),
    '',
    `to set it up, run: ${launcherOf(project.hasRuntime)} init ${args.map(quoteForTerminal).join(' ')}`,
  ];
  return asPrintableLines(lines);
};
