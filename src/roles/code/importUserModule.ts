import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { DoubtError } from '../../domain/errors';
import { ModuleGraph } from './ModuleGraph';

/**
 * .what = the exports of a user's TypeScript or JavaScript file; CommonJS's `module.exports` is `default`
 * .why = each call runs the user's files afresh, so a long-lived process sees an edit
 */
export const importUserModule = async (input: {
  file: string;
  root: string;
}): Promise<Record<string, unknown>> => {
  const path = resolve(input.root, input.file);
  if (!existsSync(path))
    throw new DoubtError('there is no such file', {
      file: relative(input.root, path),
      mend: 'correct the path',
    });
  const entry = realpathSync.native(path);
  const namespace = await new ModuleGraph({ entry, root: realpathSync.native(input.root) }).importFile(entry);
  return namespace.default === undefined ? { ...namespace } : { ...namespace, default: namespace.default };
};
