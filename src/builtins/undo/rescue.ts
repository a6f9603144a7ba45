import type { HookResult } from '../../domain/HookDefinition';
import { ownCommand } from '../../support/launcher';
import { findRepoTop, isBelow, posixRelative } from '../../support/paths';
import { realPathOf } from '../../support/realPath';
import { asPrintable, countOf } from '../../support/text';
import { ownCommandOf } from '../guard/ownCommandOf';
import { CACHE } from '../guard/places';
import { causeOf, copyFiles, fileAt, MAX_FILE_BYTES, tidyIfDue, type Unsaved } from './copyFiles';
import { openStore } from './findStores';
import { findUnsaved } from './findUnsaved';
import { storeOf } from './marks';
import { addSave, readCheckpoint } from './store';
import type { Target } from './targets';

// A hook that overruns its 5 seconds is passed over, and the call would then run with nothing saved.
const TIME_LIMIT = 3500;
const TOO_MANY = 'they are too many for the time that a hook has';

interface Call {
  root: string;
  top: string;
  /** `undo` shows this beside the rescue. */
  command: string;
  isLive: boolean;
}

const describeFiles = (files: { path: string }[]): string =>
  `${countOf(files.length, 'unsaved file')} (${asPrintable(files[0]?.path.slice(-60) ?? '')}${files.length > 1 ? ', …' : ''})`;

/** Saves as many of the files as it can, and tells why it could not save all. */
const saveFiles = async (
  found: Unsaved[],
  { root, top, command, deadline }: Call & { deadline: number },
): Promise<{ id?: string; cause?: string }> => {
  if (found.length === 0) return {};
  const store = openStore(root);
  const known = found.length > 1 ? readCheckpoint(store, top) : undefined;
  const mayRead = (): boolean => Date.now() < deadline;
  const { files, failed, bytes, isCutShort } = await copyFiles({ store, top, files: found, known, mayRead });
  const id = files.length > 0 ? addSave(store, { kind: 'rescue', top, command, files }) : undefined;
  if (id) tidyIfDue({ store, root, bytes });
  const [first] = failed;
  return {
    id,
    cause: first ? `${asPrintable(first.path)}: ${first.cause}` : isCutShort ? TOO_MANY : undefined,
  };
};

/**
 * .what = Saves the unsaved files among the targets, and tells the model and the user how to get them back.
 * .note = If a file cannot be saved, the call is refused, unless `isAllowed` says that the user has allowed it.
 */
export const rescue = async (
  input: Call & { targets: Target[]; isAllowed: (target: Target) => boolean },
): Promise<HookResult | undefined> => {
  const { root, top, targets, isAllowed } = input;
  const fail = (cause: string, mayRun = isAllowed): HookResult =>
    targets.every(mayRun)
      ? { warning: `this call may destroy unsaved files that were not copied (${cause})` }
      : {
          blocked: true,
          reason: `Refused: this may destroy unsaved files that cannot be copied first (${cause}). Move them aside instead.`,
        };
  try {
    const deadline = Date.now() + TIME_LIMIT;
    const store = storeOf(root);
    const { files, isCutShort } = await findUnsaved({ top, store, targets, deadline, steps: 100_000 });
    const large = files.find(({ bytes }) => bytes > MAX_FILE_BYTES);
    if (large && !(input.isLive && targets.every(isAllowed)))
      return fail(`${asPrintable(large.path)}: over 200 MB`);

    const { id, cause } = input.isLive ? await saveFiles(files, { ...input, deadline }) : {};
    if (cause) return fail(cause);
    // A wildcard is looked for in every ignored folder, and a huge one is no reason to stop the call.
    if (isCutShort) return fail(TOO_MANY, (target) => Boolean(target.pattern) || isAllowed(target));
    if (files.length === 0) return undefined;
    if (!id)
      return { context: `${describeFiles(files)} would be copied first, for \`${ownCommand()} undo\`.` };
    const note = `Copied ${describeFiles(files)} that this call may destroy. To restore: ${ownCommandOf(root)} undo ${id}`;
    return { context: note, message: note };
  } catch (error) {
    return fail(causeOf(error));
  }
};

/** .what = Saves the file that one of the agent's own tools is about to delete or replace. */
export const rescueFile = async (input: {
  root: string;
  path: string;
  isDeleted: boolean;
  isLive: boolean;
}): Promise<HookResult | undefined> => {
  const { root, isDeleted, isLive } = input;
  const top = realPathOf(findRepoTop(root) ?? root);
  const real = realPathOf(input.path, { followLast: !isDeleted });
  const path = posixRelative(top, real);
  const file = isBelow(real, top) && !CACHE.test(path) && fileAt(top, path);
  if (!file) return undefined;
  const call = { root, top, isLive, command: `${isDeleted ? 'delete' : 'write'} ${path}` };
  if (isDeleted) return rescue({ ...call, targets: [{ path }], isAllowed: () => false });

  // Agents replace files all day. So git is not asked, nothing is said, and a failure stops no write.
  if (!isLive) return undefined;
  const { cause } = await saveFiles([file], { ...call, deadline: Date.now() + TIME_LIMIT }).catch(
    (error) => ({
      cause: causeOf(error),
    }),
  );
  return cause ? { warning: `a file was replaced with no copy for \`undo\` (${cause})` } : undefined;
};
