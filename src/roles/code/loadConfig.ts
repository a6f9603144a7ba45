import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** The first of these that exists is the config file. */
export const CONFIG_FILES: readonly string[] = ['rhachet-hooks', 'ai-hooks'].flatMap((name) =>
  ['ts', 'mts', 'js', 'mjs'].map((extension) => `${name}.config.${extension}`),
);

/** Gives the absolute path of the folder's config file, or null. */
export const findConfigFile = (folder: string = process.cwd()): string | null =>
  CONFIG_FILES.map((name) => resolve(folder, name)).find((file) => existsSync(file)) ?? null;
