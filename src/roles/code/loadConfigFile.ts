import { relative, resolve } from 'node:path';
import { flattenConfig } from '../../domain/flattenConfig';
import type { FlatConfig } from '../../domain/HookDefinition';
import { checkConfig } from './checkConfig';
import { importUserModule } from './importUserModule';

/** a config file's hooks, and only the settings that it sets; `file` is absolute, or relative to `root` */
export const loadConfigFile = async (input: { file: string; root: string }): Promise<FlatConfig> => {
  const namespace = await importUserModule(input);
  const file = relative(input.root, resolve(input.root, input.file));
  // ai-hooks also takes a config made of named exports
  const config = (await namespace.default) ?? ('hooks' in namespace ? namespace : undefined);
  return flattenConfig(checkConfig({ config, file }));
};
