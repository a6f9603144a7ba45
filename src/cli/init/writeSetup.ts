import { accessSync, constants, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { DoubtError, messageOf } from '../../domain/errors';
import { ancestorsOf } from '../../domain/files/ancestorsOf';
import { groupBy } from '../../domain/groupBy';
import { writeChanges } from '../../hooks-sync/writeChanges';
import type { SetupChange } from './SetupPart';

/** changes that build on each other, as the settings and a lint-staged task do in package.json, become one */
export const joinChanges = (changes: SetupChange[]): SetupChange[] =>
  [...groupBy(changes, ({ path }) => path).values()].map((steps) => ({
    ...(steps[0] as SetupChange),
    after: (steps.at(-1) as SetupChange).after,
    purpose: steps.map(({ purpose }) => purpose).join('; '),
  }));

const refuseUnwritable = ({ file, path }: { file: string; path: string }): void => {
  try {
    accessSync(ancestorsOf(file).find(existsSync) as string, constants.W_OK);
  } catch (error) {
    throw new DoubtError(`it cannot be written: ${messageOf(error)}`, {
      file: path,
      mend: 'check its permissions',
    });
  }
};

/** git's own hook is written apart, because the engine's writer keeps out of git's folder */
export const writeSetup = ({ root, changes }: { root: string; changes: SetupChange[] }): void => {
  const hooks = changes
    .filter(({ isPlainHook }) => isPlainHook)
    .map((hook) => ({ ...hook, file: resolve(root, hook.path) }));
  hooks.forEach(refuseUnwritable);
  writeChanges({ root, changes: changes.filter(({ isPlainHook }) => !isPlainHook) });
  for (const { file, after } of hooks) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, after ?? '', { mode: 0o777 });
  }
};
