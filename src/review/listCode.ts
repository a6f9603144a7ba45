import { posix } from 'node:path';
import { CONFIG_AUTHOR } from '../domain/author';
import type { CodeDiff } from '../domain/Review';
import type { Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import { type HookCode, readHookCode } from '../project/readHookCode';
import type { Script } from '../project/readScripts';
import { findConfigPath } from '../roles/loadFileRole';
import type { Content } from './describeCode';
import { findNamedByCommand, findNamedByScript } from './findNamed';
import type { Files } from './openFiles';

/** The base or the head of a comparison. */
export interface Side {
  project: Project;
  files: Files;
  hooks: Hook[];
}

/** A file or a package script, and the hooks that run it. */
export interface Code extends Pick<CodeDiff, 'file' | 'script'> {
  content: Content;
  hooks: Set<Hook>;
}

/** Lists the files at which a hook starts, beside the scripts that its command plainly runs. */
const listStarts = async (hook: Hook, { project, files }: Side): Promise<string[]> => {
  if (hook.name === hook.file) return [hook.file];
  if (hook.author === CONFIG_AUTHOR) return [(await findConfigPath(project)) ?? []].flat();
  const { audit } = project.settings;
  if (hook.name === 'auditor-turn-end' && typeof audit === 'object')
    return (audit.sinks ?? []).map((path) => posix.normalize(path));
  const dispatched = (await files.listDispatched(hook)).filter((path) => path !== null);
  const { powershell, windows, commandWindows, osx, args } = hook.fields;
  const text = [hook.name, args, powershell, windows, commandWindows, osx].flat().join(' ');
  return [...dispatched, ...(await findNamedByCommand({ text, folder: hook.scope?.folder ?? '.' }, files))];
};

const toScript = (content: Content): Script =>
  content === null
    ? { state: 'unknown' }
    : {
        state: 'present',
        isExecutable: true,
        isTracked: true,
        text: typeof content === 'string' ? content : null,
      };

/** A file or a package script, as one hook reaches it. */
type Reached = Omit<Code, 'hooks'>;

/** Reads what some hooks run or load, where each also starts the given files. */
const readReached = async (
  starts: Map<Hook, string[]>,
  { project, files }: Side,
): Promise<Map<Hook, Reached[]>> => {
  const known = new Map<string, Pick<Code, 'file' | 'content'>>();
  const read = async (path: string): Promise<[string, Script]> => {
    const file = await files.locate(path);
    const content = await files.read(file);
    known.set(path, { file, content });
    return [path, toScript(content)];
  };
  const { codeOf } = await readHookCode({
    hooks: [...starts.keys()],
    snapshot: project.snapshot,
    read: async (paths) => new Map(await Promise.all(paths.map(read))),
    moreScripts: (hook) => starts.get(hook) ?? [],
  });
  const reachedBy = ({ files: paths, packageScripts }: HookCode): Reached[] => [
    ...paths.map((path) => ({ file: path, content: null, script: null, ...known.get(path) })),
    ...packageScripts.map(({ file, name, command }) => ({ file, script: name, content: `${command}\n` })),
  ];
  return new Map(Array.from(starts.keys(), (hook) => [hook, reachedBy(codeOf(hook))]));
};

const remembered = <T>(known: Map<string, T>, key: string, compute: () => T): T =>
  known.get(key) ?? (known.set(key, compute()).get(key) as T);

/** Gives all that one side's hooks run or load, by a key that is the same on both sides. */
export const listCode = async (side: Side): Promise<Map<string, Code>> => {
  const starts = new Map(
    await Promise.all(side.hooks.map(async (hook) => [hook, await listStarts(hook, side)] as const)),
  );
  // A script that is only named is read by itself, and once, however many hooks lead to it.
  const [namesIn, fromNamed] = [new Map<string, Promise<string[]>>(), new Map<string, Promise<Reached[]>>()];
  const readAlone = async (path: string, hook: Hook): Promise<Reached[]> => {
    const starter = { ...hook, command: null };
    return (await readReached(new Map([[starter, [path]]]), side)).get(starter) ?? [];
  };

  const found = new Map<string, Code>();
  for (const [hook, first] of await readReached(starts, side)) {
    const { scope } = hook;
    const plugin = scope?.kind === 'plugin' || scope?.kind === 'extension' ? scope.folder : undefined;
    const keyOf = ({ file, script }: Pick<Code, 'file' | 'script'>): string => JSON.stringify([file, script]);
    // The loop also visits the entries that it adds.
    const reached = new Map(first.map((code) => [keyOf(code), code]));
    for (const [key, code] of reached) {
      found.set(key, { ...code, hooks: (found.get(key)?.hooks ?? new Set<Hook>()).add(hook) });
      const { file, content: text } = code;
      if (typeof text !== 'string' || code.script !== null) continue;
      for (const path of await remembered(namesIn, file, () =>
        findNamedByScript({ file, text, plugin }, side.files),
      ))
        if (!reached.has(keyOf({ file: path, script: null })))
          for (const more of await remembered(fromNamed, path, () => readAlone(path, hook)))
            reached.set(keyOf(more), more);
    }
  }
  return found;
};
