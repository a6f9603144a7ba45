import type { BrainAdapter, BrainSpecifier } from '../domain/BrainAdapter';
import { InputError, type Location } from '../domain/errors';
import { suggest } from '../support/suggest';
import { claudecode } from './claudecode/claudecode';
import { claudeConfig } from './claudecode/config';
import { claudecodeHealth } from './claudecode/health';
import { cline } from './cline/cline';
import { clineConfig } from './cline/config';
import { clineHealth } from './cline/health';
import { codebuddy } from './codebuddy/codebuddy';
import { codebuddyConfig } from './codebuddy/config';
import { codebuddyHealth } from './codebuddy/health';
import { codex } from './codex/codex';
import { codexConfig } from './codex/config';
import { codexHealth } from './codex/health';
import { copilotConfig } from './copilot/config';
import { copilot } from './copilot/copilot';
import { copilotHealth } from './copilot/health';
import { cursorConfig } from './cursor/config';
import { cursor } from './cursor/cursor';
import { cursorHealth } from './cursor/health';
import { withConfig } from './defineAgent';
import { droidConfig } from './droid/config';
import { droid } from './droid/droid';
import { droidHealth } from './droid/health';
import { geminiConfig } from './gemini/config';
import { gemini } from './gemini/gemini';
import { geminiHealth } from './gemini/health';
import { kiloConfig } from './kilo/config';
import { kiloHealth } from './kilo/health';
import { kilo } from './kilo/kilo';
import { kiroConfig } from './kiro/config';
import { kiroHealth } from './kiro/health';
import { kiro } from './kiro/kiro';
import { opencodeConfig } from './opencode/config';
import { opencodeHealth } from './opencode/health';
import { opencode } from './opencode/opencode';
import { piConfig } from './pi/config';
import { piHealth } from './pi/health';
import { pi } from './pi/pi';
import { qwenConfig } from './qwen/config';
import { qwenHealth } from './qwen/health';
import { qwen } from './qwen/qwen';

const BUILT_IN = [
  withConfig(claudecode, claudeConfig, claudecodeHealth),
  withConfig(opencode, opencodeConfig, opencodeHealth),
  withConfig(codex, codexConfig, codexHealth),
  withConfig(gemini, geminiConfig, geminiHealth),
  withConfig(copilot, copilotConfig, copilotHealth),
  withConfig(qwen, qwenConfig, qwenHealth),
  withConfig(droid, droidConfig, droidHealth),
  withConfig(cline, clineConfig, clineHealth),
  withConfig(cursor, cursorConfig, cursorHealth),
  withConfig(kiro, kiroConfig, kiroHealth),
  withConfig(pi, piConfig, piHealth),
  withConfig(codebuddy, codebuddyConfig, codebuddyHealth),
  withConfig(kilo, kiloConfig, kiloHealth),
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
