import { existsSync, rmSync } from 'node:fs';
import type { Verdict } from '../../domain/BrainWire';
import { readCacheFile, writeCacheFile } from '../../domain/files/cacheFile';
import { isRunning } from '../../domain/isRunning';
import { joinTexts } from './mergeOutcomes';
import { type Session, sessionFileOf } from './sessionFileOf';

/** the boot hooks still run in that process, or have left this */
type LateBoot = { pid: number } | Pick<Verdict, 'context' | 'warning'>;

// past this, the next event carries it
const MOST_WAIT_MS = 30_000;

/** runs the boot hooks at an event that takes no context, and keeps what they say for a later one */
export const keepBootContext = async (session: Session, boot: () => Promise<Verdict>): Promise<Verdict> => {
  const file = sessionFileOf(session, 'boot');
  writeCacheFile(file, { pid: process.pid });
  const verdict = await boot();
  if (verdict.context || verdict.warning) writeCacheFile(file, verdict);
  else if (file) rmSync(file, { force: true });
  return { ...verdict, context: null };
};

/** adds the kept context to a verdict, once */
export const addBootContext = async (session: Session, verdict: Verdict): Promise<Verdict> => {
  const file = sessionFileOf(session, 'boot');
  if (!file || verdict.block || !existsSync(file)) return verdict;

  const deadline = Date.now() + MOST_WAIT_MS;
  let kept = readCacheFile<LateBoot>(file);
  while (kept && 'pid' in kept && isRunning(kept.pid)) {
    if (Date.now() > deadline) return verdict;
    await new Promise((resolve) => setTimeout(resolve, 20));
    kept = readCacheFile<LateBoot>(file);
  }
  // the process may have finished just after the last read
  kept = readCacheFile<LateBoot>(file);
  rmSync(file, { force: true });
  if (!kept || 'pid' in kept) return verdict;
  return {
    block: null,
    context: joinTexts([kept.context, verdict.context]),
    warning: joinTexts([kept.warning, verdict.warning], '\n'),
  };
};
