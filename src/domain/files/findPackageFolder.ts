import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ancestorsOf } from './ancestorsOf';

/** where Node finds the package from a folder; `require.resolve` would stumble on its `exports` */
export const findPackageFolder = (input: { name: string; from: string }): string | null =>
  ancestorsOf(input.from)
    .map((folder) => join(folder, 'node_modules', input.name))
    .find((folder) => existsSync(join(folder, 'package.json'))) ?? null;
