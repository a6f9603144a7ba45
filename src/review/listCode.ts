import { posix } from 'node:path';
import type { Facts } from '../code/Facts';
import { CONFIG_AUTHOR } from '../domain/author';
import type { CodeDiff } from '../domain/Review';
import { remembered } from '../domain/values';
import type { FactsCache } from '../project/factsCache';
import type { Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import { readCommand } from '../project/readCommand';
import { type HookCode, readHookCode } from '../project/readHookCode';
import type { Script } from '../project/readScripts';
import { findConfigPath } from '../roles/loadFileRole';
import type { Content } from './describeCode';
import {
  findLaunched,
  findNamedByCommand,
  findNamedByScript,
  findPackageScripts,
  findTaskFiles,
} from './findNamed';
import type { Files } from './openFiles';

/** The base or the head of a comparison. */
export interface Side {
  project: Project;
  files: Files;
  hooks: Hook[];
  /** Both sides have the same one, so code that has not changed is followed once. */
  cache: FactsCache;
}

/** A file or a package script, and the hooks that run it. */
export interface Code extends Pick<CodeDiff, 'file' | 'script'> {
  content: Content;
  hooks: Set<Hook>;
  /** One of those hooks starts or loads something that we could not follow. */
  isOpen?: boolean;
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
  const named = await findNamedByCommand({ text, folder: hook.scope?.folder ?? '.' }, files);
  const launchers = [...named, ...readCommand(hook).scripts.map(({ path }) => path)];
  return [...dispatched, ...named, ...(await findLaunched({ text, launchers }, files))];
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

const isOpen = (facts: Facts | null): boolean => !facts || facts.isPartial || facts.hasEffects;

/** A file or a package script, as one hook reaches it. */
type Reached = Omit<Code, 'hooks'>;

/** Reads what some hooks run or load, where each also starts the given files. */
const readReached = async (
  starts: Map<Hook, string[]>,
  { project, files, cache }: Side,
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
    cache,
  });
  const reachedBy = ({ files: paths, packageScripts, facts }: HookCode): Reached[] => [
    ...paths.map((path) => ({
      file: path,
      content: null,
      script: null,
      isOpen: isOpen(facts),
      ...known.get(path),
    })),
    ...packageScripts.map(({ file, name, command }) => ({ file, script: name, content: `${command}\n` })),
  ];
  return new Map(Array.from(starts.keys(), (hook) => [hook, reachedBy(codeOf(hook))]));
};

const keyOf = ({ file, script }: Reached): string => `${file}\0${script}`;

// The reader does not follow code into the data that it reads, or into a folder that it lists.
const READS_FILES =
  /\.(?:json|ya?ml|toml|txt|conf|ini|jq|awk)\b|\/\*|readdir|listdir|iterdir|glob\(|import_module/;

/** Gives all that one side's hooks run or load, by a key that is the same on both sides. */
export const listCode = async (side: Side): Promise<Map<string, Code>> => {
  const starts = new Map(
    await Promise.all(side.hooks.map(async (hook) => [hook, await listStarts(hook, side)] as const)),
  );
  // What is only named is read by itself, and once, however many hooks lead to it.
  const [namedBy, alone] = [new Map<string, Promise<Reached[]>>(), new Map<string, Promise<Reached[]>>()];
  const readAlone = (path: string, hook: Hook): Promise<Reached[]> =>
    remembered(alone, path, async () => {
      const starter = { ...hook, command: null };
      return (await readReached(new Map([[starter, [path]]]), side)).get(starter) ?? [];
    });
  const readTasks = async (text: string, folder: string): Promise<Reached[]> =>
    Promise.all(
      (await findTaskFiles({ text, folder }, side.files)).map(async (file) => ({
        file,
        script: null,
        content: await side.files.read(file),
      })),
    );
  const readNamed = async ({ file, script, content: text }: Reached, hook: Hook): Promise<Reached[]> => {
    if (typeof text !== 'string') return [];
    const { scope } = hook;
    const plugin = scope?.kind === 'plugin' || scope?.kind === 'extension' ? scope.folder : undefined;
    const folder = posix.dirname(file);
    const paths = await (script === null
      ? findNamedByScript({ file, text, plugin }, side.files)
      : findNamedByCommand({ text, folder }, side.files));
    const named = await Promise.all([
      ...paths.map((path) => readAlone(path, hook)),
      script === null ? [] : findPackageScripts({ file, script }, side.files),
      plugin === undefined ? readTasks(text, script === null ? (scope?.folder ?? '.') : folder) : [],
    ]);
    return named.flat();
  };

  const found = new Map<string, Code>();
  for (const [hook, first] of await readReached(starts, side)) {
    const tasks = hook.scope?.sharedWith ? [] : await readTasks(hook.name, hook.scope?.folder ?? '.');
    // The loop also visits the entries that it adds.
    const reached = new Map([...tasks, ...first].map((code) => [keyOf(code), code]));
    for (const [key, code] of reached) {
      const known = found.get(key) ?? { ...code, hooks: new Set<Hook>() };
      known.isOpen ||=
        code.isOpen ||
        (!found.has(key) && typeof code.content === 'string' && READS_FILES.test(code.content));
      known.hooks.add(hook);
      found.set(key, known);
      for (const more of await remembered(namedBy, key, () => readNamed(code, hook)))
        if (!reached.has(keyOf(more))) reached.set(keyOf(more), more);
    }
  }
  return found;
};
