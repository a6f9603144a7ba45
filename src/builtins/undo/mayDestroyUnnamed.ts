import { type FileEffect, isUnknown, type ProgramCall, type Trace } from '../../shell/Trace';
import { isTemporary } from '../guard/places';

/** These write over whatever is in their way, or take away the file that they pack. */
const ARCHIVER = /^(?:(?:bsd|g)?tar|unzip|7za?|cpio|gzip|gunzip|bzip2|xz|zstd|expand-archive)$/;
const SHELL_SCRIPT = /\.(?:(?:ba|z)?sh|ps1|bat|cmd)$/;
// A script or a task goes by such a name.
const TIDIES = /^(?:[\w./:-]*[_./:-])?(?:dist)?(?:clean|reset|wipe|purge|nuke)[\w.:-]*$/i;

const runsUnseenCode = ({ name, args, isRemote }: ProgramCall): boolean => {
  if (isRemote) return false;
  // Another branch may track a file that is ignored here.
  if (name === 'git') return args.some((arg) => /^(?:checkout|switch)$/.test(arg));
  const first = args.find((arg) => arg[0] !== '-') ?? '';
  return (
    ARCHIVER.test(name) ||
    SHELL_SCRIPT.test(name) ||
    (/^(?:ba|z|da)?sh$/.test(name) && SHELL_SCRIPT.test(first)) ||
    [name, ...args.slice(0, 3)].some((word) => word.length < 200 && TIDIES.test(word))
  );
};

/** A rescue passes over a path that is known only at run time, and over an edit such as `sed -i`. */
const escapesRescue = ({ path, how, run, isEdit, isRemote }: FileEffect, root: string): boolean =>
  !isRemote &&
  how !== 'move' &&
  !isTemporary(path, root) &&
  (isEdit ? run !== undefined && run.name !== 'tee' : isUnknown(path));

/** .what = Tells whether a command is of a kind that destroys files which reading it does not reveal. */
export const mayDestroyUnnamed = ({ changes, runs, root }: Trace): boolean =>
  changes.some((change) => escapesRescue(change, root)) || runs.some(runsUnseenCode);
