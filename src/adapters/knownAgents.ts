import type { AgentHealth } from '../domain/AgentHealth';
import type { BrainAdapter } from '../domain/BrainAdapter';
import { claudecodeHealth } from './claudecode/health';
import { clineHealth } from './cline/health';
import { codexHealth } from './codex/health';
import { copilotHealth } from './copilot/health';
import { cursorHealth } from './cursor/health';
import { droidHealth } from './droid/health';
import { geminiHealth } from './gemini/health';
import { kiroHealth } from './kiro/health';
import { opencodeHealth } from './opencode/health';
import { qwenHealth } from './qwen/health';
import { registry } from './registry';

// kept apart from the registry, which every command loads
const HEALTH: Record<string, AgentHealth> = {
  claudecode: claudecodeHealth,
  opencode: opencodeHealth,
  codex: codexHealth,
  gemini: geminiHealth,
  copilot: copilotHealth,
  qwen: qwenHealth,
  droid: droidHealth,
  cline: clineHealth,
  cursor: cursorHealth,
  kiro: kiroHealth,
};

export type KnownAgent = BrainAdapter & { health: AgentHealth };

/** the agents whose hooks can be judged */
export const listKnownAgents = (): KnownAgent[] =>
  registry.list().flatMap((adapter) => {
    const health = HEALTH[adapter.id];
    return health ? { ...adapter, health } : [];
  });
