import { statSync } from 'node:fs';
import { basename, posix } from 'node:path';
import type { Snapshot } from '../domain/Snapshot';
import { isRecord } from '../domain/values';
import { editJson, type JsonEdit } from '../support/editJson';
import { type JsonDocument, type JsonPath, parseJsonDocument } from '../support/JsonDocument';
import { posixRelative } from '../support/paths';
import { eolOf } from '../support/text';
import {
  callsPreCommit,
  headerOf,
  hookCommandOf,
  hookLineOf,
  insertLine,
  isGeneratedLine,
  isOutdatedLine,
  linesOf,
} from './hookLine';
import { type HookManager, openHookManagers } from './hookManagers';
import { addToLefthook, describeForLefthook, removeFromLefthook } from './lefthook';
import { REPOSITORY } from './packageManager';
import type { SetupChange, SetupPart } from './SetupPart';

const OTHER_LANGUAGE = /^#!(?!.*\b(ba|da|k|z)?sh\b)/;
const PURPOSE = 'the pre-commit line';

const isScript = ({ name }: HookManager): boolean => name === 'husky' || name === 'git';

const changeOf = (manager: HookManager, after: string | null): SetupChange => ({
  path: manager.path,
  before: manager.text,
  after,
  purpose: PURPOSE,
  isPlainHook: manager.name === 'git',
  executable: isScript(manager),
});

const withoutLines = (manager: HookManager, isRemoved: typeof isGeneratedLine): string =>
  linesOf(manager.text ?? '')
    .filter((line) => !isRemoved(line, manager))
    .join('');

const addToScript = (manager: HookManager): string | null => {
  const { name, file, text, isHusky8 = false } = manager;
  if (OTHER_LANGUAGE.test(text ?? '')) return null;
  // Git skips a hook that is not executable, and someone may have switched it off that way.
  if (name === 'git' && text !== null && process.platform !== 'win32' && !(statSync(file).mode & 0o100))
    return null;
  const rest = withoutLines(manager, isOutdatedLine);
  const isEmpty =
    rest.trim() === '' || (rest !== text && rest.trim() === headerOf({ isHusky8: false }).trim());
  return insertLine({ script: isEmpty ? headerOf({ isHusky8 }) : rest, line: hookLineOf(manager) });
};

/** A lint-staged task starts without a shell, and what is between double quotes counts as one word. */
const taskOf = (manager: HookManager): string => `sh -c "${hookCommandOf(manager)}"`;

/** Finds the tasks for every file, or null if the config is not JSON. */
const findTasks = ({
  file,
  path,
  text,
}: HookManager): { document: JsonDocument; at: JsonPath; tasks: unknown } | null => {
  if (!/(\.json|rc)$/.test(file) || !text?.trim().startsWith('{')) return null;
  const document = parseJsonDocument({ file: path, text });
  const base = basename(file) === 'package.json' ? ['lint-staged'] : [];
  const config = base[0] ? document.value[base[0]] : document.value;
  return isRecord(config) ? { document, at: [...base, '*'], tasks: config['*'] } : null;
};

const addToLintStaged = (manager: HookManager): string | null => {
  const found = findTasks(manager);
  if (!found) return null;
  const { document, at, tasks } = found;
  const task = taskOf(manager);
  const edit: JsonEdit = Array.isArray(tasks)
    ? { append: at, value: task }
    : { set: at, value: tasks ? [tasks, task] : task };
  return editJson({ document, edits: [edit] });
};

const removeFromLintStaged = (manager: HookManager): string | null => {
  const found = findTasks(manager);
  if (!found) return manager.text;
  const { document, at } = found;
  const tasks = [found.tasks].flat();
  const index = tasks.findIndex((task) =>
    isGeneratedLine(/^sh -c "(.*)"$/.exec(String(task))?.[1] ?? '', manager),
  );
  if (index < 0) return manager.text;
  // We make a list of someone's one task, so a task that is left alone stands without a list again.
  const edit: JsonEdit =
    tasks.length === 2
      ? { set: at, value: tasks[1 - index] }
      : { remove: tasks.length === 1 ? at : [...at, index] };
  return editJson({ document, edits: [edit] });
};

type EditConfig = (manager: HookManager) => string | null;

/** These managers take our line in their config, and not in a script. */
const CONFIG_EDITS: Record<string, { add: EditConfig; remove: EditConfig }> = {
  lefthook: { add: addToLefthook, remove: removeFromLefthook },
  'lint-staged': { add: addToLintStaged, remove: removeFromLintStaged },
};

