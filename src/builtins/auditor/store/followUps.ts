import { join } from 'node:path';
import type { FollowUpChange } from '../step/followUpChanges';
import {
  findAuditFolder,
  listFiles,
  makeAuditFolder,
  readJsonLines,
  removeFile,
  writePrivateFile,
} from './files';
import { TRAIL_VERSION } from './trail';

export interface FollowUp extends Pick<FollowUpChange, 'ids' | 'title'> {
  /** This is the time of the last step that left it. */
  timestamp: string;
}

// Each follow-up is a file apart from the trail, so that rotation drops none and a boot need not read the trail.
const FOLDER = 'follow-ups';

/** The newest comes first. */
export const readOpenFollowUps = (root: string): FollowUp[] =>
  listFiles(join(findAuditFolder(root), FOLDER), /\.json$/)
    .flatMap((file) => readJsonLines<FollowUp>(file))
    .sort((a, b) => Date.parse(b.timestamp) - Date.parse(a.timestamp));

export const findFollowUp = (open: FollowUp[], { ids }: FollowUpChange): FollowUp | undefined =>
  open.find((followUp) => followUp.ids.some((id) => ids.includes(id)));

export const applyFollowUpChanges = (input: {
  root: string;
  changes: FollowUpChange[];
  timestamp: string;
}): void => {
  if (input.changes.length === 0) return;
  const folder = makeAuditFolder(input.root, FOLDER);
  const open = readOpenFollowUps(input.root);
  for (const change of input.changes) {
    const { ids, title } = findFollowUp(open, change) ?? change;
    const file = join(folder, `${encodeURIComponent(ids[0])}.json`);
    if (change.action !== 'left') removeFile(file);
    else writePrivateFile(file, JSON.stringify({ v: TRAIL_VERSION, ids, title, timestamp: input.timestamp }));
  }
};
