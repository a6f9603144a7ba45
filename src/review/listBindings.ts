import { withoutPrefix } from '../adapters/claudecode/otherReaders';
import { claudeCode, registry } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { nativeNameOf } from '../domain/AgentWire';
import { isCommand, isMeantFor } from '../domain/DeclaredRole';
import { callsRuntime } from '../project/callsRuntime';
import type { Hook } from '../project/Hook';
import type { Project } from '../project/Project';

/** One hook in one agent. */
export interface Binding {
  hook: Hook;
  agent: Agent;
}

// `sync` adds these so that other agents skip an entry in Claude Code's settings.
const isSkip = ([key, value]: [string, unknown]): boolean =>
  (key === 'bash' || key === 'powershell') && value === 'exit 0';

/** A role's entry in Claude Code's settings, as the role declares it. */
const withoutSkip = (hook: Hook): Hook => {
  if (hook.agent !== claudeCode || hook.origin !== 'owned' || typeof hook.fields.command !== 'string')
    return hook;
  const name = withoutPrefix(hook.fields.command);
  const fields = Object.fromEntries(Object.entries(hook.fields).filter((field) => !isSkip(field)));
  return {
    ...hook,
    name,
    command: hook.command === null ? null : name,
    fields: { ...fields, command: name },
  };
};

const runsThroughRuntime = ({ declaration, moment }: Hook, agent: Agent): boolean =>
  declaration !== undefined &&
  isMeantFor(declaration, agent) &&
  (!isCommand(declaration) || (agent !== claudeCode && Boolean(moment && nativeNameOf(agent, moment))));

/**
 * .what = Lists what each agent really runs: the entries of its configs, and the lock file's hooks.
 * .why = A declaration must not stand in for its entries here, since anyone can put a role's tag on an entry.
 */
export const listBindings = async (project: Project): Promise<Binding[]> => {
  const [configs, hooks] = await Promise.all([project.listConfigs(), project.hooks()]);
  const callers = registry.list().filter(project.configs.callsRuntime);
  return [
    ...configs
      .flatMap((config) => config.hooks)
      .flatMap((hook) =>
        callsRuntime(hook)
          ? []
          : [hook.agent, ...(hook.scope?.sharedWith ?? [])].map((agent) => ({
              hook: withoutSkip(hook),
              agent,
            })),
      ),
    ...hooks.flatMap((hook) =>
      callers.flatMap((agent) => (runsThroughRuntime(hook, agent) ? { hook, agent } : [])),
    ),
  ];
};
