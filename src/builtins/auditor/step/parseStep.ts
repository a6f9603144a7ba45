import { InputError } from '../../../domain/errors';
import { isRecord } from '../../../domain/values';
import { suggest } from '../../../support/suggest';
import {
  AGENT_ROLES,
  type AgentRunContext,
  RUN_TYPES,
  STEP_STATUSES,
  type StepMetadata,
} from '../AgentRunContext';
import { newId } from '../store/files';

const MAX_DEPTH = 20;
const MAX_LENGTH = 1_000_000;
const MAX_FOLLOW_UPS = 100;

const isTooDeep = (value: unknown, depth: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth > MAX_DEPTH || Object.values(value).some((item) => isTooDeep(item, depth + 1)));

const readTitles = (value: unknown, name: string): string[] => {
  const titles: unknown[] = [value].flat();
  if (titles.length <= MAX_FOLLOW_UPS && titles.every((title) => typeof title === 'string'))
    return titles.map((title) => title.trim()).filter(Boolean);
  throw new InputError(`metadata.${name} is not a list of up to ${MAX_FOLLOW_UPS} strings`, {
    fix: `write it as "${name}": ["add tests for the parser"]`,
  });
};

/** Copies the metadata as plain JSON, which is what every sink can store. */
const parseMetadata = (value: unknown): StepMetadata => {
  if (!isRecord(value))
    throw new InputError('metadata is not an object', { fix: 'write it as {"phase":"1"}' });
  const fix = 'give a summary, and leave the data itself out';
  if (isTooDeep(value, 1))
    throw new InputError(`metadata is nested more than ${MAX_DEPTH} levels deep`, { fix });
  const json = JSON.stringify(value);
  if (json.length > MAX_LENGTH)
    throw new InputError(`metadata is longer than ${MAX_LENGTH} characters`, { fix });
  const metadata = JSON.parse(json);
  for (const name of ['followUps', 'finishedFollowUps'])
    if (name in metadata) metadata[name] = readTitles(metadata[name] ?? [], name);
  return metadata;
};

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
  throw new InputError(`${name} is not text`, { fix: 'give a string, or leave it out' });
};

const readChoice = <T extends string>(fields: Fields, name: string, known: readonly T[]): T | undefined => {
  const word = readText(fields, name);
  const choice = known.find((candidate) => candidate.toLowerCase() === word?.toLowerCase());
  if (choice || !word) return choice;
  throw new InputError(`unknown ${name} "${word}": it is one of ${known.join(', ')}`, {
    fix: 'use one of those, in any letter case, or leave it out',
  });
};

const readTimestamp = ({ timestamp }: Fields): string => {
  // Date alone would read "step 2" as February 2001, and a count of seconds as January 1970.
  const isTime =
    typeof timestamp === 'number' ? timestamp > 1e11 : /^\d{4}-\d\d-\d\d/.test(String(timestamp));
  const time = new Date(isTime ? (timestamp as number | string) : timestamp ? Number.NaN : Date.now());
  if (!Number.isNaN(time.getTime())) return time.toISOString();
  throw new InputError('timestamp is not a time', {
    fix: 'write it as 2026-03-01T09:30:00Z, or leave it out',
  });
};

const readDuration = (fields: Fields): number | undefined => {
  const text = readText(fields, 'durationMs');
  if (text === undefined) return undefined;
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InputError('durationMs is not a count of milliseconds', { fix: 'give a number from 0 up' });
};

/** Checks a step as a caller or a model wrote it, and fills in the defaults. Null counts as absent. */
export const parseStep = (fields: unknown): AgentRunContext => {
  if (!isRecord(fields))
    throw new InputError('a step is one JSON object', {
      fix: 'write it as {"outputSummary":"what was done"}',
    });
  const stray = Object.keys(fields).find((key) => !FIELDS.some((field) => field === key));
  if (stray !== undefined)
    throw new InputError(`a step has no field "${stray}"${suggest({ word: stray, known: FIELDS })}`, {
      fix: `move it into metadata, or use one of ${FIELDS.join(', ')}`,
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
