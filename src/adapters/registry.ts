import type { Agent, BrainSpecifier } from '../domain/Agent';
import { InputError, type Location } from '../domain/errors';
import { IF_NEWER, suggest } from '../support/suggest';
import * as claudecode from './claudecode/claudecode';
import * as cline from './cline/cline';
import * as codebuddy from './codebuddy/codebuddy';
import * as codex from './codex/codex';
import * as copilot from './copilot/copilot';
import * as cursor from './cursor/cursor';
import { defineAgent } from './defineAgent';
import * as droid from './droid/droid';
import * as gemini from './gemini/gemini';
import * as kilo from './kilo/kilo';
import * as kiro from './kiro/kiro';
import * as opencode from './opencode/opencode';
import * as pi from './pi/pi';
import * as qwen from './qwen/qwen';

/** Roles' commands are written for Claude Code, and its settings hold them as they are. */
export const claudeCode = defineAgent(claudecode);

const BUILT_IN = [
  claudeCode,
  ...[opencode, codex, gemini, copilot, qwen, droid, cline, cursor, kiro, pi, codebuddy, kilo].map(
    defineAgent,
  ),
];

export interface AdapterRegistry {
  /** Adds an agent, or replaces the one with its id. */
  register(agent: Agent): void;
  /** Finds an agent by id or alias, in any letter case. */
  get(name: BrainSpecifier): Agent | null;
  list(): Agent[];
}

const byId = new Map(BUILT_IN.map((agent) => [agent.id, agent]));

export const registry: AdapterRegistry = {
  register: (agent) => void byId.set(agent.id, agent),
  get: (name) =>
    registry.list().find(({ id, aliases }) => [id, ...aliases].includes(name.toLowerCase())) ?? null,
  list: () => [...byId.values()],
};

export const unknownAgent = (name: string, where: Location = {}): InputError => {
  const agents = registry.list();
  const known = agents.flatMap(({ id, aliases }) => [id, ...aliases]);
  return new InputError(`unknown agent "${name}"${suggest({ word: name, known })}`, {
    ...where,
    fix: `name one of ${agents.map(({ id }) => id).join(', ')}. ${IF_NEWER}`,
  });
};

/** Finds the agent for a name that a user typed, or throws an error that lists the known ones. */
export const findAgent = (name: string): Agent => {
  const agent = registry.get(name);
  if (!agent) throw unknownAgent(name);
  return agent;
};
