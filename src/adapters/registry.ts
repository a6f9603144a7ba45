import type { BrainAdapter, BrainSpecifier } from '../domain/BrainAdapter';
import { InputError, type Location } from '../domain/errors';
import { suggest } from '../support/suggest';
import { claudecode } from './claudecode/claudecode';
import { claudeConfig } from './claudecode/config';
import { cline } from './cline/cline';
import { clineConfig } from './cline/config';
import { codex } from './codex/codex';
import { codexConfig } from './codex/config';
import { copilotConfig } from './copilot/config';
import { copilot } from './copilot/copilot';
import { cursorConfig } from './cursor/config';
import { cursor } from './cursor/cursor';
import { withConfig } from './defineAgent';
import { droidConfig } from './droid/config';
import { droid } from './droid/droid';
import { geminiConfig } from './gemini/config';
import { gemini } from './gemini/gemini';
import { kiroConfig } from './kiro/config';
import { kiro } from './kiro/kiro';
import { opencodeConfig } from './opencode/config';
import { opencode } from './opencode/opencode';
import { qwenConfig } from './qwen/config';
import { qwen } from './qwen/qwen';

const BUILT_IN = [
  withConfig(claudecode, claudeConfig),
  withConfig(opencode, opencodeConfig),
  withConfig(codex, codexConfig),
  withConfig(gemini, geminiConfig),
  withConfig(copilot, copilotConfig),
  withConfig(qwen, qwenConfig),
  withConfig(droid, droidConfig),
  withConfig(cline, clineConfig),
  withConfig(cursor, cursorConfig),
  withConfig(kiro, kiroConfig),
];

export interface AdapterRegistry {
  /** adds an adapter, or replaces the one with its id */
  register(adapter: BrainAdapter): void;
  /** by id or alias, in any letter case */
  get(brain: BrainSpecifier): BrainAdapter | null;
  list(): BrainAdapter[];
}

const createRegistry = (): AdapterRegistry => {
  const byId = new Map(BUILT_IN.map((adapter) => [adapter.id, adapter]));
  const list = (): BrainAdapter[] => [...byId.values()];
  return {
    register: (adapter) => void byId.set(adapter.id, adapter),
    get: (brain) => list().find(({ id, aliases }) => [id, ...aliases].includes(brain.toLowerCase())) ?? null,
    list,
  };
};

// on globalThis, so that two copies of the package, and our own bundles, share it
const KEY = Symbol.for('rhachet-hooks/adapters');
const shared = globalThis as { [KEY]?: AdapterRegistry };
shared[KEY] ??= createRegistry();

export const registry: AdapterRegistry = shared[KEY];

export const unknownBrain = (name: string, where: Location = {}): InputError => {
  const adapters = registry.list();
  const known = adapters.flatMap(({ id, aliases }) => [id, ...aliases]);
  return new InputError(`unknown brain "${name}"${suggest({ word: name, known })}`, {
    ...where,
    fix: `name one of ${adapters.map(({ id }) => id).join(', ')}`,
  });
};

/** the adapter for a name that a user typed, or an error that lists the known ones */
export const findBrain = (name: string): BrainAdapter => {
  const adapter = registry.get(name);
  if (!adapter) throw unknownBrain(name);
  return adapter;
};
