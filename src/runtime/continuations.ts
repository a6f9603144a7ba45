import type { ClaudePayload, Verdict } from '../domain/AgentCall';
import { sha256 } from '../support/sha256';
import { joinTexts } from './mergeOutcomes';
import { addNote, readNotes, takeNotes } from './sessionState';

// Claude Code allows this many too.
const MOST_CONTINUATIONS = 8;

/** Gemini CLI forgets its `stop_hook_active` at a tool call, but names the prompt that started the turn. */
const turnOf = ({ prompt }: ClaudePayload): string | null =>
  typeof prompt === 'string' ? sha256(prompt) : null;

/** Runs the stop hooks. Once they have sent the agent back often enough it may stop, so none can loop it for ever. */
export const limitContinuations = async (input: {
  /** This file has a note, with its turn, for each continuation in a row. */
  file: string;
  payload: ClaudePayload;
  run: () => Promise<Verdict>;
}): Promise<Verdict> => {
  const { file, payload } = input;
  const turns = readNotes<string | null>(file);
  // A turn that the user interrupted leaves its notes behind, which the next one must not inherit.
  const isSameTurn = payload.stop_hook_active !== false || (turns[0] && turns[0] === turnOf(payload));
  if (!isSameTurn) takeNotes(file);
  const count = isSameTurn ? turns.length : 0;
  payload.stop_hook_active ||= count > 0;
  const verdict = await input.run();
  // Where nothing can be counted, the agent's own flag allows one more turn.
  if (
    verdict.block &&
    count < MOST_CONTINUATIONS &&
    (addNote(file, turnOf(payload)) || !payload.stop_hook_active)
  )
    return verdict;
  takeNotes(file);
  if (!verdict.block) return verdict;
  const warning = `rhachet-hooks: the agent may stop, though a stop hook still objects: ${verdict.block}`;
  return { ...verdict, block: null, warning: joinTexts([verdict.warning, warning], '\n') };
};
