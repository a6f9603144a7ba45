import { auditShell, createAuditorHooks } from '../../audit/auditorHooks';
import { authorOfBuiltinRole, CONFIG_AUTHOR } from '../../domain/author';
import type { AgentCall } from '../../domain/BrainWire';
import { isHandler } from '../../domain/DeclaredRole';
import { describeError } from '../../domain/errors';
import type { EngineSettings, FlatConfig, HookDefinition } from '../../domain/HookDefinition';
import type { Settings } from '../../domain/Settings';
import { createGuards } from '../../guards/guards';
import type { Firing, HookOutcome } from '../Firing';
import { type AuthoredHook, runTraced } from './runTraced';
import { type Shield, shieldProcess } from './shieldProcess';
import { toHookEvents } from './toHookEvents';

export const BUILTIN_HANDLERS: Record<string, (settings: Settings) => HookDefinition[]> = {
  [authorOfBuiltinRole('auditor')]: (settings) => createAuditorHooks({ settings }),
  [authorOfBuiltinRole('guard')]: (settings) => [...createGuards(settings.guard ?? {}), auditShell],
};

interface Chain {
  hooks: AuthoredHook[];
  settings: EngineSettings;
}

const listBuiltins = (firing: Firing, authors: string[]): AuthoredHook[] =>
  authors.flatMap((author) => {
    const locked = firing.hooks[author]?.filter(isHandler).map(({ handler }) => handler);
    const hooks = BUILTIN_HANDLERS[author]?.(firing.settings()) ?? [];
    return hooks.filter(({ id }) => locked?.includes(id)).map((hook) => ({ author, hook }));
  });

const runChains = async (input: {
  firing: Firing;
  calls: AgentCall[];
  chains: Chain[];
  shield: Shield | null;
}): Promise<HookOutcome[]> => {
  const { firing, shield } = input;
  const outcomes: HookOutcome[] = [];
  for (const call of input.calls)
    for (const { hooks, settings: own } of input.chains) {
      const failMode = own.failMode ?? firing.settings().failMode;
      // failures come back as results, and stderr may be the reason of a refusal
      const logLevel = own.logLevel === 'info' || own.logLevel === 'debug' ? own.logLevel : 'silent';
      const tool = { name: firing.adapter.id, ...(call.facts.version && { version: call.facts.version }) };
      const settings = { ...own, failMode, logLevel, cwd: firing.root } as const;
      const fresh = await runTraced({
        hooks,
        call,
        events: toHookEvents({ firing, call }),
        tool,
        settings,
        shield,
      });
      outcomes.push(...fresh);
      if (fresh.some(({ block }) => block)) return outcomes;
    }
  return outcomes;
};

/** the built-in roles' handlers and then the config's, in chains of their own, so that no config can switch off a guard by accident */
export const runHandlers = async (input: {
  firing: Firing;
  calls: AgentCall[];
  authors: string[];
}): Promise<HookOutcome[]> => {
  const { firing, calls, authors } = input;
  const failures: HookOutcome[] = [];
  const hasConfig = authors.includes(CONFIG_AUTHOR);
  const shield = hasConfig && firing.ownsProcess ? shieldProcess() : null;
  try {
    let config: FlatConfig = { hooks: [], settings: {} };
    try {
      if (hasConfig) config = await (await import('./loadProjectConfig')).loadProjectConfig(firing.root);
    } catch (error) {
      failures.push({
        author: CONFIG_AUTHOR,
        name: 'config',
        failure: `the config file's hooks did not run: ${describeError(error)}`,
      });
    }
    // a config's own copy of a built-in hook, as with an allow-list, takes its place
    const builtins = listBuiltins(firing, authors).filter(
      ({ hook }) => !config.hooks.some(({ id }) => id === hook.id),
    );
    const chains = [
      { hooks: builtins, settings: {} },
      { hooks: config.hooks.map((hook) => ({ author: CONFIG_AUTHOR, hook })), settings: config.settings },
    ].filter(({ hooks }) => hooks.length > 0);
    return [...failures, ...(await runChains({ firing, calls, chains, shield }))];
  } finally {
    shield?.lower();
  }
};
