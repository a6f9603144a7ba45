import { posix } from 'node:path';
import type { AgentFacts, HookFile } from '../../domain/Agent';
import type { AgentConfig } from '../../domain/AgentConfig';
import type { TableLayout } from '../table/HookTable';

/** A file into which `sync` writes, with its syntax as the agent's description states it. */
export interface HomeFile extends Omit<HookFile, 'path' | 'shape'>, TableLayout {
  file: string;
  /** The file is named after us, so an emptied one is never needed to detect the agent. */
  isOwnFile: boolean;
}

const isFolder = ({ path }: HookFile): boolean => path.endsWith('/*.json');

/** The files that take our entries. The one with the highest precedence comes first. */
export const homesOf = ({ files }: AgentFacts): HomeFile[] =>
  files
    .filter(({ isHome }) => isHome)
    .reverse()
    .map((spec) => ({
      ...spec,
      file: spec.path.replace('*', 'rhachet-hooks'),
      isOwnFile: isFolder(spec),
      base: spec.key === null ? [] : [spec.key ?? 'hooks'],
      shape: spec.shape ?? 'grouped',
    }));

/** An agent is in use where one of the hook files that a team shares exists. */
export const detectedByFiles = (agent: AgentFacts): Omit<AgentConfig, 'open'> => {
  const shared = agent.files.filter(({ path, isPersonal }) => path[0] !== '~' && !isPersonal);
  const folders = shared.filter(isFolder).map(({ path }) => ({ path: posix.dirname(path) }));
  const paths = [
    ...homesOf(agent).map(({ file }) => file),
    ...shared.filter((spec) => !spec.isHome && !isFolder(spec)).map(({ path }) => path),
  ];
  return {
    files: paths,
    folders,
    isDetected: (files) =>
      paths.some((path) => files.has(path)) ||
      folders.some(({ path }) => files.names(path)?.some((name) => name.endsWith('.json'))),
  };
};
