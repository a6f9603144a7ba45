import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ClaudePayload, Verdict } from '../domain/BrainWire';
import { findCacheFile, readCacheFile, writeCacheFile } from '../support/cache';
import { isRunning } from '../support/isRunning';
import { joinTexts } from './mergeOutcomes';

interface Session {
  root: string;
  id: string;
}

const PREFIX = 'session-';
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

/** each hook call is a new process, so what a session must remember lives in a file; null where there is no place */
const sessionFileOf = ({ root, id }: Session, topic: string): string =>
  findCacheFile({ root, name: `${PREFIX}${topic}-${id.replace(/[^\w-]/g, '_').slice(-100)}.json` });

/** also removes what old sessions left, as one that is interrupted never collects its files */
const writeSessionFile = (file: string | null, value: unknown): void => {
  if (!file) return;
  writeCacheFile(file, value);
  try {
    for (const name of readdirSync(dirname(file))) {
      const other = join(dirname(file), name);
      if (name.startsWith(PREFIX) && statSync(other).mtimeMs < Date.now() - KEPT_MS) rmSync(other);
    }
  } catch {
    // another call was quicker, or the folder is read-only
  }
};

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
