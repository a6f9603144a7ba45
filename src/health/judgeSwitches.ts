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
  const settingsAt = (path: string[]): { value: unknown; place: Place; only?: Hook[] }[] =>
    files.flatMap(({ agent: { id }, file, document, spec, hooks: own }) => {
      const value = document && id === agent.id ? valueAt(document, path) : undefined;
      return value === undefined
        ? []
        : {
            value,
            place: { agent, file, line: () => document?.lineOf(path) ?? null },
            only: spec.path.includes('*') ? own : undefined,
          };
    });

  const ofAll = switches.flatMap(([path, offAt]) => {
    const settings = settingsAt(path);
    // one of a folder's many files speaks only for its own hooks
    const deciding = settings.findLast(({ only }) => !only);
    return settings
      .filter((setting) => setting.value === offAt && (setting === deciding || setting.only?.length))
      .map(({ place, only }): ConfigIssue => {
        const problem = `${path.join('.')} is ${offAt}, so no hook ${only ? 'of this file ' : ''}runs in ${agent.name}`;
        return { ...place, ...certain(problem, 'remove that setting'), stops: only ?? hooks };
      });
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
