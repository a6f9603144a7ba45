import { reachOf, runtimeCallsOf } from '../adapters/reachOf';
import { registry } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import type { WantedConfig } from '../domain/AgentConfig';
import { needsRuntime } from '../domain/AgentWire';
import { RUNTIME_AUTHOR } from '../domain/author';
import { type DeclaredHook, type HooksByAuthor, isCommand, isHandler } from '../domain/DeclaredRole';
import type { PlanPart } from '../domain/Plan';
import { notice, type Problem } from '../domain/Problem';
import type { GuardSettings } from '../domain/Settings';
import type { FileChange } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import type { Configs } from '../project/readConfigs';
import { countOf } from '../support/text';

const MOST_NAMED = 3;

export const nameOf = (hook: DeclaredHook): string => (isCommand(hook) ? hook.command : hook.handler);

/** hooks with the same key reach an agent alike, so thousands of them cost one look */
const groupAlike = (hooks: DeclaredHook[]): DeclaredHook[][] => [
  ...groupBy(hooks, (hook) =>
    isCommand(hook)
      ? `${hook.event} ${hook.filter?.when} ${hook.filter?.what} ${hook.except} ${hook.async} ${hook.asyncRewake}`
      : `${hook.events} ${hook.except}`,
  ).values(),
];

/** the events at which a brain must call `run`, and a notice for each hook that it cannot run in full */
export const bindBrain = (input: {
  adapter: Agent;
  alike: DeclaredHook[][];
  guard?: GuardSettings;
}): ReturnType<typeof runtimeCallsOf> & { notices: Problem[] } => {
  const { adapter } = input;
  const reaches = input.alike
    .filter(([first]) => needsRuntime(adapter, first))
    .map((hooks) => ({ hooks, ...reachOf(adapter, hooks[0] as DeclaredHook, input.guard) }));

  const gaps = groupBy(
    reaches.filter(({ gap }) => gap),
    ({ gap, events }) => `${gap}, so ${events.length > 0 ? 'it runs only in part' : 'it cannot run'}`,
  );
  const notices = [...gaps].map(([gap, groups]): Problem => {
    const names = groups.flatMap(({ hooks }) => hooks).map(nameOf);
    const more =
      names.length > MOST_NAMED
        ? `, and ${countOf(names.length - MOST_NAMED, 'more hook')} that \`rhachet-hooks list\` shows`
        : '';
    return notice('agent-gap', `${adapter.name} ${gap}: ${names.slice(0, MOST_NAMED).join(', ')}${more}`);
  });
  return { ...runtimeCallsOf(adapter, reaches), notices };
};

// the agent's own limit on `run` is only a backstop, and a constant one keeps the entries, and their approvals, stable
const RUNTIME_SECONDS = 600;

const runtimeTimeoutOf = (hooks: DeclaredHook[]): number => {
  const longest = hooks.reduce(
    (most, hook) => (isCommand(hook) ? Math.max(most, hook.timeout ?? 0) : most),
    0,
  );
  return Math.ceil((longest + 10) / RUNTIME_SECONDS) * RUNTIME_SECONDS;
};

export interface AgentsInput
  extends Pick<WantedConfig, 'hooks' | 'isFrozen' | 'isKnownByFile' | 'failMode' | 'needsAnchor'> {
  configs: Configs;
  brains: Agent[];
  pruned?: Agent[];
  guard?: GuardSettings;
  /** The hooks in the lock file, where the runtime is another build's and its entries keep their wording. */
  lockedHooks?: HooksByAuthor;
  /** No entry that calls the runtime may be added, changed or removed. */
  areCallsFrozen?: boolean;
}

/** Plans the configs of some agents. `bound` lists all that call the runtime, including those that are left alone. */
export const planBrains = (input: AgentsInput): { parts: Partial<PlanPart>[]; bound: Agent[] } => {
  const { configs, brains, pruned = [], areCallsFrozen, hooks, isKnownByFile, failMode, needsAnchor } = input;
  const isFrozen: WantedConfig['isFrozen'] = (entry) =>
    (areCallsFrozen && entry.author === RUNTIME_AUTHOR) || input.isFrozen(entry);
  const wanted = { hooks, isFrozen, isKnownByFile, failMode, needsAnchor };
  const allHooks = Object.values(hooks).flat();
  const areAllDirect = brains.every((agent) => !needsRuntime(agent));
  const alikeIn = (hooks: DeclaredHook[]) => groupAlike(areAllDirect ? hooks.filter(isHandler) : hooks);
  const alike = alikeIn(allHooks);
  const bindings = new Map(
    brains.map((adapter) => [adapter, bindBrain({ adapter, alike, guard: input.guard })]),
  );
  const bound = registry
    .list()
    .filter((adapter) => !pruned.includes(adapter))
    .filter((adapter) => bindings.get(adapter)?.runtimeEvents.length ?? configs.callsRuntime(adapter));

  const runtimeTimeout = runtimeTimeoutOf(allHooks);
  const skippedBy = bound.flatMap(({ id, readsClaudeSettings }) =>
    readsClaudeSettings ? { id, ...readsClaudeSettings } : [],
  );
  const locked = input.lockedHooks && Object.values(input.lockedHooks).flat();
  const parts = [...bindings]
    .filter(([adapter]) => !areCallsFrozen || !needsRuntime(adapter))
    .flatMap(([adapter, { notices, ...calls }]) => {
      const lockedCalls = locked && {
        ...bindBrain({ adapter, alike: alikeIn(locked) }),
        runtimeTimeout: runtimeTimeoutOf(locked),
      };
      const { projectPath } = configs;
      const config = { ...wanted, ...calls, projectPath, runtimeTimeout, skippedBy, lockedCalls };
      return [configs.open(adapter).plan(config), { notices }];
    });
  // a link is the user's, and to remove it would leave our entries in its target
  const keepLink = (change: FileChange): FileChange =>
    change.after === null && change.path.endsWith('.json') && configs.isLink(change.path)
      ? { ...change, after: '{}\n' }
      : change;
  const removals = pruned.map((adapter): PlanPart => {
    const { projectPath } = configs;
    const nothing = {
      hooks: {},
      needsAnchor: false,
      runtimeEvents: [],
      skippedBy: [],
      isKnownByFile: false,
      isFrozen: input.isFrozen,
    };
    const { findings, changes } = configs
      .open(adapter)
      .plan({ ...wanted, ...nothing, projectPath, runtimeTimeout });
    const message = `still runs, though "brains" no longer names ${adapter.id}`;
    return {
      findings: findings.map((finding) => ({ ...finding, message })),
      notices: [],
      changes: changes.map(keepLink),
    };
  });
  return { parts: [...parts, ...removals], bound };
};
