import { dirname, resolve } from 'node:path';
import { DoubtError } from '../../domain/errors';
import { findProjectRoot } from '../../domain/files/findProjectRoot';
import type { FlatConfig } from '../../domain/HookDefinition';
import { CONFIG_FILES } from './configFiles';
import { findConfigFile } from './findConfigFile';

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
  if (!file)
    throw new DoubtError(`there is no config file in ${from}`, { mend: `create ${CONFIG_FILES[0]}` });
  const { loadConfigFile } = await import('./loadConfigFile');
  return loadConfigFile({ file, root: dirname(file) });
};
