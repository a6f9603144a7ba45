import { valueAt } from '../adapters/table/HookTable';
import { asSetting, certain, likely } from '../domain/Problem';
import { isRecord } from '../domain/values';
import type { Config, ConfigFault, Hook } from '../project/Hook';
import { unquote } from './judgeSettings';

/** Gives the key of an entry that its agent cannot read, and what was meant. */
const findBadKey = ({ agent, fields }: Hook): [key: string, meant: unknown] | undefined => {
  const { type } = fields;
  if (typeof type === 'string' && type !== 'command' && type.toLowerCase() === 'command')
    return ['type', 'command'];
  const key = agent.strictEntries?.numbers?.find((name) => typeof fields[name] === 'string');
  return key === undefined ? undefined : [key, unquote(fields[key])];
};

const judgeKeys = ({ agent, file, hooks }: Config): ConfigFault[] =>
  hooks.flatMap((hook) => {
    const [key, meant] = (agent.strictEntries && findBadKey(hook)) ?? [];
    if (key === undefined) return [];
    const costsFile = agent.strictEntries?.cost === 'file';
    const problem = certain(
      'entry-malformed',
      `"${key}" must be ${key === 'type' ? '"command", in small letters' : 'a number'}, so ${agent.name} ${costsFile ? 'runs no hook of this file' : 'skips the hook'}`,
      'correct that entry',
      { file, line: hook.line(), corrected: meant === hook.fields[key] ? undefined : asSetting(key, meant) },
    );
    return { ...problem, agent, stops: costsFile ? hooks : [hook] };
  });

/** It is only a doubt, because VS Code reads the same files and looks at no matcher. */
const judgeEmptyMatchers = ({ agent, file, document, hooks }: Config): ConfigFault[] =>
  hooks.flatMap((hook) => {
    if (!agent.skipsEmptyMatcher || !document || !/^(Pre|Post)ToolUse$/.test(hook.moment ?? '')) return [];
    const holdsHook = (group: unknown): boolean =>
      isRecord(group) && group.matcher === '' && [group, group.hooks].flat().includes(hook.fields);
    if (![valueAt(document, ['hooks', hook.event])].flat().some(holdsHook)) return [];
    const problem = likely(
      'matcher-invalid',
      `never fires: ${agent.name} skips a hook whose matcher is empty`,
      'remove the matcher, or match every tool',
      { file, line: hook.line(), corrected: asSetting('matcher', '.*') },
    );
    return { ...problem, agent, stops: [hook] };
  });

/** Finds the entries that Claude Code might forgive, and that cost another agent a hook or a whole file. */
export const judgeEntries = (config: Config): ConfigFault[] => [
  ...judgeKeys(config),
  ...judgeEmptyMatchers(config),
];
