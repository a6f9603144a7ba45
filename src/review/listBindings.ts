import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { withoutPrefix } from '../adapters/claudecode/otherReaders';
import { claudeCode, registry } from '../adapters/registry';
import { RUN } from '../adapters/shared/runtimeCommand';
import type { Agent } from '../domain/Agent';
import { nativeNameOf } from '../domain/AgentWire';
import { isCommand, isMeantFor } from '../domain/DeclaredRole';
import { RUNTIME_FOLDER } from '../domain/Lock';
import { isRecord } from '../domain/values';
import { callsRuntime } from '../project/callsRuntime';
import type { Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import { foldersOf } from '../project/readEntries';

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

/** A hook starts or stops running when its config is mended or damaged, so that counts as one of its fields. */
const asSkipped = (hook: Hook): Hook => ({
  ...hook,
  fields: { ...hook.fields, 'skipped by its agent': true },
});

/** These agents load the code that their settings list, beside what lies in their folders. */
const PLUGIN_LISTS: [agent: string, key: string, files: string[]][] = [
  [
    'opencode',
    'plugin',
    ['opencode.json', 'opencode.jsonc', '.opencode/opencode.json', '.opencode/opencode.jsonc'],
  ],
  ['kilo', 'plugin', ['kilo.json', 'kilo.jsonc', '.kilo/kilo.json', '.kilo/kilo.jsonc']],
  ['pi', 'extensions', ['.pi/settings.json']],
  ['pi', 'packages', ['.pi/settings.json']],
];

/** An agent runs these settings' commands by itself, as it does a hook's. */
export const COMMAND_SETTINGS = [
  'statusLine.command',
  'subagentStatusLine.command',
  'fileSuggestion.command',
  'apiKeyHelper',
  'awsAuthRefresh',
  'awsCredentialExport',
  'otelHeadersHelper',
];

/** Gives those commands as hooks, so that their scripts are compared too. */
export const listSettingCommands = async (project: Project): Promise<Binding[]> =>
  (await project.listConfigs()).flatMap(({ agent, file, document, scope }) =>
    (scope ? [] : COMMAND_SETTINGS).flatMap((setting) => {
      const path = setting.split('.');
      const command = path.reduce<unknown>((outer, key) => isRecord(outer) && outer[key], document?.value);
      if (typeof command !== 'string') return [];
      const place = { agent, file, line: () => null, folders: foldersOf(agent, project.root) };
      const firing = { event: path[0] as string, moment: null, matcher: '*' };
      const what = { origin: 'hand-written', author: null, name: command, command, fields: {} } as const;
      return { agent, hook: { ...place, ...firing, ...what } };
    }),
  );

const listPlugins = async ({ snapshot, root }: Project): Promise<Binding[]> => {
  const read = async (agent: Agent, key: string, file: string): Promise<Binding[]> => {
    const text = await snapshot.read(file).catch(() => null);
    const entries: unknown[] = text === null ? [] : [parse(text)?.[key] ?? []].flat();
    return entries.flatMap((entry) => {
      const given = typeof entry === 'string' ? entry : JSON.stringify(entry);
      const name = given[0] === '.' ? posix.join(posix.dirname(file), given) : given;
      // The runtime is compared by itself.
      if ([RUNTIME_FOLDER, `${RUN}-${agent.id}`].includes(name)) return [];
      const place = { agent, file, line: () => null, folders: foldersOf(agent, root) };
      const firing = { event: 'as it decides', moment: null, matcher: '*' };
      const what = { origin: 'hand-written', author: null, name, command: null, fields: {} } as const;
      return { agent, hook: { ...place, ...firing, ...what } };
    });
  };
  const lists = registry
    .list()
    .flatMap((agent) =>
      PLUGIN_LISTS.flatMap(([id, key, files]) =>
        id === agent.id ? files.map((file) => read(agent, key, file)) : [],
      ),
    );
  return (await Promise.all(lists)).flat();
};

/**
 * .what = Lists what each agent really runs: the entries of its configs, its plugins, and the lock file's hooks.
 * .why = A declaration must not stand in for its entries here, since anyone can put a role's tag on an entry.
 */
export const listBindings = async (project: Project): Promise<Binding[]> => {
  const [configs, hooks, plugins] = await Promise.all([
    project.listConfigs(),
    project.hooks(),
    listPlugins(project),
  ]);
  const callers = registry.list().filter(project.configs.callsRuntime);
  const stopped = new Set(configs.flatMap(({ faults }) => faults.flatMap(({ stops = [] }) => stops)));
  const cutOff = new Set([...stopped].filter(callsRuntime).map(({ agent }) => agent));
  const ofEntry = (entry: Hook): Binding[] => {
    const hook =
      stopped.has(entry) || entry.skippedBecause ? asSkipped(withoutSkip(entry)) : withoutSkip(entry);
    return [entry.agent, ...(entry.scope?.sharedWith ?? [])].map((agent) => ({ hook, agent }));
  };
  return [
    ...configs.flatMap((config) => config.hooks.filter((hook) => !callsRuntime(hook)).flatMap(ofEntry)),
    ...plugins,
    ...hooks.flatMap((hook) =>
      callers.flatMap((agent) =>
        runsThroughRuntime(hook, agent) ? { hook: cutOff.has(agent) ? asSkipped(hook) : hook, agent } : [],
      ),
    ),
  ];
};
