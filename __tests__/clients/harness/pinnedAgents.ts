import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import pins from './pins.json' with { type: 'json' };

export type PinnedBrain = keyof typeof pins;

const PINNED = Object.keys(pins) as PinnedBrain[];

/** the agents to test: all, or those in `AGENTS`, such as `codex,gemini` */
export const chosenBrains = (): PinnedBrain[] => {
  const names = process.env.AGENTS?.match(/[^\s,]+/g) ?? PINNED;
  const unknown = names.find((name) => !(name in pins));
  if (unknown) throw new Error(`AGENTS names "${unknown}": use ${PINNED.join(', ')}`);
  return PINNED.filter((brain) => names.includes(brain));
};

export const packageOf = (brain: PinnedBrain): string => `${pins[brain].package}@${pins[brain].version}`;

export const folderOf = (brain: PinnedBrain): string =>
  resolve(process.env.AGENT_CLIENTS_DIR || join(tmpdir(), 'agent-clients'), pins[brain].folder);
