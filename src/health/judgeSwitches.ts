import { valueAt } from '../adapters/table/HookTable';
import type { Agent } from '../domain/Agent';
import type { Location } from '../domain/errors';
import { asSetting, certain } from '../domain/Problem';
import type { Config, ConfigFault, Hook } from '../project/Hook';
import { judgeEntries } from './judgeEntries';
import { judgeSettings } from './judgeSettings';

/** Finds the settings that switch off all or some of an agent's hooks, or make it drop them. A later file overrides an earlier one. */
export const judgeSwitches = (input: { agent: Agent; files: Config[]; hooks: Hook[] }): ConfigFault[] => {
  const { agent, files, hooks } = input;
  const { switches = [], disabledList } = agent;
  const settingsAt = (path: string[]): { value: unknown; place: Location; only?: Hook[] }[] =>
    files.flatMap(({ agent: { id }, file, document, spec, hooks: own }) => {
      const value = document && id === agent.id ? valueAt(document, path) : undefined;
      return value === undefined
        ? []
        : {
            value,
            place: { file, line: document?.lineOf(path) },
            only: spec.path.includes('*') ? own : undefined,
          };
    });

  const ofAll = switches.flatMap(([path, offAt]) => {
    const settings = settingsAt(path);
    // Where an agent reads a whole folder, a switch in one file holds only for that file's hooks.
    const deciding = settings.findLast(({ only }) => !only);
    return settings
      .filter((setting) => setting.value === offAt && (setting === deciding || setting.only?.length))
      .map(({ place, only }): ConfigFault => {
        const problem = `${path.join('.')} is ${offAt}, so no hook ${only ? 'of this file ' : ''}runs in ${agent.name}`;
        return {
          agent,
          ...certain('hooks-switched-off', problem, 'remove that setting', {
            ...place,
            corrected: asSetting(path.at(-1) ?? '', !offAt),
          }),
          stops: only ?? hooks,
        };
      });
  });
  const ofSome = (disabledList ? settingsAt(disabledList) : []).flatMap(({ value, place }) =>
    (Array.isArray(value) ? value : []).flatMap((name): ConfigFault[] => {
      const named = hooks.filter(({ fields, name: command }) => (fields.name ?? command) === name);
      const issue = certain(
        'hook-switched-off',
        `${disabledList?.join('.')} names "${name}", so ${agent.name} never runs that hook`,
        'take it off that list, or remove the hook',
        place,
      );
      return named.length > 0 ? [{ agent, ...issue, stops: named }] : [];
    }),
  );
  return [
    ...ofAll,
    ...ofSome,
    ...files
      .filter((config) => config.agent === agent)
      .flatMap((config) => [...judgeSettings(config), ...judgeEntries(config)]),
  ];
};
