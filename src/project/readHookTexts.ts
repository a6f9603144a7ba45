import type { Snapshot } from '../domain/Snapshot';
import type { Hook } from './Hook';
import { readHookCode } from './readHookCode';
import type { Script } from './readScripts';

/** Gives the text of all the files that each hook runs or loads, installed ones too. Git is not asked. */
export const readHookTexts = async (hooks: Hook[], snapshot: Snapshot): Promise<(hook: Hook) => string> => {
  const readOne = async (path: string): Promise<[string, Script]> => {
    const text = await snapshot.read(path).catch(() => null);
    return [
      path,
      text === null ? { state: 'unknown' } : { state: 'present', text, isExecutable: true, isTracked: true },
    ];
  };
  const read = async (paths: string[]): Promise<Map<string, Script>> =>
    new Map(await Promise.all(paths.map(readOne)));
  const { scripts, codeOf } = await readHookCode({ hooks, snapshot, read });
  const textAt = (path: string): string => {
    const script = scripts.get(path);
    return (script?.state === 'present' && script.text) || '';
  };
  return (hook) => codeOf(hook).files.map(textAt).join('\n');
};
