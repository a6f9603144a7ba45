import { posix } from 'node:path';
import { CONFIG_AUTHOR } from '../domain/author';
import type { CodeDiff } from '../domain/Review';
import type { Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import { type CodeOfHooks, readHookCode } from '../project/readHookCode';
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

/** Gives all that one side's hooks run or load, by a key that is the same on both sides. */
export const listCode = async (side: Side): Promise<Map<string, Code>> => {
  const { project, files, hooks } = side;
  const starts = new Map(
    await Promise.all(hooks.map(async (hook) => [hook, await listStarts(hook, side)] as const)),
  );
  const known = new Map<string, Pick<Code, 'file' | 'content'>>();
  const read = async (path: string): Promise<[string, Script]> => {
    const file = await files.locate(path);
    const content = await files.read(file);
    known.set(path, { file, content });
    return [path, toScript(content)];
  };
  const named = new Map<string, Promise<string[]>>();
  const namedBy = (path: string, { scope }: Hook): Promise<string[]> => {
    const { file, content } = known.get(path) ?? {};
    const plugin = scope?.kind === 'plugin' || scope?.kind === 'extension' ? scope.folder : undefined;
    if (file && typeof content === 'string' && !named.has(file))
      named.set(file, findNamedByScript({ file, text: content, plugin }, files));
    return named.get(file ?? '') ?? Promise.resolve([]);
  };

  const codeByHook = new Map<Hook, ReturnType<CodeOfHooks['codeOf']>>();
  for (let pending = hooks; pending.length > 0; ) {
    const { codeOf } = await readHookCode({
      hooks: pending,
      snapshot: project.snapshot,
      read: async (paths) => new Map(await Promise.all(paths.map(read))),
      moreScripts: (hook) => starts.get(hook) ?? [],
    });
    // A hook is read again if its scripts name others, until they name no more.
    const grown = pending.map(async (hook) => {
      const own = codeOf(hook);
      codeByHook.set(hook, own);
      const seen = new Set(own.files.map((path) => known.get(path)?.file));
      const more = (await Promise.all(own.files.map((path) => namedBy(path, hook)))).flat();
      const unseen = more.filter((path) => !seen.has(path) && !own.files.includes(path));
      starts.get(hook)?.push(...new Set(unseen));
      return unseen.length > 0 ? hook : [];
    });
    pending = (await Promise.all(grown)).flat();
  }

  const found = new Map<string, Code>();
  for (const [hook, own] of codeByHook) {
    for (const code of [
      ...own.files.map((path) => ({ file: path, content: null, script: null, ...known.get(path) })),
      ...own.packageScripts.map(({ file, name, command }) => ({
        file,
        script: name,
        content: `${command}\n`,
      })),
    ]) {
      const key = JSON.stringify([code.file, code.script]);
      found.set(key, { ...code, hooks: (found.get(key)?.hooks ?? new Set<Hook>()).add(hook) });
    }
  }
  return found;
};
