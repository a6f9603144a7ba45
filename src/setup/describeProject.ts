import { registry } from '../adapters/registry';
import { isInputError } from '../domain/errors';
import type { Snapshot } from '../domain/Snapshot';
import { detectAgents } from '../project/chooseAgents';
import { readProject } from '../project/readProject';
import { listBuiltinRoles } from '../roles/builtinRoles';
import { loadPackageRoles } from '../roles/loadPackageRoles';
import { listLinkedRoles, listNamedRoles } from '../roles/namedRoles';
import { listWords } from '../shell/listWords';
import { flagsOf, ownCommand } from '../support/launcher';
import { asPrintableLines, countOf, quoteForTerminal } from '../support/text';
import { listHandWritten } from './listHandWritten';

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

  const handWritten = await listHandWritten(project).catch((error: unknown) => {
    // Where `import` would refuse, as with no config at all, there is nothing to suggest.
    if (isInputError(error)) return [];
    throw error;
  });
  const importable = handWritten.filter((entry) => 'hook' in entry).length;

  const rows = {
    'named roles': named,
    'linked roles': linked,
    'roles on offer': offered,
    'agents here': agents,
    'known agents': registry.list().map(({ id }) => id),
  };
  const args = [
    ...(named.length + linked.length + importable > 0 ? [] : ['--roles', ...offered.slice(0, 1)]),
    ...['--hooks', ...(agents.length > 0 ? [] : ['claudecode'])],
  ];
  const run = (...words: string[]): string =>
    [ownCommand(), ...[...words, ...flagsOf({ cwd })].map(quoteForTerminal)].join(' ');
  const lines = [
    ...Object.entries(rows).map(([title, names]) => `${title.padEnd(16)}${names.join(', ') || 'none'}`),
    '',
    ...(importable > 0
      ? [
          `to move ${countOf(importable, 'hand-written hook')} into a role, which any agent can run, first run: ${run('import')}`,
        ]
      : []),
    `to set it up, run: ${run('init', ...args)}`,
  ];
  return asPrintableLines(lines);
};
