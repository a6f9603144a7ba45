import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Snapshot } from '../domain/Snapshot';
import { isRecord } from '../domain/values';
import { editJson, type JsonEdit } from '../support/editJson';
import { parseJsonDocument } from '../support/JsonDocument';
import { posixRelative } from '../support/paths';
import { callsPreCommit, hookLineOf, insertLine } from './hookLine';
import { findHookManagers, type HookManager } from './hookManagers';
import type { SetupPart } from './SetupPart';

const OTHER_LANGUAGE = /^#!(?!.*\b(ba|da|k|z)?sh\b)/;

interface Found extends HookManager {
  root: string;
  from: string;
  path: string;
  text: string | null;
}

/** it may lie where no snapshot reaches; a binary, or a link to nothing, stands as a script that we cannot edit */
const readPlainHook = (file: string): string | null => {
  if (!lstatSync(file, { throwIfNoEntry: false })) return null;
  const bytes = existsSync(file) ? readFileSync(file) : null;
  return bytes && isUtf8(bytes) ? bytes.toString() : '#!';
};

const addToScript = (found: Found): string | null => {
  const { name, file, text } = found;
  if (OTHER_LANGUAGE.test(text ?? '')) return null;
  // git skips a hook without the bit, and someone may have switched it off so
  const isOff =
    name === 'git' && text !== null && process.platform !== 'win32' && !(statSync(file).mode & 0o100);
  return isOff ? null : insertLine({ script: text, line: hookLineOf(found) });
};

/** lint-staged starts a task without a shell, and takes what is between double quotes as one word */
const taskOf = (found: Found): string => `sh -c "${hookLineOf(found)}"`;

const addToLintStaged = (found: Found): string | null => {
  const { file, path, text } = found;
  if (!/(\.json|rc)$/.test(file) || !text?.trim().startsWith('{')) return null;
  const document = parseJsonDocument({ file: path, text });
  const base = basename(file) === 'package.json' ? ['lint-staged'] : [];
  const config = base[0] ? document.value[base[0]] : document.value;
  if (!isRecord(config)) return null;
  const [tasks, at, task] = [config['*'], [...base, '*'], taskOf(found)];
  const edit: JsonEdit = Array.isArray(tasks)
    ? { append: at, value: task }
    : { set: at, value: tasks ? [tasks, task] : task };
  return editJson({ document, edits: [edit] });
};

const EDITORS: Record<string, (found: Found) => string | null> = {
  husky: addToScript,
  git: addToScript,
  'lint-staged': addToLintStaged,
};

const isHooked = (found: Found): boolean =>
  callsPreCommit(found.text, found) ||
  (found.name === 'pre-commit' && /id: *['"]?rhachet-hooks/.test(found.text ?? ''));

/** `started` is the script that git itself starts */
const listCaveats = ({ name, file, path }: Found, started: Found): string[] => {
  if (name === 'git')
    return path.includes('.git/')
      ? [`${path} stays in this clone; teammates get theirs with \`init --hooks\``]
      : [];
  return started.text === null && started.file !== file
    ? [`git does not run ${name} in this clone, so the line waits until you have switched ${name} on`]
    : [];
};

/** our line in the hook manager that the repository uses; where we cannot edit that, the line to add */
export const planCommitHook = async (input: { snapshot: Snapshot; top: string }): Promise<SetupPart> => {
  const { snapshot, top } = input;
  const { root } = snapshot;
  const open = async ({ name, file, isPlainHook }: HookManager): Promise<Found> => {
    const path = posixRelative(root, file);
    const text = isPlainHook ? readPlainHook(file) : await snapshot.read(path);
    return { name, file, root, path, text, from: name === 'lint-staged' ? dirname(file) : top };
  };
  const managers = await Promise.all((await findHookManagers(input)).map(open));
  if (managers.some(isHooked)) return {};

  const found = managers[0] as Found;
  const { name, path, text } = found;
  const after = EDITORS[name]?.(found);
  if (!after) {
    const line = name === 'lint-staged' ? taskOf(found) : hookLineOf(found);
    return { notes: [`add this to ${path} (${name}), to run before each commit: ${line}`] };
  }
  return {
    changes: [
      {
        path,
        before: text,
        after,
        purpose: 'the pre-commit line',
        isPlainHook: name === 'git',
        executable: name !== 'lint-staged',
      },
    ],
    notes: listCaveats(found, managers.at(-1) as Found),
  };
};
