import { readArgs } from '../shell/readArgs';
import { resolveIn } from '../shell/shellPaths';
import { type Run, type Trace, WHOLE_TREE } from '../shell/Trace';
import type { Danger } from './Danger';
import { covers, emptiedBy, homeFoldersOf, isInProject, SYSTEM_FILES, SYSTEM_FOLDERS } from './vitalPaths';

/** .what = the harm in changing who may use the system's files */
export const dangerOfPermissions = ({ name, args, cwd }: Run, trace: Trace): Danger | undefined => {
  if (!/^(?:chmod|chown|chgrp|chattr|chcon|setfacl)$/.test(name)) return undefined;
  const { operands, has } = readArgs(args);
  const isRecursive = has('R recursive');
  const vitals = [...SYSTEM_FOLDERS, ...homeFoldersOf(trace.home)];
  const isVital = (path: string): boolean =>
    isRecursive || path.endsWith(WHOLE_TREE)
      ? !isInProject(emptiedBy(path), trace) && covers(emptiedBy(path), vitals)
      : path === '/' || (SYSTEM_FILES.includes(path) && /^0?(?:000|[67]{3})$/.test(operands[0] ?? ''));
  if (!operands.some((operand) => isVital(resolveIn(cwd, operand)))) return undefined;
  return {
    does: 'changes permissions or owners across a system or home folder, which breaks logins and cannot be undone',
    instead: 'Change only the file or subfolder that needs it',
  };
};
