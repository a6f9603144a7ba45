import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../domain/errors';
import { cleanUpAtExit } from '../runtime/commands/spawnCommand';
import { ancestorsOf, isBelow, posixRelative } from '../support/paths';
import { realPathOf, statOf } from '../support/realPath';

/** The user's file waits under this suffix, so that it survives even where the process is killed. */
const ASIDE = '.before-rhachet-hooks-test';

/** Says why a case may not put a text at this path. */
export const whyUnfit = (root: string, file: string): string | null => {
  const path = realPathOf(resolve(root, file));
  if (!isBelow(path, root)) return 'is outside the project';
  if (/(^|\/)\.git(\/|$)/i.test(posixRelative(root, path))) return "is git's own";
  if (statOf(path)?.isFile() === false) return 'is not a file';
  return ancestorsOf(dirname(path)).some((folder) => statOf(folder)?.isFile()) ? 'lies under a file' : null;
};

/** Sets one file up, and adds each step that takes that back as soon as it is needed. */
const lay = (input: { root: string; file: string; text?: string }, undo: (() => void)[]): void => {
  const { file, text } = input;
  const path = realPathOf(resolve(input.root, file));
  if (existsSync(path + ASIDE))
    throw new InputError(
      `a test that is running, or was killed, has set this file aside as ${file}${ASIDE}`,
      {
        file,
        fix: 'if no test is running, move it back',
      },
    );
  for (const folder of ancestorsOf(dirname(path)).reverse())
    if (!existsSync(folder)) {
      mkdirSync(folder);
      undo.push(() => {
        if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
      });
    }
  const original = statOf(path);
  const bytes = original && readFileSync(path);
  const write = (content: string | Buffer): void => writeFileSync(path, content, { mode: original?.mode });
  if (original) renameSync(path, path + ASIDE);
  undo.push(() => {
    if (!bytes) return rmSync(path, { force: true });
    if (existsSync(path + ASIDE)) return renameSync(path + ASIDE, path);
    // A hook that cleans or stashes the tree has taken away the file that was set aside.
    mkdirSync(dirname(path), { recursive: true });
    write(bytes);
  });
  const content = text ?? bytes;
  if (content !== undefined) write(content);
};

/** Gives files their texts while `run` runs, and then puts back what was there, also after Ctrl-C. */
export const withFiles = async <T>(input: {
  root: string;
  files: Record<string, { before?: string }>;
  run: () => Promise<T>;
}): Promise<T> => {
  const undo: (() => void)[] = [];
  const restore = (): void => {
    while (undo.length > 0) undo.pop()?.();
  };
  // The hooks are ended first, so that none can write to a file that is back in place.
  cleanUpAtExit({ takesSignals: true });
  process.on('exit', restore);
  try {
    for (const [file, { before }] of Object.entries(input.files))
      lay({ root: input.root, file, text: before }, undo);
    return await input.run();
  } finally {
    restore();
    process.off('exit', restore);
  }
};
