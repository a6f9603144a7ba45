import { DoubtError } from '../../../domain/errors';
import { isRecord } from '../../../domain/isRecord';
import { suggest } from '../../../domain/text/suggest';
import { AGENT_ROLES, type AgentRunContext, RUN_TYPES, STEP_STATUSES } from '../AgentRunContext';
import { newId } from '../store/newId';
import { parseMetadata } from './parseMetadata';

const FIELDS: (keyof AgentRunContext)[] = [
  'runId',
  'stepId',
  'runType',
  'agentRole',
  'stepStatus',
  'timestamp',
  'durationMs',
  'inputSummary',
  'outputSummary',
  'metadata',
];

type Fields = Record<string, unknown>;

const readText = (fields: Fields, name: string): string | undefined => {
  const value = fields[name] ?? '';
  if (typeof value === 'string' || typeof value === 'number') return String(value).trim() || undefined;
  throw new DoubtError(`${name} is not text`, { mend: 'give a string, or leave it out' });
};

const readChoice = <T extends string>(fields: Fields, name: string, known: readonly T[]): T | undefined => {
  const word = readText(fields, name);
  const choice = known.find((candidate) => candidate.toLowerCase() === word?.toLowerCase());
  if (choice || !word) return choice;
  throw new DoubtError(`unknown ${name} "${word}": it is one of ${known.join(', ')}`, {
    mend: 'use one of those, in any letter case, or leave it out',
  });
};

const readTimestamp = ({ timestamp }: Fields): string => {
  // Date alone would read "step 2" as February 2001, and a count of seconds as January 1970
  const isTime =
    typeof timestamp === 'number' ? timestamp > 1e11 : /^\d{4}-\d\d-\d\d/.test(String(timestamp));
  const time = new Date(isTime ? (timestamp as number | string) : timestamp ? Number.NaN : Date.now());
  if (!Number.isNaN(time.getTime())) return time.toISOString();
  throw new DoubtError('timestamp is not a time', {
    mend: 'write it as 2026-03-01T09:30:00Z, or leave it out',
  });
};

const readDuration = (fields: Fields): number | undefined => {
  const text = readText(fields, 'durationMs');
  if (text === undefined) return undefined;
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new DoubtError('durationMs is not a count of milliseconds', { mend: 'give a number from 0 up' });
};

/** checks a step as a caller or a model wrote it, and fills in the defaults; null counts as absent */
export const parseStep = (fields: unknown): AgentRunContext => {
  if (!isRecord(fields))
    throw new DoubtError('a step is one JSON object', {
      mend: 'write it as {"outputSummary":"what was done"}',
    });
  const stray = Object.keys(fields).find((key) => !FIELDS.some((field) => field === key));
  if (stray !== undefined)
    throw new DoubtError(`a step has no field "${stray}"${suggest({ word: stray, known: FIELDS })}`, {
      mend: `move it into metadata, or use one of ${FIELDS.join(', ')}`,
    });
  return {
    runId: readText(fields, 'runId') ?? `run-${newId()}`,
    stepId: readText(fields, 'stepId') ?? `step-${newId()}`,
    runType: readChoice(fields, 'runType', RUN_TYPES) ?? 'AUTOPILOT',
    agentRole: readChoice(fields, 'agentRole', AGENT_ROLES) ?? 'FOREMAN',
    stepStatus: readChoice(fields, 'stepStatus', STEP_STATUSES) ?? 'completed',
    timestamp: readTimestamp(fields),
    durationMs: readDuration(fields),
    inputSummary: readText(fields, 'inputSummary'),
    outputSummary: readText(fields, 'outputSummary'),
    metadata: parseMetadata(fields.metadata ?? {}),
  };
};
