import { posix } from 'node:path';
import { parse } from 'yaml';
import { DoubtError, messageOf } from '../../domain/errors';
import type { Snapshot } from '../../domain/Snapshot';

/** pnpm's settings in a folder; empty where it has none */
export const readPnpmWorkspace = async (input: {
  snapshot: Snapshot;
  folder: string;
}): Promise<Record<string, unknown>> => {
  const file = posix.join(input.folder, 'pnpm-workspace.yaml');
  const text = await input.snapshot.read(file);
  try {
    return parse(text ?? '') ?? {};
  } catch (error) {
    throw new DoubtError(messageOf(error).split('\n')[0] as string, { file, mend: 'correct that line' });
  }
};