const isHooked = (manager: HookManager): boolean =>
  callsPreCommit(manager.text, manager) ||
  (manager.name === 'pre-commit' && /id: *['"]?rhachet-hooks/.test(manager.text ?? ''));

/** The second argument is the script that git itself starts. */
const listCaveats = (manager: HookManager, started: HookManager): string[] => {
  const { name, file, path } = manager;
  if (name === 'git')
    return !manager.isInWorktree
      ? [`${path} stays in this clone; teammates get theirs with \`init --hooks\``]
      : [];
  return started.text === null && started.file !== file
    ? [
        `git does not run ${name} in this clone, so the pre-commit line does nothing until you switch ${name} on`,
      ]
    : [];
};

const attributesOf = ({ path }: HookManager): { path: string; rule: string } => ({
  path: posix.join(posix.dirname(path), '.gitattributes'),
  rule: `/${posix.basename(path)} text eol=lf`,
});

/** Under `core.autocrlf`, a carriage return would break the first line of a committed script that git itself starts. */
const planLineEnds = async (manager: HookManager, snapshot: Snapshot): Promise<SetupChange[]> => {
  if (!manager.isHusky8 && !(manager.name === 'git' && manager.isInWorktree)) return [];
  const { path, rule } = attributesOf(manager);
  const before = await snapshot.read(path);
  if (before?.includes(rule)) return [];
  return [{ path, before, after: `${rule}${eolOf(before)}${before ?? ''}`, purpose: "the hook's line ends" }];
};

const describeAddition = (manager: HookManager): string[] => {
  const { name, path, root, from } = manager;
  const request = `add this to ${path} (${name}), to run before each commit:`;
  if (name === 'lefthook') return [request, ...describeForLefthook(manager)];
  const args = root === from ? '' : `, args: ${JSON.stringify(['--cwd', posixRelative(from, root)])}`;
  const additions: Record<string, string> = {
    'lint-staged': taskOf(manager),
    'pre-commit': `- { repo: https://github.com/${REPOSITORY}, rev: v1, hooks: [{ id: rhachet-hooks${args} }] }`,
  };
  return [`${request} ${additions[name] ?? hookCommandOf(manager)}`];
};

/** Adds our line to the repository's hook manager. Where we cannot edit its config, a note gives the line. */
export const planCommitHook = async (input: { snapshot: Snapshot; top: string }): Promise<SetupPart> => {
  const managers = await openHookManagers(input);
  const outdated = managers.find(
    (manager) => isScript(manager) && withoutLines(manager, isOutdatedLine) !== (manager.text ?? ''),
  );
  if (!outdated && managers.some(isHooked)) return {};

  const manager = outdated ?? (managers[0] as HookManager);
  const after = isScript(manager) ? addToScript(manager) : CONFIG_EDITS[manager.name]?.add(manager);
  if (!after) return { notes: describeAddition(manager) };
  return {
    changes: [changeOf(manager, after), ...(await planLineEnds(manager, input.snapshot))],
    notes: listCaveats(manager, managers.at(-1) as HookManager),
  };
};

const removeFrom = async (manager: HookManager, snapshot: Snapshot): Promise<SetupChange[]> => {
  const edits = CONFIG_EDITS[manager.name];
  if (edits) return [changeOf(manager, edits.remove(manager))];
  const rest = withoutLines(manager, isGeneratedLine);
  if (!isScript(manager) || rest === (manager.text ?? '')) return [];
  const isOnlyHeader = [true, false].some((isHusky8) => rest.replaceAll('\r', '') === headerOf({ isHusky8 }));
  const changes = [changeOf(manager, isOnlyHeader ? null : rest)];
  // In a monorepo, another project's line still needs the rule.
  if (rest.includes('rhachet-hooks') || (manager.isPlainHook && !manager.isInWorktree)) return changes;

  const { path, rule } = attributesOf(manager);
  const before = await snapshot.read(path);
  const after = before?.replace(`${rule}${eolOf(before)}`, '') || null;
  return [...changes, { path, before, after, purpose: "the hook's line ends" }];
};

/** Takes out the line that `init` wrote. A call in any other wording is the user's, and gets a note. */
export const planCommitHookRemoval = async (input: {
  snapshot: Snapshot;
  top: string;
}): Promise<SetupPart> => {
  // Husky's script may be found more than once.
  const managers = (await openHookManagers(input))
    .filter(isHooked)
    .filter(({ path }, index, all) => all.findIndex((other) => other.path === path) === index);
  const changes = (await Promise.all(managers.map((manager) => removeFrom(manager, input.snapshot))))
    .flat()
    .filter(({ before, after }) => before !== after);
  const left = managers.filter(({ path }) => !changes.some((change) => change.path === path));
  return {
    changes,
    notes: left.map(({ path }) => `${path} still calls rhachet-hooks: take that out by hand`),
  };
};
