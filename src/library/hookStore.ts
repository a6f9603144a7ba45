import { join } from 'node:path';
import { reachOf } from '../adapters/reachOf';
import { claudeCode, registry } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { needsRuntime } from '../domain/AgentWire';
import { RUNTIME_AUTHOR } from '../domain/author';
import type { BrainHook } from '../domain/BrainHook';
import { type DeclaredCommand, type HooksByAuthor, isCommand, isHandler } from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import { describeNewerFormat, isNewerFormat, LOCK_FILE, LOCK_FORMAT_VERSION } from '../domain/Lock';
import type { PlanPart } from '../domain/Plan';
import { type Snapshot, withChanges } from '../domain/Snapshot';
import { findOtherRuntime } from '../hooks-sync/chooseRuntime';
import { planAgents } from '../hooks-sync/planAgents';
import { planWithRuntime } from '../hooks-sync/planWithRuntime';
import { toBrainHook } from '../hooks-sync/suppliers/storeThroughDao';
import { type Configs, readConfigs } from '../project/readConfigs';
import { refuseDiscarded } from '../project/refuseEmpty';
import { type ProjectSettings, readSettings } from '../roles/readSettings';
import { openFolder } from '../support/folder';
import { withLock } from '../support/lock';
import { writeChanges } from '../support/writeChanges';

/** One built-in agent in one project. */
export interface Store {
  adapter: Agent;
  root: string;
}

/** A change to one author's commands or, with `command`, to just that one. */
export interface Change {
  author: string;
  command?: string;
  /** To return null leaves everything as it is. */
  apply(hooks: DeclaredCommand[]): DeclaredCommand[] | null;
}

const readAll = (adapter: Agent, configs: Configs): HooksByAuthor => {
  if (!needsRuntime(adapter)) return configs.open(adapter).readHooks();
  const { document, format, hooks } = configs.lock();
  if (isNewerFormat(document.value))
    throw new InputError(`it ${describeNewerFormat(format)}`, { file: LOCK_FILE });
  return hooks;
};

export const readStore = async ({ adapter, root }: Store): Promise<BrainHook[]> => {
  const configs = await readConfigs({ snapshot: openFolder({ root }) });
  const isBound = !needsRuntime(adapter) || configs.callsRuntime(adapter);
  return Object.entries(readAll(adapter, configs)).flatMap(([author, hooks]) =>
    hooks
      .filter(isCommand)
      // The lock file is shared, so a hook in it is this agent's only once its config calls the runtime.
      .filter((hook) => isBound || reachOf(adapter, hook).events.length === 0)
      .map((hook) => toBrainHook(author, hook)),
  );
};

const planThroughLock = async (
  input: ProjectSettings & {
    adapter: Agent;
    snapshot: Snapshot;
    configs: Configs;
    hooks: HooksByAuthor;
  },
): Promise<PlanPart> => {
  const { adapter, snapshot, manifest, settings, configs, hooks } = input;
  const otherRuntime = await findOtherRuntime({ snapshot, manifest, configs });
  const all = registry.list();
  // Every agent that reads the lock needs an entry for each event in it.
  const agents = all.filter(
    (other) => other === adapter || (needsRuntime(other) && configs.callsRuntime(other)),
  );
  const isFrozen = ({ author }: { author: string }): boolean => author !== RUNTIME_AUTHOR;
  return planWithRuntime({
    configs,
    otherRuntime,
    settings,
    agents,
    hooks,
    isFrozen,
    isKnownByFile: true,
    storedFor: adapter,
  });
};

const hasOlderFormat = (configs: Configs): boolean =>
  (configs.lock().format ?? Infinity) < LOCK_FORMAT_VERSION;

/** Claude Code's entries gain or lose their prefix when an agent that also reads them is bound or released. */
const updatePrefixes = async (root: string): Promise<void> => {
  const configs = await readConfigs({ snapshot: openFolder({ root }) });
  const { changes } = planAgents({
    configs,
    agents: [claudeCode],
    hooks: readAll(claudeCode, configs),
    isFrozen: ({ author }) => author === RUNTIME_AUTHOR,
    isKnownByFile: true,
    isOlderFormat: hasOlderFormat(configs),
  });
  writeChanges({ root, changes });
};

const leavesHook = ({ author, command }: Change, hooks: HooksByAuthor): boolean =>
  hooks[author]?.some((hook) => isCommand(hook) && (command ?? hook.command) === hook.command) ?? false;

/** Writes all the changes at once through the planner, so that they get the same care as a sync. */
export const changeStore = ({ adapter, root }: Store, changes: Change[]): Promise<void> =>
  withLock({ path: join(root, '.rhachet-hooks-writing') }, async () => {
    const snapshot = openFolder({ root });
    const configs = await readConfigs({ snapshot });
    const hooks = { ...readAll(adapter, configs) };
    const applied = new Map<string, Change>();
    for (const change of changes) {
      const own = hooks[change.author] ?? [];
      const commands = change.apply(own.filter(isCommand));
      if (!commands) continue;
      hooks[change.author] = [...commands, ...own.filter(isHandler)];
      applied.set(change.author, change);
    }
    if (applied.size === 0) return;

    const isFrozen = (entry: { author: string; command?: string }): boolean => {
      const change = applied.get(entry.author);
      return !change || (change.command !== undefined && entry.command !== change.command);
    };
    const project = await readSettings({ snapshot });
    const { failMode } = project.settings;
    const plan = !needsRuntime(adapter)
      ? planAgents({
          configs,
          agents: [adapter],
          hooks,
          isFrozen,
          isKnownByFile: true,
          failMode,
          isOlderFormat: hasOlderFormat(configs),
        })
      : await planThroughLock({ ...project, adapter, snapshot, configs, hooks });
    // A hook that is stored in a file which the agent discards would never run. To remove one does no harm.
    if ([...applied.values()].some((change) => leavesHook(change, hooks))) {
      const planned = await readConfigs({ snapshot: withChanges(snapshot, plan.changes) });
      await refuseDiscarded({
        agents: [adapter],
        listConfigs: () => planned.of({ agent: adapter, isBound: true }),
      });
    }
    writeChanges({ root, changes: plan.changes });
    if (
      needsRuntime(adapter) &&
      registry
        .list()
        .some((other) => other.readsClaudeSettings && (other === adapter || configs.callsRuntime(other)))
    )
      await updatePrefixes(root);
  });
