import { DoubtError } from '../../../domain/errors';
import { isRecord } from '../../../domain/isRecord';
import type { StepMetadata } from '../AgentRunContext';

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
  throw new DoubtError(`metadata.${name} is not a list of up to ${MAX_FOLLOW_UPS} strings`, {
    mend: `write it as "${name}": ["add tests for the parser"]`,
  });
};

/** a copy of the metadata as plain JSON, which is what every sink can store */
export const parseMetadata = (value: unknown): StepMetadata => {
  if (!isRecord(value))
    throw new DoubtError('metadata is not an object', { mend: 'write it as {"phase":"1"}' });
  const mend = 'give a summary, and leave the data itself out';
  if (isTooDeep(value, 1))
    throw new DoubtError(`metadata is nested more than ${MAX_DEPTH} levels deep`, { mend });
  const json = JSON.stringify(value);
  if (json.length > MAX_LENGTH)
    throw new DoubtError(`metadata is longer than ${MAX_LENGTH} characters`, { mend });
  const metadata = JSON.parse(json);
  for (const name of ['followUps', 'finishedFollowUps'])
    if (name in metadata) metadata[name] = readTitles(metadata[name] ?? [], name);
  return metadata;
};
