import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { makeAuditFolder } from './auditFolder';
import { appendJsonLine } from './jsonLines';
import { listFiles, removeFile } from './privateFiles';
import { TRAIL_FILE, TRAIL_VERSION, type TrailEntry } from './TrailEntry';

const FULL_BYTES = 8 * 2 ** 20;
const FULL_FILES_KEPT = 16;

/** rotates by starting the next number: no file is renamed, so writers that race here all pick the same one */
export const appendToTrail = ({ root, entry }: { root: string; entry: TrailEntry }): void => {
  const folder = makeAuditFolder(root);
  const files = listFiles(folder, TRAIL_FILE);
  const newest = files.at(-1);
  const line = { v: TRAIL_VERSION, ...entry };
  if (newest && statSync(newest).size < FULL_BYTES) return void appendJsonLine(newest, line);
  const next = Number(TRAIL_FILE.exec(basename(newest ?? ''))?.[1] ?? 0) + 1;
  appendJsonLine(join(folder, `trail-${String(next).padStart(6, '0')}.jsonl`), line);
  files.slice(0, -FULL_FILES_KEPT).forEach(removeFile);
};
