import { isDeepStrictEqual } from 'node:util';
import { registry } from '../adapters/registry';
import { mentionsRuntime } from '../adapters/shared/runtimeCommand';
import type { Agent } from '../domain/Agent';
import { needsRuntime } from '../domain/AgentWire';
import { authorOfBuiltinRole, RUNTIME_AUTHOR } from '../domain/author';
import { type DeclaredHook, type HooksByAuthor, nameOfHook } from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import {
  describeNewerFormat,
  isWritableFormat,
  LOCK_FILE,
  LOCK_FORMAT_VERSION,
  type Lock,
} from '../domain/Lock';
import { joinPlanParts, type PlanPart } from '../domain/Plan';
import { notice } from '../domain/Problem';
import type { Settings } from '../domain/Settings';
import { findDisablers } from '../roles/disableHooks';
import { launcherOf, ownCommand } from '../support/launcher';
import type { OtherRuntime } from './chooseRuntime';
import { compareHooks, planLock, runtimeSettingsOf } from './lockFile';
import { type AgentsInput, type Binding, planAgents } from './planAgents';
import { planRuntime } from './planRuntime';
import { partsFor, runningBuild } from './runtimeBuild';

/** The digests of the runtimes of earlier releases. A release adds its own afterwards. */
export const RELEASED_DIGESTS = [
  // 0.2.0
  '40950ae470bf51b35ed8d29f8e366fe8d9fcba40e7d9c24c7532f5ec9646946f',
];

interface Input extends Omit<AgentsInput, 'failMode' | 'lockedHooks' | 'areCallsFrozen' | 'isOlderFormat'> {
  settings: Settings;
  otherRuntime?: OtherRuntime;
  prune?: boolean;
  /** An agent whose hooks the lock file stores, even if it has none of their events. */
  storedFor?: Agent;
}

const withStored = (bound: Agent[], { storedFor }: Input): Agent[] =>
  storedFor ? [...new Set([...bound, storedFor])] : bound;

const planOwnRuntime = (input: Input): Binding => {
  const { bound, ...ofAgents } = planAgents({ ...input, failMode: input.settings.failMode });
  // The runtime comes first, so that it is written before any entry that calls it.
  return { ...joinPlanParts([planRuntime({ ...input, bound: withStored(bound, input) }), ofAgents]), bound };
};

const upgradeOf = ({ isPinned }: OtherRuntime): string =>
  isPinned
    ? `upgrade the rhachet-hooks package, and run \`${launcherOf(true)} sync\``
    : `upgrade the runtime with \`${ownCommand()} init --hooks\``;

const WITH_OWN_HANDLERS = ['guard', 'auditor'].map(authorOfBuiltinRole);

/** The hooks, with the handlers of each built-in role as the other runtime locked them. Deny rules are the project's own. */
const withLockedHandlers = ({ hooks, settings }: Input, locked: HooksByAuthor): HooksByAuthor => {
  const handlersOf = (author: string): DeclaredHook[] =>
    locked[author]?.filter((hook) => findDisablers(hook, settings).length === 0) ?? hooks[author] ?? [];
  const authors = WITH_OWN_HANDLERS.filter((author) => author in hooks);
  return { ...hooks, ...Object.fromEntries(authors.map((author) => [author, handlersOf(author)])) };
};

/** Names the first thing that the project asks of the other runtime, and that it is not known to do. */
const findNewNeed = (input: Input, { format }: OtherRuntime, bound: Agent[]): string | undefined => {
  const { configs, hooks } = input;
  const { document, hooks: locked } = configs.lock();
  const callers = registry.list().filter(configs.callsRuntime);
  const agent = bound.find((agent) => !callers.includes(agent));
  if (agent) return `${agent.name} does not call the runtime yet, and binding it`;
  if (bound.length === 0) return undefined;

  if (!isWritableFormat(format)) {
    const [change] = compareHooks({ found: locked, wanted: hooks, document });
    if (change) return `the hooks of ${change.author} have changed, and that`;
  }
  const present = partsFor(locked, callers);
  const part = partsFor(hooks, bound).find((part) => !present.includes(part));
  if (part) return `the hooks now need the runtime's part "${part}", and adding it`;
  return undefined;
};

