import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cacheBytecode } from '../../support/bytecodeCache';
import { findPackageFolder } from '../../support/paths';

export type UserCode = typeof import('../userCode');

/** what runs a team's own code comes from the install, as that code does; its compiler is too large to commit */
export const loadUserCode = (root: string): UserCode => {
  const folder = findPackageFolder({ name: 'rhachet-hooks', from: root });
  const file = folder && join(folder, 'dist/userCode.js');
  if (!file || !existsSync(file)) throw new Error("install the project's dependencies");
  cacheBytecode(realpathSync.native(dirname(file)));
  return module.require(file);
};
