import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../../domain/errors';
import type { FlatConfig } from '../../domain/HookDefinition';
import { findProjectRoot } from '../../support/paths';

/** in order of precedence */
export const CONFIG_FILES: readonly string[] = ['rhachet-hooks', 'ai-hooks'].flatMap((name) =>
  ['ts', 'mts', 'js', 'mjs'].map((extension) => `${name}.config.${extension}`),
);

/** the absolute path of the folder's config file, or null */
export const findConfigFile = (folder: string = process.cwd()): string | null =>
  CONFIG_FILES.map((name) => resolve(folder, name)).find((file) => existsSync(file)) ?? null;

/**
 * .what = the config of the folder `from`, or else of the project around it, with `extends` flattened
 * .why = `(path, cwd)` is how ai-hooks spells the same call
 */
export const loadConfig = async (input?: { from?: string } | string, cwd?: string): Promise<FlatConfig> => {
  const from = (typeof input === 'object' ? input.from : cwd) ?? process.cwd();
  const file =
    typeof input === 'string'
      ? resolve(from, input)
      : (findConfigFile(from) ?? findConfigFile(findProjectRoot({ cwd: from })));
  if (!file) throw new InputError(`there is no config file in ${from}`, { fix: `create ${CONFIG_FILES[0]}` });
  const { loadConfigFile } = await import('./loadConfigFile');
  return loadConfigFile({ file, root: dirname(file) });
};