/** Names a change of the settings that the other runtime is not known to follow. */
const findNewSetting = (
  { configs, hooks, settings }: Input,
  { format }: OtherRuntime,
): string | undefined => {
  const locked = configs.lock().document.value.settings as Lock['settings'] | undefined;
  if (!locked) return undefined;
  // `disable` only takes hooks out of the lock file, which any runtime follows.
  const disable = isWritableFormat(format) ? locked.disable : settings.disable;
  if (!isDeepStrictEqual(locked, runtimeSettingsOf({ ...settings, disable })))
    return 'the settings have changed, and that';
  // Only the runtime's own build knows how to lock one of its handlers again.
  const restored = WITH_OWN_HANDLERS.flatMap((author) => hooks[author] ?? []).find(
    (hook) => findDisablers(hook, locked).length > 0,
  );
  return restored && `"disable" no longer turns off ${nameOfHook(restored)}, and bringing it back`;
};

/** A script that is ours as a whole is an entry too, so it keeps its text for as long as it calls the runtime. */
const keepScripts = (part: PlanPart): PlanPart => {
  const isReworded = (path: string): boolean =>
    part.findings.some(({ file, kind, command }) => file === path && kind === 'changed' && !command) &&
    part.changes.some((change) => change.path === path && mentionsRuntime(change.before ?? ''));
  return {
    ...part,
    findings: part.findings.filter(({ file, author }) => author !== RUNTIME_AUTHOR || !isReworded(file)),
    changes: part.changes.filter(({ path }) => /\.jsonc?$/.test(path) || !isReworded(path)),
  };
};

const describeRuntime = (runtime: OtherRuntime, id: Lock['runtime'] | undefined): string | undefined => {
  if (runtime.format > LOCK_FORMAT_VERSION) return `it ${describeNewerFormat(runtime.format)}.`;
  if (!isWritableFormat(runtime.format))
    return `the runtime has an older format, so its hooks cannot change until you ${upgradeOf(runtime)}.`;
  if (!id || runtime.isPinned || RELEASED_DIGESTS.includes(id.digest)) return undefined;
  return `the committed runtime calls itself ${id.version}, but is no release that this rhachet-hooks ${runningBuild().manifest.version} knows. If it is not simply newer, replace it with \`${ownCommand()} init --hooks\`.`;
};

/**
 * Another build's runtime keeps its folder, its built-in handlers and the wording of its entries.
 * A change of hooks reaches every agent through it, or the plan fails before anything is written.
 */
const planOtherRuntime = (declared: Input, runtime: OtherRuntime): Binding => {
  const { configs, settings } = declared;
  const lock = configs.lock();
  const isWritable = isWritableFormat(runtime.format);
  // A build with another format may not know an agent that we detect, so only a named one is asked of it.
  const agents = declared.agents.filter(
    (agent) => isWritable || !declared.isKnownByFile || !needsRuntime(agent) || configs.callsRuntime(agent),
  );
  const input = { ...declared, agents, hooks: withLockedHandlers(declared, lock.hooks) };
  const { bound, ...ofAgents } = planAgents({
    ...input,
    lockedHooks: lock.hooks,
    areCallsFrozen: !isWritable,
    isOlderFormat: runtime.format < LOCK_FORMAT_VERSION,
    // The agents' switches for `failMode` came with the settings in the lock file.
    failMode: runtime.format > 1 ? settings.failMode : undefined,
  });
  const callers = withStored(bound, input);
  const need =
    findNewNeed(input, runtime, callers) ?? (callers.length > 0 && findNewSetting(declared, runtime));
  if (need && runtime.format > LOCK_FORMAT_VERSION)
    throw new InputError(`it ${describeNewerFormat(runtime.format)}`, { file: LOCK_FILE });
  if (need)
    throw new InputError(`${need} takes a newer runtime than the project has, so nothing was written`, {
      file: LOCK_FILE,
      fix: upgradeOf(runtime),
    });

  const message =
    lock.exists || agents.length < declared.agents.length
      ? describeRuntime(runtime, lock.runtime)
      : undefined;
  const notices = message ? [notice('runtime-kept', message, { file: LOCK_FILE })] : [];
  const ofRuntime =
    !isWritable || !lock.runtime
      ? {}
      : bound.length === 0 && input.prune
        ? planRuntime({ ...input, bound })
        : planLock({ ...input, lock, runtime: lock.runtime, format: runtime.format });
  return { ...joinPlanParts([{ notices }, ofRuntime, keepScripts(ofAgents)]), bound };
};

/** Plans the agents' configs, the lock file and the committed runtime, which must agree with each other. */
export const planWithRuntime = (input: Input): Binding => {
  const { format } = input.configs.lock();
  const other = format && format > LOCK_FORMAT_VERSION ? { format, isPinned: true } : input.otherRuntime;
  return other ? planOtherRuntime(input, other) : planOwnRuntime(input);
};
