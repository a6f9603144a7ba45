// Release 0.2.0 kept each rescue in git's folder, as a folder `<time>-<id>-<bytes>`. Its `rescue.json` lists
// the files, and its `contents` holds their bytes one after another.
import { existsSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findRepoTop } from '../../support/paths';
import { realPathOf } from '../../support/realPath';
import { findStateFolder } from '../../support/stateFolder';
import { causeOf } from './copyFiles';
import { openStore } from './findStores';
import { keyOf, namesIn, putContent, type SaveBody, writeSave } from './store';

interface OldRescue extends Omit<SaveBody, 'files'> {
  files: { path: string; bytes: number; mode: number; committed?: string; staged?: string }[];
}

const moveRescue = (folder: string, { root, time, id }: { root: string; time: number; id: string }): void => {
  const old: OldRescue = JSON.parse(readFileSync(join(folder, 'rescue.json'), 'utf8'));
  const contents = readFileSync(join(folder, 'contents'));
  if (contents.length !== old.files.reduce((sum, { bytes }) => sum + bytes, 0))
    throw new Error('it is damaged');
  const store = openStore(root);
  let end = 0;
  const files = old.files.map(({ path, bytes, mode, committed, staged }) => {
    end += bytes;
    const inGit = [committed ?? [], staged ?? []].flat();
    return { path, bytes, mode, inGit, id: putContent(store, contents.subarray(end - bytes, end)) };
  });
  // A checkout that has been moved or removed gets its files back here.
  const top = existsSync(old.top) ? old.top : realPathOf(findRepoTop(root) ?? root);
  writeSave(store, { ...old, top, files, time, id, kind: 'rescue', checkout: keyOf(top) });
  rmSync(folder, { recursive: true, force: true });
};

/** .what = Moves those rescues into the store, under their ids. Each that must stay where it is gives a line. */
export const moveOldRescues = (root: string): string[] => {
  const parent = join(findStateFolder(root), 'rescues');
  const problems: string[] = [];
  const attempt = (folder: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      problems.push(`could not open ${folder} (${causeOf(error)})`);
    }
  };
  attempt(parent, () => {
    for (const name of namesIn(parent)) {
      const [, time, id] = /^(\d+)-(\w+)-\d+$/.exec(name) ?? [];
      const folder = join(parent, name);
      if (id) attempt(folder, () => moveRescue(folder, { root, time: Number(time), id }));
    }
    if (existsSync(parent) && namesIn(parent).length === 0) rmdirSync(parent);
  });
  return problems;
};
