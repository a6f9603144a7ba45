import { listIn } from '../builtins/auditor/readTimeline';
import type { StepEntry, TrailEntry } from '../builtins/auditor/store/trail';
import type { CommandRun } from '../builtins/auditor/turn/TurnNote';
import { isRecord } from '../domain/values';
import { formatTime } from '../support/formatTime';

const formatDuration = (ms: unknown): string | undefined => {
  if (typeof ms !== 'number') return undefined;
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
};

const asText = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');

const joinParts = (parts: unknown[], separator: string): string =>
  parts.filter(Boolean).map(asText).join(separator);

/** Gives one line of at most 200 characters, counted in code points. */
const shorten = (summary: unknown): string => {
  const line = asText(summary).replace(/\s{2,}|[^\S ]/g, ' ');
  const start = /^.{200}(?=.)/su.exec(line)?.[0];
  return start ? `${start}…` : line;
};

const renderCommand = ({ command, exitCode, failed, durationMs }: Partial<CommandRun>): string => {
  const outcome = exitCode === undefined ? failed && 'failed' : `exit ${asText(exitCode)}`;
  const details = joinParts([outcome, formatDuration(durationMs)], ', ');
  return `${asText(command)}${details && `  (${details})`}`;
};

const listRows = (step: StepEntry): Record<string, unknown[]> => {
  const deleted = listIn(step, 'deletedFiles');
  const { omitted } = step.metadata;
  return {
    asked: [shorten(step.inputSummary)],
    phase: listIn(step, 'phase'),
    changed: listIn(step, 'files').filter((file) => !deleted.includes(file)),
    deleted,
    ran: listIn(step, 'commands').map((run) => (isRecord(run) ? renderCommand(run) : run)),
    blocked: listIn(step, 'blocked').map((refusal) =>
      isRecord(refusal)
        ? joinParts([refusal.subject ?? refusal.event, shorten(refusal.reason)], ': ')
        : refusal,
    ),
    omitted: Object.entries(isRecord(omitted) ? omitted : {}).map(
      ([name, count]) => `${asText(count)} more ${name}`,
    ),
    answered: [shorten(step.outputSummary)],
    finished: listIn(step, 'finishedFollowUps'),
    'to do': listIn(step, 'followUps'),
  };
};

/** Gives the lines of one record. The caller must make them printable. */
export const renderEntry = (entry: TrailEntry): string[] => {
  const time = formatTime(entry.timestamp);
  if (entry.kind === 'shell') return [joinParts([time, entry.brain, `$ ${renderCommand(entry)}`], '  ')];
  const { runType, agentRole, stepStatus, durationMs, runId, metadata } = entry;
  const heading = [
    time,
    metadata.brain,
    `${runType}/${agentRole}`,
    stepStatus,
    formatDuration(durationMs),
    `run ${runId}`,
  ];
  const rows = Object.entries(listRows(entry)).flatMap(([label, values]) =>
    values.filter(Boolean).map((value) => `  ${label.padEnd(10)}${asText(value)}`),
  );
  return [joinParts(heading, '  '), ...rows, ''];
};
