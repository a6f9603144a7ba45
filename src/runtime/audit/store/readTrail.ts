import { readFileSync, statSync } from 'node:fs';
import { isRecord } from '../../../domain/isRecord';
import { findAuditFolder } from './auditFolder';
import { NEWLINE, parseJsonLine } from './jsonLines';
import { listFiles } from './privateFiles';
import { TRAIL_FILE, TRAIL_VERSION, type TrailEntry } from './TrailEntry';
import { unlessAbsent } from './unlessAbsent';

export type Unreadable = 'damaged' | 'newer';

const readLine = (line: string): TrailEntry | Unreadable => {
  const { v, ...entry } = parseJsonLine(line) ?? {};
  if (v !== TRAIL_VERSION) return Number(v) > TRAIL_VERSION ? 'newer' : 'damaged';
  const hasBody = entry.kind === 'step' ? isRecord(entry.metadata) : entry.kind === 'shell';
  return hasBody && typeof entry.timestamp === 'string' ? (entry as unknown as TrailEntry) : 'damaged';
};

/** newest first, and lazily: the latest records cost the same whatever the trail's size; files older than `since` stay shut */
export function* readTrail({
  root,
  since = 0,
}: {
  root: string;
  since?: number;
}): Generator<TrailEntry | Unreadable> {
  for (const file of listFiles(findAuditFolder(root), TRAIL_FILE).reverse()) {
    if ((statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < since) return;
    const bytes = unlessAbsent(() => readFileSync(file)) ?? Buffer.of();
    for (let end = bytes.length; end > 0; ) {
      const start = bytes.lastIndexOf(NEWLINE, end - 1) + 1;
      if (start < end) yield readLine(bytes.toString('utf8', start, end));
      end = start - 1;
    }
  }
}
