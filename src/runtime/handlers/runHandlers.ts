import type { AgentCall } from '../../domain/AgentCall';
import { toolNamesOf } from '../../domain/AgentWire';
import { CONFIG_AUTHOR } from '../../domain/author';
import { isHandler } from '../../domain/DeclaredRole';
import { describeError, messageOf } from '../../domain/errors';
import { EVENTS } from '../../domain/events';
import type { EngineSettings } from '../../domain/HookDefinition';
import { matchesWildcard } from '../../support/wildcard';
import { auditRefusal, BUILTIN_HANDLERS } from '../builtinHandlers';
import type { Firing, HookOutcome } from '../Firing';
import { applyRewrites } from '../mergeOutcomes';
import type { ProjectConfig } from '../userCode';
import { loadUserCode } from './loadUserCode';
import { type AuthoredHook, runTraced } from './runTraced';
import { type Shield, shieldProcess } from './shieldProcess';
import { toHookEvents } from './toHookEvents';

interface Chain {
  hooks: AuthoredHook[];
  settings: EngineSettings;
}

const isBlocked = (outcomes: HookOutcome[]): boolean => outcomes.some(({ block }) => block);

/** A role that fails to load stops no other. */
const loadBuiltins = async (
  firing: Firing,
  authors: string[],
  failures: HookOutcome[],
): Promise<AuthoredHook[]> => {
  const loaded: AuthoredHook[] = [];
  for (const author of authors)
    try {
      const locked = firing.hooks[author]?.filter(isHandler) ?? [];
      const hooks = await BUILTIN_HANDLERS[author]?.({
        settings: firing.settings,
        locked,
        toolNames: toolNamesOf(firing.agent),
        userCode: () => loadUserCode(firing.root),
      });
      for (const hook of hooks ?? [])
        if (locked.some(({ handler }) => handler === hook.id)) loaded.push({ author, hook });
    } catch (error) {
      const failure = `${author} did not load (${messageOf(error).split('\n')[0]}): run \`rhachet-hooks sync\``;
      failures.push({ author, name: 'load', failure });
    }
  return loaded;
};

const loadConfig = async (firing: Firing, failures: HookOutcome[]): Promise<ProjectConfig> => {
  try {
    if (firing.isInPlugin) throw new Error('they need `node` on the PATH');
    const config = await loadUserCode(firing.root).loadProjectConfig(firing.root);
    // A config's new hook runs before any sync, so the lock's list cannot tell which ones are turned off.
    const { disable = [] } = firing.settings;
    const hooks = config.hooks.filter(({ id }) => !disable.some((pattern) => matchesWildcard(pattern, id)));
    return { ...config, hooks };
  } catch (error) {
    const failure = `the config file's hooks did not run: ${describeError(error)}`;
    failures.push({ author: CONFIG_AUTHOR, name: 'config', failure });
    return { hooks: [], settings: {} };
  }
};

/** Runs a chain on a call as the earlier hooks have left it. */
const runChain = async (
  { hooks, settings: own }: Chain,
  input: { firing: Firing; call: AgentCall; earlier: HookOutcome[]; shield: Shield | null },
): Promise<HookOutcome[]> => {
  if (hooks.length === 0) return [];
  const { call, earlier, shield } = input;
  // Nothing follows a call that is refused already.
  const firing =
    isBlocked(earlier) && call.payload.hook_event_name === 'PreToolUse'
      ? { ...input.firing, isLive: undefined }
      : input.firing;
  const { agent, root, settings } = firing;
  // Failures come back as results, and stderr may be the reason of a refusal.
  const logLevel = own.logLevel === 'info' || own.logLevel === 'debug' ? own.logLevel : 'silent';
  return runTraced({
    hooks,
    call,
    events: toHookEvents({ firing, call: applyRewrites(agent, call, earlier) }),
    tool: { name: agent.id, ...(call.facts.version && { version: call.facts.version }) },
    settings: { ...own, failMode: own.failMode ?? settings.failMode, logLevel, cwd: root },
    shield,
  });
};

/**
 * Runs the built-in roles' handlers and then the config's. Each has its own chain, so no config can switch off a
 * guard by accident.
 */
export const runHandlers = async (input: {
  firing: Firing;
  calls: AgentCall[];
  authors: string[];
  /** What the commands said. */
  earlier: HookOutcome[];
}): Promise<HookOutcome[]> => {
  const { firing, calls, authors } = input;
  const outcomes: HookOutcome[] = [];
  const hasConfig = authors.includes(CONFIG_AUTHOR);
  const shield = hasConfig && !firing.isInPlugin ? shieldProcess() : null;
  try {
    const config: ProjectConfig = hasConfig
      ? await loadConfig(firing, outcomes)
      : { hooks: [], settings: {} };
    // A config's own copy of a built-in hook, as with an allow-list, takes its place.
    const hooks = (await loadBuiltins(firing, authors, outcomes)).filter(
      ({ hook }) => !config.hooks.some(({ id }) => id === hook.id),
    );
    const builtin = { hooks, settings: {} };
    const own = {
      hooks: config.hooks.map((hook) => ({ author: CONFIG_AUTHOR, hook })),
      settings: config.settings,
    };
    for (const call of calls) {
      const run = async (chain: Chain): Promise<HookOutcome[]> => {
        const fresh = await runChain(chain, {
          firing,
          call,
          earlier: [...input.earlier, ...outcomes],
          shield,
        });
        outcomes.push(...fresh);
        return fresh;
      };
      if (isBlocked(await run(builtin))) break;
      // After a command's refusal the team's code is skipped, since a crash in it would lose that refusal.
      if (isBlocked(input.earlier) && EVENTS[call.payload.hook_event_name].blocks === 'action') continue;
      const ofConfig = await run(own).finally(config.rest);
      if (isBlocked(ofConfig)) break;
      // The guards must judge what will really run.
      if (ofConfig.some(({ rewrite }) => rewrite) && isBlocked(await run(builtin))) break;
    }
    return outcomes;
  } finally {
    shield?.lower();
  }
};

/** Tells the auditor of a refusal. Of a patch's files, it names the one that a hook objected to. */
export const reportRefusal = async (input: {
  firing: Firing;
  calls: AgentCall[];
  outcomes: HookOutcome[];
  reason: string;
}): Promise<void> => {
  const { firing, reason } = input;
  const call = input.outcomes.find(({ block, ask }) => block ?? ask)?.call ?? input.calls[0];
  const event = call && toHookEvents({ firing, call }).at(-1);
  // The refusal must reach the agent, whatever becomes of its record.
  if (event && firing.settings.audit !== false)
    await auditRefusal({ event, reason, root: firing.root }).catch(() => undefined);
};
