import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Snapshot } from '../domain/Snapshot';
import { readChangedModes } from '../git/folderChanges';
import { type GitSnapshot, ifPlaceable, openGitSnapshot } from '../git/openGitSnapshot';
import { EXECUTABLE_MODE } from '../git/trees';
import { findRepoTop } from '../support/paths';

/** Either of these decides whether a script starts at all, and no diff of its lines shows them. */
interface Form {
  isExecutable: boolean;
  hasCrlf: boolean;
}

const hasCrlf = async (snapshot: Snapshot, file: string): Promise<boolean> => {
  const text = (await snapshot.read(file).catch(() => null)) ?? '';
  return (text.startsWith('#!') || /\.(ba|z)?sh$/.test(file)) && text.includes('\r\n');
};

/** Gives null where this side has no such file. */
const readForm = async (snapshot: Snapshot, file: string): Promise<Form | null> => {
  if ((await snapshot.read(file).catch(() => '')) === null) return null;
  const isExecutable = snapshot.isTracked
    ? (await ifPlaceable((snapshot as GitSnapshot).locate(file)))?.entry?.mode === EXECUTABLE_MODE
    : ((statSync(join(snapshot.root, file), { throwIfNoEntry: false })?.mode ?? 0) & 0o100) !== 0;
  return { isExecutable, hasCrlf: await hasCrlf(snapshot, file) };
};

/** A checkout on Windows has other modes and line ends than its commit, so git says what the folder's files stand for. */
const correctByGit = async (root: string, forms: Map<string, Form>): Promise<void> => {
  const index = openGitSnapshot({ root, source: 'index' });
  const places = await Promise.all(Array.from(forms.keys(), (file) => ifPlaceable(index.locate(file))));
  const modes = await readChangedModes({ top: index.top, paths: places.flatMap((each) => each?.path ?? []) });
  for (const [at, [file, form]] of [...forms].entries()) {
    const place = places[at];
    if (!place?.entry) continue;
    form.isExecutable = (modes.get(place.path) ?? place.entry.mode) === EXECUTABLE_MODE;
    form.hasCrlf &&= await hasCrlf(index, file);
  }
};

const describeForms = (before: Form, after: Form): string[] => [
  ...(before.isExecutable === after.isExecutable
    ? []
    : [after.isExecutable ? 'gains the run bit' : 'loses the run bit']),
  ...(before.hasCrlf === after.hasCrlf ? [] : [`now has ${after.hasCrlf ? 'CRLF' : 'LF'} line ends`]),
];

/** Says, for each of the files, how its run bit or its line ends have changed. */
export const compareForms = async (input: {
  base: Snapshot;
  head: Snapshot;
  files: string[];
}): Promise<Map<string, string[]>> => {
  const { base, head, files } = input;
  const [earlier, later] = [new Map<string, Form>(), new Map<string, Form>()];
  const readBoth = async (file: string): Promise<void> => {
    const [before, after] = await Promise.all([readForm(base, file), readForm(head, file)]);
    // Windows has no run bit on the disk, so only git can tell there.
    if (!before || !after || (process.platform !== 'win32' && describeForms(before, after).length === 0))
      return;
    earlier.set(file, before);
    later.set(file, after);
  };
  await Promise.all(files.map(readBoth));
  if (later.size > 0 && base.isTracked && !head.isTracked && findRepoTop(head.root))
    await correctByGit(head.root, later);
  return new Map(Array.from(later, ([file, form]) => [file, describeForms(earlier.get(file) as Form, form)]));
};
