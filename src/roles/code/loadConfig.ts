import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** in order of precedence */
export const CONFIG_FILES: readonly string[] = ['rhachet-hooks', 'ai-hooks'].flatMap((name) =>
  ['ts', 'mts', 'js', 'mjs'].map((extension) => `${name}.config.${extension}`),
);

/** the absolute path of the folder's config file, or null */
export const findConfigFile = (folder: string = process.cwd()): string | null =>
  CONFIG_FILES.map((name) => resolve(folder, name)).find((file) => existsSync(file)) ?? null;
