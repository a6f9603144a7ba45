import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findPackageFolder } from '../../support/paths';

export type UserCode = typeof import('../userCode');

/** The code that runs a team's own hooks comes from the install, as they do. Its compiler is too large to commit. */
export const loadUserCode = (root: string): UserCode => {
  const folder = findPackageFolder({ name: 'rhachet-hooks', from: root });
  const file = folder && join(folder, 'dist/userCode.js');
  if (!file || !existsSync(file)) throw new Error("install the project's dependencies");
  return module.require(file);
};
