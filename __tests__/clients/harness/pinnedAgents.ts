import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import pins from './pins.json' with { type: 'json' };

export type Client = keyof typeof pins;

/** a brain's other clients; where `AGENTS` names one, it plays in place of the first */
const OTHER_CLIENTS = { opencode2: 'opencode' } as const;

export type PinnedAgent = Exclude<Client, keyof typeof OTHER_CLIENTS>;

const agentOf = (client: string): PinnedAgent =>
  OTHER_CLIENTS[client as keyof typeof OTHER_CLIENTS] ?? (client as PinnedAgent);

const chosenClients = (): Client[] => {
  const names =
    process.env.AGENTS?.match(/[^\s,]+/g) ?? Object.keys(pins).filter((name) => !(name in OTHER_CLIENTS));
  const unknown = names.find((name) => !(name in pins));
  if (unknown) throw new Error(`AGENTS names "${unknown}": use ${Object.keys(pins).join(', ')}`);
  if (new Set(names.map(agentOf)).size < names.length)
    throw new Error('AGENTS names two clients of one brain: test them in two runs');
  return names as Client[];
};

/** the agents to test: all, or those in `AGENTS`, such as `codex,gemini` */
export const chosenAgents = (): PinnedAgent[] => chosenClients().map(agentOf);

export const clientOf = (brain: PinnedAgent): Client =>
  chosenClients().find((client) => agentOf(client) === brain) ?? brain;

/** Lists the older releases that are tested too, oldest first. */
export const olderVersionsOf = (brain: PinnedAgent): string[] => {
  const pin = pins[clientOf(brain)];
  return 'older' in pin ? pin.older : [];
};

export const packageOf = (brain: PinnedAgent, older?: string): string => {
  const { package: name, version } = pins[clientOf(brain)];
  return `${name}@${older ?? version}`;
};

export const folderOf = (brain: PinnedAgent, older?: string): string =>
  resolve(
    process.env.AGENT_CLIENTS_DIR || join(tmpdir(), 'agent-clients'),
    pins[clientOf(brain)].folder + (older ? `-${older}` : ''),
  );
