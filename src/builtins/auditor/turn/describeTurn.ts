import type { HookEventOf } from '../../../domain/HookEvent';
import type { AgentRunContext } from '../AgentRunContext';
import type { TurnNote } from './TurnNote';

export const MAX_LISTED = 200;

export type TurnEnd = HookEventOf<'prompt:response'> | 'interrupted' | 'running';

const listWork = (notes: TurnNote[]): Record<string, unknown[]> => {
  const isDeleted = new Map(notes.flatMap(({ file }) => (file ? [[file.path, file.deleted]] : [])));
  const files = [...isDeleted.keys()];
  return {
    files,
    deletedFiles: files.filter((path) => isDeleted.get(path)),
    commands: notes.flatMap(({ command, timestamp }) => (command ? { ...command, timestamp } : [])),
    blocked: notes.flatMap(({ blocked }) => blocked ?? []),
  };
};

/** Cuts the lists to their stated length, with a count under `omitted` for each that was longer. */
const shorten = (lists: Record<string, unknown[]>): Record<string, unknown> => {
  const entries = Object.entries(lists);
  const omitted = entries
    .filter(([, list]) => list.length > MAX_LISTED)
    .map(([name, list]) => [name, list.length - MAX_LISTED]);
  return {
    ...Object.fromEntries(entries.map(([name, list]) => [name, list.slice(0, MAX_LISTED)])),
    omitted: omitted.length > 0 ? Object.fromEntries(omitted) : undefined,
  };
};

/** Gives a turn's record, or null for a turn that only talked. */
export const describeTurn = ({ notes, end }: { notes: TurnNote[]; end: TurnEnd }): AgentRunContext | null => {
  const [first] = notes;
  const work = listWork(notes);
  if (!first || Object.values(work).every((list) => list.length === 0)) return null;
  const asked = notes.find((note) => note.prompt && !note.continued) ?? notes.find((note) => note.prompt);
  const answer = typeof end === 'string' ? undefined : end;
  const endedAt = answer?.timestamp ?? Date.parse((notes.at(-1) ?? first).timestamp);
  const isRefused = notes.some(({ blocked }) => blocked?.event === 'prompt:submit');
  return {
    runId: first.runId,
    stepId: `turn-${first.id}`,
    runType: 'AUTOPILOT',
    agentRole: 'FOREMAN',
    stepStatus: typeof end !== 'string' ? 'completed' : isRefused ? 'skipped' : end,
    timestamp: new Date(endedAt).toISOString(),
    durationMs: Math.max(0, endedAt - Date.parse(first.timestamp)),
    inputSummary: asked?.prompt,
    outputSummary: answer?.response,
    metadata: {
      source: 'auditor',
      brain: first.brain,
      projectRoot: first.projectRoot,
      model: answer?.model,
      tokens: answer?.tokens,
      continued: asked?.continued,
      ...shorten(work),
    },
  };
};
