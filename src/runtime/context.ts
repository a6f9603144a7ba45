import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Verdict } from '../domain/AgentCall';
import { isRunning } from '../support/isRunning';
import { writeAtomically } from '../support/writeAtomically';
import { joinTexts } from './mergeOutcomes';
import { addNote, readNotes, takeNotes } from './sessionState';

/** Text that waits for an event which takes context. */
export interface ContextNote {
  context?: string | null;
  /** The process whose hooks will add some text or, in a note with `context`, have done so. */
  pid?: number;
}

// If the hooks take longer than this, a later event carries their text.
const MOST_WAIT_MS = 30_000;

/** Runs the hooks of an event that takes no context, and keeps what they say for a later one. */
export const keepContext = async (input: {
  file: string;
  isAwaited: boolean;
  run: () => Promise<Verdict>;
}): Promise<Verdict> => {
  const pid = input.isAwaited ? undefined : process.pid;
  if (pid) addNote(input.file, { pid } satisfies ContextNote);
  const verdict = await input.run();
  const context = verdict.block ? null : verdict.context;
  if (pid || context) addNote(input.file, { pid, context } satisfies ContextNote);
  return verdict;
};

const isPending = (notes: ContextNote[]): boolean =>
  notes.some(
    ({ pid }) => pid && isRunning(pid) && !notes.some((note) => note.pid === pid && 'context' in note),
  );

/** Adds the kept context to a verdict, once. */
export const addKeptContext = async (file: string, verdict: Verdict): Promise<Verdict> => {
  if (verdict.block) return verdict;
  for (const deadline = Date.now() + MOST_WAIT_MS; isPending(readNotes(file)); ) {
    if (Date.now() > deadline) return verdict;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const kept = takeNotes<ContextNote>(file).map(({ context }) => context);
  return { ...verdict, context: joinTexts([...kept, verdict.context]) };
};

/** Gives as much of a text as the agent takes, followed by the name of a file that has all of it. */
export const pointAtRest = (input: { context: string; limit: number; file: string }): string => {
  const { context, limit, file } = input;
  const bytes = Buffer.from(context);
  if (bytes.length <= limit) return context;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeAtomically(file, context, { mode: 0o600 });
  } catch {
    return context;
  }
  const pointer = `\n\n[This is only the start. Read the whole text in ${file}]`;
  // A character that is cut in two may grow by two bytes.
  return bytes.subarray(0, limit - Buffer.byteLength(pointer) - 2).toString() + pointer;
};
