import type { Agent, BrainSpecifier } from '../domain/Agent';
import { InputError, type Location } from '../domain/errors';
import { suggest } from '../support/suggest';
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
  /** adds an adapter, or replaces the one with its id */
  register(adapter: Agent): void;
  /** by id or alias, in any letter case */
  get(brain: BrainSpecifier): Agent | null;
  list(): Agent[];
}

const createRegistry = (): AdapterRegistry => {
  const byId = new Map(BUILT_IN.map((adapter) => [adapter.id, adapter]));
  const list = (): Agent[] => [...byId.values()];
  return {
    register: (adapter) => void byId.set(adapter.id, adapter),
    get: (brain) => list().find(({ id, aliases }) => [id, ...aliases].includes(brain.toLowerCase())) ?? null,
    list,
  };
};

export const registry: AdapterRegistry = createRegistry();

export const unknownAgent = (name: string, where: Location = {}): InputError => {
  const adapters = registry.list();
  const known = adapters.flatMap(({ id, aliases }) => [id, ...aliases]);
  return new InputError(`unknown brain "${name}"${suggest({ word: name, known })}`, {
    ...where,
    fix: `name one of ${adapters.map(({ id }) => id).join(', ')}`,
  });
};

/** the adapter for a name that a user typed, or an error that lists the known ones */
export const findAgent = (name: string): Agent => {
  const adapter = registry.get(name);
  if (!adapter) throw unknownAgent(name);
  return adapter;
};
