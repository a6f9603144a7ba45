import { posix } from 'node:path';
import { certain } from '../../domain/Problem';
import type { Snapshot } from '../../domain/Snapshot';
import type { Config } from '../Hook';
import { isPersonalFile } from '../isPersonalFile';
import { type Place, readTable } from '../readAgentConfigs';
import { jobOf } from '../sameJob';
import { exampleOf } from '../tableFaults';

/** Finds the files at which people expect an agent to look for hooks, though it never does. The paths start at `folder`. */
export const readUnreadFiles = async (
  input: Pick<Place, 'agent' | 'scope' | 'folders'> & {
    snapshot: Snapshot;
    folder: string;
    paths: string[];
    /** The file in which the hooks belong. */
    home: string;
    /** The configs that are read, since a manifest may name such a file, and a copy of live hooks does no harm. */
    configs: Config[];
  },
): Promise<Config[]> => {
  const { agent, scope, folders, snapshot, folder, configs } = input;
  const read = async (file: string): Promise<Config[]> => {
    const text = (await snapshot.read(file).catch(() => null)) ?? '';
    if (!/"(command|script|run)"\s*:/.test(text) || configs.some((config) => config.file === file)) return [];
    if (!snapshot.isTracked && (await isPersonalFile({ root: snapshot.root, path: file }))) return [];
    const config = await readTable(
      { agent, scope, folders, spec: { path: file }, file },
      { agent, snapshot },
    );
    const live = new Set(configs.flatMap(({ hooks }) => hooks.map(jobOf)));
    const stops = config.hooks.filter((hook) => !live.has(jobOf(hook)));
    if (stops.length === 0 && config.hooks.length > 0) return [{ ...config, hooks: [], faults: [] }];
    const problem = certain(
      'config-unread',
      `${agent.name} never reads this file, so no hook in it runs`,
      `move its hooks under the key "hooks" of ${posix.join(folder, input.home)}`,
      { file, line: 1, corrected: exampleOf(agent) },
    );
    return [{ ...config, state: 'discarded', hooks: [], faults: [{ ...problem, agent, stops }] }];
  };
  return (await Promise.all(input.paths.map((path) => read(posix.join(folder, path))))).flat();
};
