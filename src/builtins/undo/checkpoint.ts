import { renameSync, rmSync } from 'node:fs';
import { blobIdOf } from '../../git/blobIds';
import { findRepoTop } from '../../support/paths';
import { realPathOf } from '../../support/realPath';
import { asPrintable } from '../../support/text';
import { causeOf, copyFiles, MAX_FILE_BYTES, startTask, tidyIfDue } from './copyFiles';
import { openStore } from './findStores';
import { findUnsaved } from './findUnsaved';
import { markOf, setMark } from './marks';
import { addSave, fileOfSave, keyOf, readCheckpoint, type Save, type SaveBody, writeSave } from './store';

// A prompt waits for this much work, which takes about half a second. It is counted and not timed, so that a
// busy machine does not put off a small checkpoint. The deadline keeps it within a hook's five seconds.
const AT_PROMPT = { steps: 20_000, files: 2000, bytes: 2 ** 26, milliseconds: 3000 };
const IN_BACKGROUND = {
  steps: 150_000,
  files: Number.POSITIVE_INFINITY,
  bytes: 2 ** 30,
  milliseconds: 600_000,
};
// A call waits for less, and a large file that changes all day is not copied before each one.
const BEFORE_CALL = { ...AT_PROMPT, bytes: 2 ** 24, milliseconds: 1000 };
const MOST_NAMED = 5;

/** The earlier checkpoint keeps only what the new one lacks, so the lists grow with what changes. */
const replaceCheckpoint = (store: string, earlier: Save | undefined, body: SaveBody): void => {
  if (
    earlier &&
    JSON.stringify([earlier.files, earlier.leftOut]) === JSON.stringify([body.files, body.leftOut])
  )
    try {
      renameSync(fileOfSave(store, earlier), fileOfSave(store, { ...earlier, time: Date.now() }));
      return;
    } catch {
      // A parallel session has just replaced it.
    }
  addSave(store, { ...body, kind: 'checkpoint' });
  if (!earlier) return;
  const ids = new Map(body.files.map(({ path, id }) => [path, id]));
  const files = earlier.files.filter(({ path, id }) => ids.get(path) !== id);
  if (files.length > 0) writeSave(store, { ...earlier, files });
  else rmSync(fileOfSave(store, earlier), { force: true });
};

/** Gives what was left out, and the user has not been told yet. */
const saveCheckpoint = async (
  root: string,
  limits: typeof AT_PROMPT,
  command = 'a prompt',
): Promise<string[]> => {
  const [top, store] = [realPathOf(findRepoTop(root) ?? root), openStore(root)];
  const deadline = Date.now() + limits.milliseconds;
  const search = findUnsaved({ top, store, targets: [{ path: '.' }], deadline, steps: limits.steps });
  // Git is at work by now. Meanwhile we read the last checkpoint, and have Node load its hash functions.
  const known = readCheckpoint(store, top);
  blobIdOf(Buffer.alloc(0));
  const found = await search;
  let room = IN_BACKGROUND.bytes;
  const fitting = found.files
    .sort((a, b) => a.bytes - b.bytes)
    .filter(({ bytes }) => {
      room -= bytes > MAX_FILE_BYTES ? 0 : bytes;
      return room >= 0;
    });
  const { files, failed, bytes, isCutShort } = await copyFiles({
    store,
    top,
    files: fitting,
    known,
    mayRead: (total) => total.files <= limits.files && total.bytes <= limits.bytes && Date.now() < deadline,
  });
  const leftOut = [
    ...(found.isCutShort && limits === IN_BACKGROUND ? ['the deepest of over 100,000 unsaved files'] : []),
    ...(room < 0 ? ['the largest of over 1 GB of unsaved files'] : []),
    ...failed.slice(-MOST_NAMED).map(({ path, cause }) => `${asPrintable(path)} (${cause})`),
  ];

  const body = { top, command, files, leftOut };
  const goesOn = limits === AT_PROMPT && (found.isCutShort || isCutShort);
  if (goesOn) startTask('checkpoint', root);
  if (goesOn || limits === BEFORE_CALL) {
    // What has been read is safe at once, whatever becomes of the task.
    const ids = new Map(known?.files.map(({ path, id }) => [path, id]));
    const fresh = files.filter(({ path, id }) => ids.get(path) !== id);
    if (fresh.length > 0) addSave(store, { ...body, files: fresh, kind: 'rescue' });
  } else replaceCheckpoint(store, known, body);
  if (bytes > 0) tidyIfDue({ store, root, bytes });
  return limits === AT_PROMPT
    ? [...leftOut, ...(known?.leftOut ?? [])].filter((text) => setMark(markOf(store, `said-${keyOf(text)}`)))
    : [];
};

/** .what = Saves all that git cannot bring back. It never throws, and gives a line for the user if something is left out. */
export const takeCheckpoint = (root: string): Promise<string | undefined> =>
  saveCheckpoint(root, AT_PROMPT).then(
    (leftOut) =>
      leftOut.length > 0 ? `rhachet-hooks: \`undo\` has no copy of ${leftOut.join(', ')}.` : undefined,
    (error) =>
      `rhachet-hooks: no checkpoint was saved (${causeOf(error)}), so \`undo\` may miss your latest work.`,
  );

/**
 * .what = Saves what has changed since the checkpoint, before a call that may destroy files which it does not name.
 * .note = It says nothing and refuses nothing. A team that has switched checkpoints off gets none of these either.
 */
export const catchUp = async ({ root, command }: { root: string; command: string }): Promise<void> => {
  try {
    if (readCheckpoint(openStore(root), realPathOf(findRepoTop(root) ?? root)))
      await saveCheckpoint(root, BEFORE_CALL, command);
  } catch {
    // The prompt's checkpoint has told the user of a store that cannot be written.
  }
};

/** .what = Takes the checkpoint that was too large for a prompt to wait for. */
export const finishCheckpoint = async (root: string): Promise<void> => {
  await saveCheckpoint(root, IN_BACKGROUND);
};
