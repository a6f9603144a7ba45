import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { CONFIG_FILES } from './configFiles';

/** the absolute path of the folder's config file, or null */
export const findConfigFile = (folder: string = process.cwd()): string | null =>
  CONFIG_FILES.map((name) => resolve(folder, name)).find((file) => existsSync(file)) ?? null;
