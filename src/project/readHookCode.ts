import { posix } from 'node:path';
import type { Facts } from '../code/Facts';
import { followHook } from '../code/followHook';
import type { Snapshot } from '../domain/Snapshot';
import type { FactsCache } from './factsCache';
import type { Hook } from './Hook';
import { readCommand } from './readCommand';
import { isInstalledLater, readScripts, type Script } from './readScripts';

/** What one hook runs. Paths are from the project, except in `facts`, where they are absolute. */
export interface HookCode {
  /** Each file that it runs or loads, also where that is absent. */
  files: string[];
  /** The scripts of a package.json that it runs. Those that these start in turn are left out. */
  packageScripts: { file: string; name: string; command: string }[];
  /** It is null for a hook that is no command for a POSIX shell. */
  facts: Facts | null;
}

export interface CodeOfHooks {
  /** The text and the mode of every hook's files. */
  scripts: Map<string, Script>;
  codeOf(hook: Hook): HookCode;
}

/** Each round reads the files that the last one asked for, so this is also the longest chain of imports. */
const MOST_ROUNDS = 12;

export const pathIn = ({ folders }: Hook, file: string): string => posix.relative(folders.root, file);

const textOf = (script: Script | undefined): string | null =>
  // A compiled program has no text, and is told from a script by a zero byte.
  script?.state === 'present' ? (script.text ?? '\0') : null;

const follow = (hook: Hook, starts: string[], read: (path: string) => string | null): Facts | null => {
  const { command, fields, folders, event } = hook;
  const cwd = typeof fields.cwd === 'string' ? fields.cwd : '.';
  const isFollowed = command !== null && readCommand(hook).steps?.length && !/[$\\{]/.test(cwd);
  if (!isFollowed && starts.length === 0) return null;
  return followHook({
    command: isFollowed ? command : '',
    args: isFollowed && Array.isArray(fields.args) ? fields.args.map(String) : undefined,
    event,
    folders: { ...folders, cwd: posix.resolve(folders.cwd, cwd) },
    moreScripts: starts.map((path) => posix.resolve(folders.root, path)),
    read: (file) => (file.startsWith(posix.join(folders.top, '/')) ? read(pathIn(hook, file)) : null),
  });
};

/**
 * .what = Reads the code of some hooks from any snapshot: their scripts, all that those load, and what they may do.
 * .note = `moreScripts` names scripts that a hook starts in a way that its command does not show.
 */
export const readHookCode = async (input: {
  hooks: Hook[];
  snapshot: Snapshot;
  read?: (paths: string[]) => Promise<Map<string, Script>>;
  moreScripts?: (hook: Hook) => string[];
  cache?: FactsCache;
}): Promise<CodeOfHooks> => {
  const { hooks, snapshot, cache, moreScripts = () => [] } = input;
  const {
    read = (paths) => readScripts({ snapshot, paths: paths.filter((path) => !isInstalledLater(path)) }),
  } = input;
  const startsOf = (hook: Hook): string[] => [
    ...readCommand(hook).scripts.map(({ path }) => path),
    ...moreScripts(hook),
  ];
  const scripts = new Map<string, Script>();
  const readMore = async (paths: string[]): Promise<void> => {
    const unread = [...new Set(paths)].filter((path) => !scripts.has(path));
    if (unread.length > 0) for (const [path, script] of await read(unread)) scripts.set(path, script);
  };

  // To ask git in every round would be slow, so the texts come from the snapshot, and git is asked once at the end.
  const texts = new Map<string, string | null>();
  const readText = async (path: string): Promise<void> => {
    const text = isInstalledLater(path)
      ? textOf(scripts.get(path))
      : await snapshot.read(path).catch(() => null);
    texts.set(path, text?.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n') ?? null);
  };
  const facts = new Map<Hook, Facts | null>();
  // Node looks for a package.json above each script, and to read these at once saves a round.
  const manifestsOf = (path: string): string[] =>
    path.endsWith('.js')
      ? path.split('/').map((_, at, parts) => posix.join(...parts.slice(0, at), 'package.json'))
      : [];
  let [pending, wanted] = [hooks, hooks.flatMap(startsOf).flatMap((path) => [path, ...manifestsOf(path)])];
  wanted = wanted.concat(cache?.paths ?? []);
  for (let round = 0; round < MOST_ROUNDS && pending.length > 0; round++) {
    await readMore(wanted.filter(isInstalledLater));
    await Promise.all([...new Set(wanted)].map(readText));
    wanted = [];
    pending = pending.filter((hook) => {
      const count = wanted.length;
      const lookUp = (path: string): string | null => {
        if (!texts.has(path)) wanted.push(path);
        return texts.get(path) ?? null;
      };
      const [{ agent, command, fields, folders, event }, starts] = [hook, startsOf(hook)];
      const key = JSON.stringify([agent.id, command, fields, folders, event, starts]);
      const followWith = (read: typeof lookUp): Facts | null => follow(hook, starts, read);
      facts.set(hook, cache ? cache.recall(key, lookUp, followWith) : followWith(lookUp));
      return wanted.length > count;
    });
  }
  cache?.save();

  const filesOf = (hook: Hook): string[] => {
    const loads = facts.get(hook)?.loads.filter(({ isFound, need }) => isFound || need !== 'optional') ?? [];
    const paths = loads.map(({ paths: [file = ''] }) => pathIn(hook, file)).filter((path) => texts.has(path));
    return [...new Set([...startsOf(hook), ...paths])];
  };
  await readMore(hooks.flatMap(filesOf));
  const codeOf = (hook: Hook): HookCode => {
    const own = facts.get(hook) ?? null;
    const byName = new Map(
      own?.packageScripts.map((each) => [
        `${each.file} ${each.name}`,
        { ...each, file: pathIn(hook, each.file) },
      ]),
    );
    return { files: filesOf(hook), packageScripts: [...byName.values()], facts: own };
  };
  return { scripts, codeOf };
};
