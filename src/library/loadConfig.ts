import { dirname, resolve } from 'node:path';
import { InputError } from '../domain/errors';
import type { FlatConfig } from '../domain/HookDefinition';
import { CONFIG_FILES, findConfigFile } from '../roles/code/loadConfig';

/**
 * .what = The config of the folder `from`, or else of the project around it, with `extends` flattened.
 * .why = ai-hooks spells the same call as `(path, cwd)`.
 */
export const loadConfig = async (input?: { from?: string } | string, cwd?: string): Promise<FlatConfig> => {
  const from = (typeof input === 'object' ? input.from : cwd) ?? process.cwd();
  const file =
    typeof input === 'string'
      ? resolve(from, input)
      : (findConfigFile(from) ??
        findConfigFile((await import('../project/findProject')).findProjectRoot({ cwd: from })));
  if (!file) throw new InputError(`there is no config file in ${from}`, { fix: `create ${CONFIG_FILES[0]}` });
  const { loadConfigFile } = await import('../roles/code/loadConfigFile');
  return loadConfigFile({ file, root: dirname(file) });
};
