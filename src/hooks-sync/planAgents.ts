import { reachOf, runtimeCallsOf } from '../adapters/reachOf';
import { registry } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import type { WantedConfig } from '../domain/AgentConfig';
import { needsRuntime } from '../domain/AgentWire';
import { RUNTIME_AUTHOR } from '../domain/author';
import {
  type DeclaredHook,
  type HooksByAuthor,
  isCommand,
  isHandler,
  nameOfHook,
} from '../domain/DeclaredRole';
import { joinPlanParts, type PlanPart } from '../domain/Plan';
import { notice, type Problem } from '../domain/Problem';
import { withoutOpening } from '../domain/pluginCommand';
import type { GuardSettings } from '../domain/Settings';
import type { FileChange } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import type { Configs } from '../project/readConfigs';
import { ownCommand } from '../support/launcher';
import { countOf } from '../support/text';

const MOST_NAMED = 3;

/** Hooks with the same key reach an agent alike, so thousands of them cost one look. */
const groupAlike = (hooks: DeclaredHook[]): DeclaredHook[][] => [
  ...groupBy(hooks, (hook) =>
    isCommand(hook)
      ? `${hook.event} ${hook.filter?.when} ${hook.filter?.what} ${hook.except} ${hook.async} ${hook.asyncRewake}`
      : `${hook.events} ${hook.except}`,
  ).values(),
];

/** Lists the events at which an agent must call the runtime, with a notice for each hook that it cannot run in full. */
const bindAgent = (input: {
  agent: Agent;
  alike: DeclaredHook[][];
  guard?: GuardSettings;
}): ReturnType<typeof runtimeCallsOf> & { notices: Problem[] } => {
  const { agent } = input;
  const reaches = input.alike
    .filter(([first]) => needsRuntime(agent, first))
    .map((hooks) => ({ hooks, ...reachOf(agent, hooks[0] as DeclaredHook, input.guard) }));

  const gaps = groupBy(
    reaches.filter(({ gap }) => gap),
    ({ gap, events }) => `${gap}, so ${events.length > 0 ? 'it runs only in part' : 'it cannot run'}`,
  );
  const notices = [...gaps].map(([gap, groups]): Problem => {
    const names = groups.flatMap(({ hooks }) => hooks).map(nameOfHook);
    const more =
      names.length > MOST_NAMED
        ? `, and ${countOf(names.length - MOST_NAMED, 'more hook')} that \`${ownCommand()} list\` shows`
        : '';
    return notice(
      'agent-gap',
      `${agent.name} ${gap}: ${names.slice(0, MOST_NAMED).map(withoutOpening).join(', ')}${more}`,
    );
  });
  return { ...runtimeCallsOf(agent, reaches), notices };
};

// The agent's own time limit is only a backstop. A constant one keeps the entries, and their approvals, stable.
const RUNTIME_SECONDS = 600;

const runtimeTimeoutOf = (hooks: DeclaredHook[]): number => {
  const longest = hooks.reduce(
    (most, hook) => (isCommand(hook) ? Math.max(most, hook.timeout ?? 0) : most),
    0,
  );
  return Math.ceil((longest + 10) / RUNTIME_SECONDS) * RUNTIME_SECONDS;
};

/** A linked config is emptied rather than removed. The link is the user's, and its target would keep our entries. */
export const keepLink = <T extends FileChange>(change: T, configs: Configs): T =>
  change.after === null && change.path.endsWith('.json') && configs.isLink(change.path)
    ? { ...change, after: '{}\n' }
    : change;

export interface AgentsInput
  extends Pick<WantedConfig, 'hooks' | 'isFrozen' | 'isKnownByFile' | 'failMode' | 'isOlderFormat'> {
  configs: Configs;
  agents: Agent[];
  pruned?: Agent[];
  guard?: GuardSettings;
  /** The hooks in the lock file, where the runtime is another build's and its entries keep their wording. */
  lockedHooks?: HooksByAuthor;
  /** No entry that calls the runtime may be added, changed or removed. */
  areCallsFrozen?: boolean;
}

export interface Binding extends PlanPart {
  /** The agents that call the runtime once the plan is applied, including those that it leaves alone. */
  bound: Agent[];
}

const NOTHING = {
  hooks: {},
  runtimeEvents: [],
  runtimeTimeout: RUNTIME_SECONDS,
  skippedBy: [],
  isKnownByFile: false,
};

/** Plans the configs of some agents. */
export const planAgents = (input: AgentsInput): Binding => {
  const { configs, agents, pruned = [], areCallsFrozen, guard } = input;
  // Claude Code runs role commands itself, so on its own it needs no look at them.
  const needsCommands = agents.some((agent) => needsRuntime(agent));
  const bind = (byAuthor: HooksByAuthor) => {
    const hooks = Object.values(byAuthor).flat();
    const alike = groupAlike(needsCommands ? hooks : hooks.filter(isHandler));
    const runtimeTimeout = runtimeTimeoutOf(hooks);
    return new Map(agents.map((agent) => [agent, { ...bindAgent({ agent, alike, guard }), runtimeTimeout }]));
  };
  const [bindings, locked] = [bind(input.hooks), input.lockedHooks && bind(input.lockedHooks)];
  const bound = registry
    .list()
    .filter((agent) => !pruned.includes(agent))
    .filter((agent) => bindings.get(agent)?.runtimeEvents.length ?? configs.callsRuntime(agent));

  const skippedBy = bound.flatMap(({ id, readsClaudeSettings }) =>
    readsClaudeSettings ? { id, ...readsClaudeSettings } : [],
  );
  const isFrozen: WantedConfig['isFrozen'] = (entry) =>
    (areCallsFrozen && entry.author === RUNTIME_AUTHOR) || input.isFrozen(entry);
  const wanted = { ...input, projectPath: configs.projectPath, skippedBy };
  const parts = [...bindings]
    .filter(([agent]) => !areCallsFrozen || !needsRuntime(agent))
    .flatMap(([agent, { notices, ...calls }]) => [
      configs.open(agent).plan({ ...wanted, ...calls, isFrozen, lockedCalls: locked?.get(agent) }),
      { notices },
    ]);
  const removals = pruned.map((agent): Partial<PlanPart> => {
    const { findings, changes } = configs.open(agent).plan({ ...wanted, ...NOTHING });
    const message = `still runs, though "brains" no longer names ${agent.id}`;
    return { findings: findings.map((finding) => ({ ...finding, message })), changes };
  });
  const plan = joinPlanParts([...parts, ...removals]);
  return { ...plan, changes: plan.changes.map((change) => keepLink(change, configs)), bound };
};
