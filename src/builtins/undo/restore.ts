import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { blobIdOf } from '../../git/blobIds';
import { statOf } from '../../support/realPath';
import { findGitFolder } from '../../support/stateFolder';
import { causeOf, copyFiles, fileAt, isLink } from './copyFiles';
import { openStore } from './findStores';
import { obstacleTo, type Version } from './losses';
import { addSave, fileOfContent, type Save } from './store';
import { parentsOf } from './TargetSet';

export interface Restoration {
  restored: Version[];
  /** These hold newer work, or something stands in their way. */
  kept: Version[];
  failed: (Version & { cause: string })[];
  /** This is the rescue of the newer work that `force` replaced. */
  replaced?: string;
  /** `force` gave these new paths to what stood in the way. */
  movedAside: string[];
}

/** A private folder comes back private, but its owner must be able to fill it. */
const makeFolders = (file: string, { top, folders }: Save): void => {
  fs.mkdirSync(top, { recursive: true });
  for (const folder of parentsOf(file).slice(1, -1).reverse()) {
    const path = join(top, folder);
    if (statOf(path)) continue;
    const mode = folders?.[folder];
    fs.mkdirSync(path);
    if (typeof mode === 'number') fs.chmodSync(path, (mode & 0o7777) | 0o700);
  }
  // Empty folders are not saved, yet git knows a repository by this one, which a `gc` empties.
  if (isHead(file)) fs.mkdirSync(join(top, dirname(file), 'refs'), { recursive: true });
};

const isHead = (path: string): boolean => path.endsWith('/.git/HEAD');

const putBack = ({ save, file }: Version, draftFolders: string[]): void => {
  const path = join(save.top, file.path);
  const content = fs.readFileSync(fileOfContent(save.store, file.id));
  if (blobIdOf(content, file.id) !== file.id) throw new Error('the copy is damaged');
  makeFolders(file.path, save);
  // A draft beside the file would stay there after a kill, so that is the last resort, where no other folder
  // lies on the same disk. A second `undo` then replaces it, as it has the same name.
  for (const folder of [...draftFolders, dirname(path)]) {
    const draft = join(folder, `.undo-${blobIdOf(Buffer.from(path + file.id))}.tmp`);
    try {
      fs.rmSync(draft, { force: true });
      if (isLink(file)) fs.symlinkSync(content, draft);
      else {
        fs.writeFileSync(draft, content, { mode: 0o600, flag: 'wx' });
        fs.chmodSync(draft, file.mode & 0o777);
      }
      fs.renameSync(draft, path);
      return;
    } catch (error) {
      if (statOf(draft)) fs.rmSync(draft);
      if (folder === dirname(path)) throw error;
    }
  }
};

/** .what = Puts files of one checkout back. Newer work stays, unless `force` rescues and replaces it. */
export const restoreVersions = async (input: {
  root: string;
  top: string;
  versions: Version[];
  force?: boolean;
}): Promise<Restoration> => {
  const { root, top, versions, force } = input;
  const result: Restoration = { restored: [], kept: [], failed: [], movedAside: [] };
  const newer = versions.flatMap(
    ({ state, file }) => (force && state === 'changed' && fileAt(top, file.path)) || [],
  );
  // Only replacing newer work needs a store that can be written.
  const store = newer.length > 0 ? openStore(root) : (versions[0]?.save.store ?? '');
  const { files, failed } = await copyFiles({ store, top, files: newer });
  if (files.length > 0)
    result.replaced = addSave(store, { kind: 'rescue', top, command: 'undo --force', files });
  const unsaved = new Map(failed.map(({ path, cause }) => [path, cause]));

  const deviceOf = (folder: string): number | undefined => statOf(folder)?.dev;
  const draftFolders = [join(store, 'contents'), findGitFolder(top) ?? []]
    .flat()
    .filter((folder) => deviceOf(folder) === (deviceOf(top) ?? deviceOf(folder)));
  // A nested clone gets its HEAD last, so one that is half restored is not taken for a live one.
  const isLast = ({ file }: Version): number => Number(isHead(file.path));
  for (const version of versions.toSorted((a, b) => isLast(a) - isLast(b))) {
    const { save, file, state } = version;
    // A file that was restored a moment ago may be in the way too.
    const obstacle = obstacleTo(top, file.path);
    if (!force && (obstacle || state === 'changed')) result.kept.push(version);
    else
      try {
        if (unsaved.has(file.path))
          throw new Error(`the newer file cannot be saved: ${unsaved.get(file.path)}`);
        if (obstacle) {
          let aside = `${obstacle}.before-undo`;
          while (statOf(join(top, aside))) aside += `-${save.id}`;
          fs.renameSync(join(top, obstacle), join(top, aside));
          result.movedAside.push(aside);
        }
        putBack(version, draftFolders);
        result.restored.push(version);
      } catch (error) {
        result.failed.push({ ...version, cause: causeOf(error) });
      }
  }
  return result;
};
