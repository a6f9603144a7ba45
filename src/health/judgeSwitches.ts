import type { KnownAgent } from '../adapters/knownAgents';
import { valueAt } from '../adapters/table/HookTable';
import { type ConfigIssue, certain, type Hook, type Place } from './Hook';
import type { OpenedFile } from './readHookFiles';

/** the settings that switch off all or some of one agent's hooks; a later file overrides an earlier one */
export const judgeSwitches = (input: {
  agent: KnownAgent;
  files: OpenedFile[];
  hooks: Hook[];
}): ConfigIssue[] => {
  const { agent, files, hooks } = input;
  const { switches = [], disabledList } = agent.health;
  const settingsAt = (path: string[]): { value: unknown; place: Place }[] =>
    files.flatMap(({ agent: { id }, file, document }) => {
      const value = document && id === agent.id ? valueAt(document, path) : undefined;
      return value === undefined
        ? []
        : { value, place: { agent, file, line: () => document?.lineOf(path) ?? null } };
    });

  const ofAll = switches.flatMap(([path, offAt]): ConfigIssue[] => {
    const setting = settingsAt(path).at(-1);
    if (setting?.value !== offAt) return [];
    const issue = certain(
      `${path.join('.')} is ${offAt}, so no hook runs in ${agent.name}`,
      'remove that setting',
    );
    return [{ ...setting.place, ...issue, stops: hooks }];
  });
  const ofSome = (disabledList ? settingsAt(disabledList) : []).flatMap(({ value, place }) =>
    (Array.isArray(value) ? value : []).flatMap((name): ConfigIssue[] => {
      const named = hooks.filter(({ fields, name: command }) => (fields.name ?? command) === name);
      const issue = certain(
        `${disabledList?.join('.')} names "${name}", so ${agent.name} never runs that hook`,
        'take it off that list, or remove the hook',
      );
      return named.length > 0 ? [{ ...place, ...issue, stops: named }] : [];
    }),
  );
  return [...ofAll, ...ofSome];
};
