import { registry } from '../adapters/registry';
import type { BrainAdapter } from '../domain/BrainAdapter';
import type { WantedConfig } from '../domain/BrainConfig';
import { type DeclaredHook, isCommand, isHandler } from '../domain/DeclaredRole';
import type { PlanPart } from '../domain/Finding';
import { bindBrain, groupAlike } from './bindBrain';
import type { Configs } from './readConfigs';

// the agent's own limit on `run` is only a backstop, and a constant one keeps the entries, and their approvals, stable
const RUNTIME_SECONDS = 600;

const runtimeTimeoutOf = (hooks: DeclaredHook[]): number => {
  const longest = hooks.reduce((most, hook) => (isCommand(hook) ? Math.max(most, hook.timeout) : most), 0);
  return Math.ceil((longest + 10) / RUNTIME_SECONDS) * RUNTIME_SECONDS;
};

/** plans the configs of some brains; `isRuntimeCalled` also counts the brains that are left alone */
export const planBrains = (
  input: { configs: Configs; brains: BrainAdapter[] } & Pick<
    WantedConfig,
    'hooks' | 'isHeld' | 'isKnownByFile'
  >,
): { parts: Partial<PlanPart>[]; isRuntimeCalled: boolean } => {
  const { configs, brains, ...wanted } = input;
  const allHooks = Object.values(wanted.hooks).flat();
  const alike = groupAlike(
    brains.every(({ runsCommandsItself }) => runsCommandsItself) ? allHooks.filter(isHandler) : allHooks,
  );
  const bindings = new Map(brains.map((adapter) => [adapter, bindBrain({ adapter, alike })]));
  const bound = registry
    .list()
    .filter((adapter) => bindings.get(adapter)?.runtimeEvents.length ?? configs.callsRuntime(adapter));

  const runtimeTimeout = runtimeTimeoutOf(allHooks);
  const yieldsTo = bound.flatMap(({ claudeHooksVariable }) => claudeHooksVariable ?? []);
  const parts = [...bindings].flatMap(([adapter, { runtimeEvents, notices }]) => [
    configs.open(adapter).plan({ ...wanted, runtimeEvents, runtimeTimeout, yieldsTo }),
    { notices },
  ]);
  return { parts, isRuntimeCalled: bound.length > 0 };
};
