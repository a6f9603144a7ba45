import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError, messageOf } from '../domain/errors';
import type { FileChange } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import { writeChanges } from '../support/writeChanges';

interface SetupChange extends FileChange {
  /** in a few words, what it adds */
  purpose: string;
  /** git's own hook script, which may lie outside the repository's files */
  isPlainHook?: boolean;
}

/** one part of a set-up: the files to write, and what is left for the user to know or do */
export interface SetupPart {
  changes?: SetupChange[];
  notes?: string[];
  /** for what is no file of ours to write */
  finish?(): Promise<void>;
}

/** changes that build on each other, as the settings and a lint-staged task do in package.json, become one */
export const joinChanges = (changes: SetupChange[]): SetupChange[] =>
  [...groupBy(changes, ({ path }) => path).values()].map((steps) => ({
    ...(steps[0] as SetupChange),
    after: (steps.at(-1) as SetupChange).after,
    purpose: steps.map(({ purpose }) => purpose).join('; '),
  }));

type Hook = SetupChange & { file: string; draft: string };

/** beside the hook, so that a full disk leaves a script of the user's whole */
const writeDraft = ({ file, draft, path, before, after }: Hook): void => {
  try {
    if (before !== null) accessSync(file, constants.W_OK);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(draft, after ?? '', { mode: 0o777 });
    if (before !== null) chmodSync(draft, statSync(file).mode);
  } catch (error) {
    throw new InputError(`it cannot be written: ${messageOf(error)}`, {
      file: path,
      fix: 'check its permissions, and the space on its disk',
    });
  }
};

/** git's own hook is written apart, because the engine's writer keeps out of git's folder */
export const writeSetup = ({ root, changes }: { root: string; changes: SetupChange[] }): void => {
  const hooks = changes
    .filter(({ isPlainHook }) => isPlainHook)
    .map((hook) => {
      const file = resolve(root, hook.path);
      return { ...hook, file, draft: `${file}.${process.pid}.tmp` };
    });
  try {
    hooks.forEach(writeDraft);
    writeChanges({ root, changes: changes.filter(({ isPlainHook }) => !isPlainHook) });
    for (const { draft, file } of hooks) renameSync(draft, file);
  } finally {
    for (const { draft } of hooks) if (existsSync(draft)) rmSync(draft);
  }
};
