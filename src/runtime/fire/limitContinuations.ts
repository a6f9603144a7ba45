import { rmSync } from 'node:fs';
import type { Verdict } from '../../domain/BrainWire';
import { readCacheFile, writeCacheFile } from '../../domain/files/cacheFile';
import { joinTexts } from './mergeOutcomes';
import { type Session, sessionFileOf } from './sessionFileOf';

// as many as Claude Code allows
const MOST_CONTINUATIONS = 8;

/** how often in a row a stop hook has made the agent go on */
export const countContinuations = (session: Session): number =>
  readCacheFile<number>(sessionFileOf(session, 'stops')) ?? 0;

/** lets the agent stop once a hook has held it often enough, so that no hook can loop it for ever */
export const limitContinuations = (input: {
  session: Session;
  verdict: Verdict;
  isActive: boolean;
}): Verdict => {
  const { session, verdict } = input;
  const file = sessionFileOf(session, 'stops');
  const count = countContinuations(session);
  if (verdict.block && count < MOST_CONTINUATIONS) {
    writeCacheFile(file, count + 1);
    // where nothing can be counted, the agent's own flag allows one more turn
    if (countContinuations(session) > count || !input.isActive) return verdict;
  }
  if (file && count > 0) rmSync(file, { force: true });
  if (!verdict.block) return verdict;
  const warning = `rhachet-hooks: the agent may stop, though a stop hook still objects: ${verdict.block}`;
  return { ...verdict, block: null, warning: joinTexts([verdict.warning, warning], '\n') };
};
