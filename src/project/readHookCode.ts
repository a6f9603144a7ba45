import { posix } from 'node:path';
import type { Facts } from '../code/Facts';
import { followHook } from '../code/followHook';
import type { Snapshot } from '../domain/Snapshot';
import { remembered } from '../domain/values';
import { peekIntoFolder } from '../support/folder';
import type { FactsCache, Read } from './factsCache';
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

/** This is the longest chain of imports through files that the folder lacks, or has otherwise. */
const MOST_ROUNDS = 12;

export const pathIn = ({ folders }: Hook, file: string): string => posix.relative(folders.root, file);

const textOf = (script: Script | undefined): string | null =>
  // A compiled program has no text, and is told from a script by a zero byte.
  script?.state === 'present' ? (script.text ?? '\0') : null;

const asCode = (text: string | null): string | null =>
  text?.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n') ?? null;

/**
 * Following cannot wait for a snapshot, so the folder's text stands in for a file that is not read yet. The two are
 * nearly always the same, and a hook is followed again only where they were not.
 */
const openGuesser = ({ root }: Snapshot): Read => {
  const [peek, guesses] = [peekIntoFolder(root), new Map<string, string | null>()];
  return (path) => remembered(guesses, path, () => (isInstalledLater(path) ? null : asCode(peek(path))));
};

const guessers = new WeakMap<Snapshot, Read>();

const follow = (
  { hook, starts, cache }: { hook: Hook; starts: string[]; cache?: FactsCache },
  read: Read,
): Facts | null => {
  const { command, fields, folders, event } = hook;
  const cwd = typeof fields.cwd === 'string' ? fields.cwd : '.';
  const isFollowed = command !== null && readCommand(hook).steps?.length && !/[$\\{]/.test(cwd);
  if (!isFollowed && starts.length === 0) return null;
  const start = {
    command: isFollowed ? command : '',
    args: isFollowed && Array.isArray(fields.args) ? fields.args.map(String) : undefined,
    event,
    folders: { ...folders, cwd: posix.resolve(folders.cwd, cwd) },
    moreScripts: starts.map((path) => posix.resolve(folders.root, path)),
  };
  const inside = posix.join(folders.top, '/');
  const followWith = (readPath: Read): Facts =>
    followHook({ ...start, read: (file) => (file.startsWith(inside) ? readPath(pathIn(hook, file)) : null) });
  return cache ? cache.recall(JSON.stringify(start), read, followWith) : followWith(read);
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
  const readTexts = async (paths: string[]): Promise<void> => {
    await readMore(paths.filter(isInstalledLater));
    const readText = async (path: string): Promise<void> => {
      const text = isInstalledLater(path)
        ? textOf(scripts.get(path))
        : await snapshot.read(path).catch(() => null);
      texts.set(path, asCode(text));
    };
    await Promise.all([...new Set(paths)].filter((path) => !texts.has(path)).map(readText));
  };

  const guess = guessers.get(snapshot) ?? openGuesser(snapshot);
  guessers.set(snapshot, guess);
  const facts = new Map<Hook, Facts | null>();
  await readTexts(hooks.flatMap(startsOf));
  for (let [pending, round] = [hooks, 1]; pending.length > 0; round++) {
    const isLast = round === MOST_ROUNDS;
    const guessed = pending.map((hook) => {
      const paths = new Set<string>();
      const lookUp: Read = (path) => {
        if (texts.has(path) || isLast) return texts.get(path) ?? null;
        paths.add(path);
        return guess(path);
      };
      facts.set(hook, follow({ hook, starts: startsOf(hook), cache }, lookUp));
      return [...paths];
    });
    await readTexts(guessed.flat());
    pending = pending.filter((_hook, at) => guessed[at]?.some((path) => guess(path) !== texts.get(path)));
  }

  const filesOf = (hook: Hook): string[] => {
    const loads = facts.get(hook)?.loads.filter(({ isFound, need }) => isFound || need !== 'optional') ?? [];
    const files = new Set(loads.map(({ paths: [file = ''] }) => file));
    const paths = Array.from(files, (file) => pathIn(hook, file)).filter((path) => texts.has(path));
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
