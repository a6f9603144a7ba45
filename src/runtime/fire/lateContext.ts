import { existsSync, rmSync } from 'node:fs';
import type { Verdict } from '../../domain/BrainWire';
import { readCacheFile } from '../../domain/files/cacheFile';
import { isRunning } from '../../domain/isRunning';
import { joinTexts } from './mergeOutcomes';
import { type Session, sessionFileOf, writeSessionFile } from './sessionFileOf';

interface Kept {
  context: string | null;
  /** the process whose hooks are still to add to it */
  pid?: number;
}

// past this, a later event carries it
const MOST_WAIT_MS = 30_000;

/** runs the hooks of an event that takes no context, and keeps what they say for a later one */
export const keepContext = async (input: {
  session: Session;
  isAwaited: boolean;
  run: () => Promise<Verdict>;
}): Promise<Verdict> => {
  const keep = (context: string | null, pid?: number): void => {
    const file = sessionFileOf(input.session, 'context');
    writeSessionFile(file, { context: joinTexts([readCacheFile<Kept>(file)?.context, context]), pid });
  };
  if (!input.isAwaited) keep(null, process.pid);
  const verdict = await input.run();
  if (!input.isAwaited || (verdict.context && !verdict.block)) keep(verdict.context);
  return verdict;
};

/** adds the kept context to a verdict, once */
export const addKeptContext = async (session: Session, verdict: Verdict): Promise<Verdict> => {
  const file = sessionFileOf(session, 'context');
  if (!file || verdict.block || !existsSync(file)) return verdict;

  const isPending = (): boolean => {
    const pid = readCacheFile<Kept>(file)?.pid;
    return pid !== undefined && isRunning(pid);
  };
  for (
    const deadline = Date.now() + MOST_WAIT_MS;
    isPending();
    await new Promise((resolve) => setTimeout(resolve, 20))
  )
    if (Date.now() > deadline) return verdict;
  const kept = readCacheFile<Kept>(file);
  rmSync(file, { force: true });
  return { ...verdict, context: joinTexts([kept?.context, verdict.context]) };
};
