import { InputError } from '../../domain/errors';
import {
  COPIES_FOLDER,
  isPlainPath,
  ORIGIN_FILE,
  ORIGIN_FORMAT_VERSION,
  type Origin,
} from '../../domain/RoleCopy';
import { bytesOf, type Snapshot } from '../../domain/Snapshot';
import { isRecord } from '../../domain/values';
import { blobIdOf } from '../../git/blobIds';
import { parseJsonDocument } from '../../support/JsonDocument';

/** A role that `add` copied into the project, as it is now. */
export interface RoleCopy {
  name: string;
  folder: string;
  origin: Origin;
  /** These are the record and the recorded files that are still there, by their paths in the copy. */
  files: Map<string, Buffer>;
  /** These recorded files have changed or are gone. A file that a hook or a person has added is no edit. */
  edited: string[];
}

const parseOrigin = (file: string, text: string): Origin => {
  const { value } = parseJsonDocument({ file, text });
  const { formatVersion, source, ref, commit, pinnedTo, files } = value;
  if (typeof formatVersion === 'number' && formatVersion > ORIGIN_FORMAT_VERSION)
    throw new InputError(
      `it has format version ${formatVersion}, and this rhachet-hooks knows only up to ${ORIGIN_FORMAT_VERSION}`,
      { file, fix: 'upgrade rhachet-hooks' },
    );
  const isSound =
    formatVersion === ORIGIN_FORMAT_VERSION &&
    typeof source === 'string' &&
    (typeof ref === 'string' || (ref === null && pinnedTo !== 'tag')) &&
    /^[\da-f]{40}$/.test(String(commit)) &&
    /^(branch|tag|commit)$/.test(String(pinnedTo)) &&
    isRecord(files) &&
    Object.keys(files).every(isPlainPath);
  if (isSound) return value as object as Origin;
  throw new InputError('it is not a record that `add` wrote', { file, fix: 'restore it from git' });
};

export const listCopyNames = async (snapshot: Snapshot): Promise<string[]> =>
  ((await snapshot.list(COPIES_FOLDER)) ?? []).toSorted();

/** Gives null for a folder with no record, which is the team's own. */
export const readCopy = async (input: { snapshot: Snapshot; name: string }): Promise<RoleCopy | null> => {
  const { snapshot, name } = input;
  const folder = `${COPIES_FOLDER}/${name}`;
  const record = await snapshot.read(`${folder}/${ORIGIN_FILE}`);
  if (record === null) return null;
  const origin = parseOrigin(`${folder}/${ORIGIN_FILE}`, record);

  const files = new Map<string, Buffer>([[ORIGIN_FILE, Buffer.from(record)]]);
  const edits = Object.entries(origin.files).map(async ([path, id]): Promise<string[]> => {
    const bytes = await bytesOf(snapshot, `${folder}/${path}`);
    if (bytes) files.set(path, bytes);
    return bytes && blobIdOf(bytes) === id ? [] : [path];
  });
  return { name, folder, origin, files, edited: (await Promise.all(edits)).flat() };
};

export const describeEdits = ({ folder, edited }: RoleCopy): string =>
  `${folder} has been edited (${edited.slice(0, 3).join(', ')}${edited.length > 3 ? ', …' : ''})`;
