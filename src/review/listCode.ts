import { posix } from 'node:path';
import { CONFIG_AUTHOR } from '../domain/author';
import type { CodeDiff } from '../domain/Review';
import type { Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import { readCommand } from '../project/readCommand';
import { readHookCode } from '../project/readHookCode';
import type { Script } from '../project/readScripts';
import { findConfigPath } from '../roles/loadFileRole';
import type { Content } from './describeCode';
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

const SCRIPT_NAME = /(?:\$(?:env:)?\w+|%\w+%)?([\w./@-]+\.(?:sh|bash|ps1|cmd|bat|[cm]?[jt]s|py|rb))\b/g;

/** Where the reader cannot follow a command, as in PowerShell, any script that it names is taken to run. */
const listNamed = async (hook: Hook, files: Files): Promise<string[]> => {
  const { powershell, windows, commandWindows, osx, args } = hook.fields;
  const unfollowed = [
    powershell,
    windows,
    commandWindows,
    osx,
    readCommand(hook).scripts.length === 0 && [hook.name, args],
  ];
  const text = unfollowed.flat(2).filter(Boolean).join(' ').replaceAll('\\', '/');
  const paths = Array.from(text.matchAll(SCRIPT_NAME), ([, path = '']) =>
    posix.join(hook.scope?.folder ?? '.', path),
  );
  const contents = await Promise.all(paths.map(files.read));
  return paths.filter((_path, at) => contents[at] !== null);
};

/** Lists the files at which a hook starts, beside the scripts that its command plainly runs. */
const listStarts = async (hook: Hook, { project, files }: Side): Promise<string[]> => {
  if (hook.name === hook.file) return [hook.file];
  if (hook.author === CONFIG_AUTHOR) return [(await findConfigPath(project)) ?? []].flat();
  const { audit } = project.settings;
  if (hook.name === 'auditor-turn-end' && typeof audit === 'object')
    return (audit.sinks ?? []).map((path) => posix.normalize(path));
  const dispatched = (await files.listDispatched(hook)).filter((path) => path !== null);
  return [...dispatched, ...(await listNamed(hook, files))];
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
  const { codeOf } = await readHookCode({
    hooks,
    snapshot: project.snapshot,
    read: async (paths) => new Map(await Promise.all(paths.map(read))),
    moreScripts: (hook) => starts.get(hook) ?? [],
  });

  const found = new Map<string, Code>();
  for (const hook of hooks) {
    const own = codeOf(hook);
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
