import { registry } from '../adapters/registry';
import type { Snapshot } from '../domain/Snapshot';
import { detectAgents } from '../project/chooseAgents';
import { readConfigs } from '../project/readConfigs';
import { listBuiltinRoles } from '../roles/builtinRoles';
import { loadPackageRoles } from '../roles/loadPackageRoles';
import { listLinkedRoles, listNamedRoles } from '../roles/namedRoles';
import { dependsOnRuntime } from '../roles/readManifest';
import { readSettings } from '../roles/readSettings';
import { listWords } from '../shell/listWords';
import { launcherOf } from '../support/launcher';
import { asPrintableLines, quoteForTerminal } from '../support/text';

/** Describes the roles and agents that a bare `init` finds, and the command that binds them. */
export const describeProject = async (input: { snapshot: Snapshot; cwd?: string }): Promise<string> => {
  const { snapshot, cwd } = input;
  const project = await readSettings({ snapshot });
  const { manifest } = project;
  const named = [...new Set((await listNamedRoles({ ...project, listWords })).map(({ name }) => name))];
  const linked = listLinkedRoles(snapshot);
  const offered = [
    ...(await loadPackageRoles({ snapshot, manifests: manifest ? [manifest] : [] })).map(
      ({ repo, slug }) => `${repo}/${slug}`,
    ),
    ...listBuiltinRoles(project.settings).map(({ slug }) => slug),
  ];
  const brains = project.settings.brains ?? detectAgents(await readConfigs({ snapshot })).map(({ id }) => id);

  const rows = {
    'named roles': named,
    'linked roles': linked,
    'roles on offer': offered,
    'agents here': brains,
    'known agents': registry.list().map(({ id }) => id),
  };
  const args = [
    ...(cwd ? ['--cwd', cwd] : []),
    ...(named.length + linked.length > 0 ? [] : ['--roles', ...offered.slice(0, 1)]),
    ...['--hooks', ...(brains.length > 0 ? [] : ['claudecode'])],
  ];
  const lines = [
    ...Object.entries(rows).map(([title, names]) => `${title.padEnd(16)}${names.join(', ') || 'none'}`),
    '',
    `to set it up, run: ${launcherOf(await dependsOnRuntime({ snapshot, manifest }))} init ${args.map(quoteForTerminal).join(' ')}`,
  ];
  return asPrintableLines(lines);
};
