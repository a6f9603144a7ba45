import type { AgentHealth } from '../domain/AgentHealth';
import type { BrainAdapter } from '../domain/BrainAdapter';
import { registry } from './registry';

export type KnownAgent = BrainAdapter & { health: AgentHealth };

/** the agents whose hooks can be judged */
export const listKnownAgents = (): KnownAgent[] =>
  registry.list().filter((adapter): adapter is KnownAgent => Boolean(adapter.health));
