import { authorOfBuiltinRole } from '../domain/author';
import { openFolder } from '../domain/files/openFolder';
import { LOCK_FILE } from '../domain/Lock';
import { listNamedRoles } from './listNamedRoles';
import { readManifest } from './readManifest';

/** whether the role `auditor` is named, or bound by an earlier `--roles`; it loads no role package */
export const isAuditorNamed = async ({ root }: { root: string }): Promise<boolean> => {
  const snapshot = openFolder({ root });
  const names = listNamedRoles({ manifest: await readManifest({ snapshot }) });
  if (names.some(({ name }) => name === 'auditor' || name === 'rhachet-hooks/auditor')) return true;
  return (await snapshot.read(LOCK_FILE))?.includes(`"${authorOfBuiltinRole('auditor')}"`) ?? false;
};
