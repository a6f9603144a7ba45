import { rmSync } from 'node:fs';
import type { ClaudePayload, Verdict } from '../../domain/BrainWire';
import { readCacheFile } from '../../domain/files/cacheFile';
import { joinTexts } from './mergeOutcomes';
import { type Session, sessionFileOf, writeSessionFile } from './sessionFileOf';

// as many as Claude Code allows
const MOST_CONTINUATIONS = 8;

/** how often in a row a stop hook has made the agent go on */
interface Streak {
  count: number;
  turn?: string;
}

/** Gemini CLI forgets its `stop_hook_active` at a tool call, but names the prompt that started the turn */
const turnOf = ({ prompt }: ClaudePayload): string | undefined =>
  typeof prompt === 'string'
    ? process.getBuiltinModule('node:crypto').createHash('sha256').update(prompt).digest('hex')
    : undefined;

/** a turn that the user interrupted leaves its streak behind, which the next one must not inherit */
const countOf = (streak: Streak | null, payload: ClaudePayload): number => {
  if (!streak) return 0;
  const isSameTurn = payload.stop_hook_active !== false || (streak.turn && streak.turn === turnOf(payload));
  return isSameTurn ? streak.count : 0;
};

/** runs the stop hooks, and lets the agent stop once they have held it often enough, so that none can loop it for ever */
export const limitContinuations = async (input: {
  session: Session;
  payload: ClaudePayload;
  run: () => Promise<Verdict>;
}): Promise<Verdict> => {
  const { payload } = input;
  const file = sessionFileOf(input.session, 'stops');
  const streak = readCacheFile<Streak>(file);
  const count = countOf(streak, payload);
  payload.stop_hook_active ||= count > 0;
  const verdict = await input.run();

  if (verdict.block && count < MOST_CONTINUATIONS) {
    writeSessionFile(file, { count: count + 1, turn: turnOf(payload) } satisfies Streak);
    // where nothing can be counted, the agent's own flag allows one more turn
    if (readCacheFile<Streak>(file)?.count === count + 1 || !payload.stop_hook_active) return verdict;
  }
  if (file && streak) rmSync(file, { force: true });
  if (!verdict.block) return verdict;
  const warning = `rhachet-hooks: the agent may stop, though a stop hook still objects: ${verdict.block}`;
  return { ...verdict, block: null, warning: joinTexts([verdict.warning, warning], '\n') };
};
