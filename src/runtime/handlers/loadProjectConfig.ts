import type { FlatConfig } from '../../domain/HookDefinition';
import { findConfigFile } from '../../roles/code/findConfigFile';
import { loadConfigFile } from '../../roles/code/loadConfigFile';

const LOAD_SECONDS = 10;

/** under a time limit, as a top-level await may never settle */
export const loadProjectConfig = (root: string): Promise<FlatConfig> =>
  new Promise((resolve, reject) => {
    const file = findConfigFile(root);
    if (!file) throw new Error('the lock file lists its hooks, but it is gone: run `rhachet-hooks sync`');
    const timer = setTimeout(
      () => reject(new Error(`it did not load within ${LOAD_SECONDS} s`)),
      LOAD_SECONDS * 1000,
    );
    loadConfigFile({ file, root })
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
