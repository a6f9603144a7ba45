import { LOCK_FILE } from '../domain/Lock';
import type { SettingChange } from '../domain/Review';
import { isRecord } from '../domain/values';
import type { Project } from '../project/Project';

/** A setting, whether a value must come or go to loosen it, what then follows, and the one value that counts. */
type Watched = [path: string[], change: SettingChange['change'], effect: string, only?: unknown];

const OF_PROJECT: Watched[] = [
  [['disable'], 'gains', 'the hooks that match are switched off'],
  [['allowBroken'], 'gains', 'the hooks that match may be broken without failing the check'],
  [['strict'], 'loses', 'a hook that no role declares passes the check', true],
  [['failMode'], 'loses', 'an action goes ahead when its hook crashes or times out', 'closed'],
  [['guard', 'allowCommands'], 'gains', 'the guards let such commands run'],
  [['guard', 'allowPaths'], 'gains', 'the guards let agents read and change such files'],
  [['guard', 'allowSecrets'], 'gains', 'the guards let agents write such secrets into files'],
  [['guard', 'allowSecretsIn'], 'gains', 'the guards let agents write secrets into such files'],
  [['guard', 'skillCommands'], 'loses', "the guards no longer see a skill's own commands", true],
  [['audit'], 'gains', 'no audit trail is kept', false],
  [['audit', 'sinks'], 'gains', 'that module runs, and gets the audit records'],
];

const OF_AGENTS: Watched[] = [
  [
    ['enabledPlugins'],
    'gains',
    "the plugin's hooks will run, and their code is not compared unless it lies here",
  ],
  [['extraKnownMarketplaces'], 'gains', 'plugins may be installed from there'],
  [['permissions', 'deny'], 'loses', 'that rule no longer stops a tool call'],
];

/** A list stands for its items, and an object for its keys, each with its value unless that is a switch. */
const valuesOf = (settings: unknown, [path, , , only]: Watched): string[] => {
  const value = path.reduce((outer, key) => (isRecord(outer) ? outer[key] : undefined), settings);
  if (only !== undefined) return value === only ? [String(only)] : [];
  if (!isRecord(value)) return Array.isArray(value) ? value.map(String) : [];
  return Object.entries(value).flatMap(([key, own]) =>
    own === false ? [] : own === true ? key : `${key} ${JSON.stringify(own)}`,
  );
};

const compare = (input: {
  file: string;
  before: unknown;
  after: unknown;
  rows: Watched[];
}): SettingChange[] =>
  input.rows.flatMap((row): SettingChange[] => {
    const [path, change, effect] = row;
    const [before, after] = [valuesOf(input.before, row), valuesOf(input.after, row)];
    const others = new Set(change === 'gains' ? before : after);
    const values = (change === 'gains' ? after : before).filter((value) => !others.has(value));
    const setting = path.join('.');
    return values.length > 0 ? [{ kind: 'setting', file: input.file, setting, change, values, effect }] : [];
  });

const lockedSettingsOf = (project: Project): unknown => {
  try {
    return project.configs.lock().document.value.settings;
  } catch {
    // The review names a lock file that cannot be read.
    return undefined;
  }
};

const ofAgents = async (base: Project, head: Project): Promise<SettingChange[]> => {
  const [earlier, later] = await Promise.all([base.listConfigs(), head.listConfigs()]);
  const earlierByFile = new Map(earlier.map((config) => [config.file, config]));
  return later.flatMap(({ agent, file, document, state }) => {
    if (state === 'unreadable') return [];
    const { name, switches = [], disabledList } = agent;
    const rows: Watched[] = [
      ...switches.map(([path, offAt]): Watched => [path, 'gains', `${name} runs no hook`, offAt]),
      ...switches.map(([path, offAt]): Watched => [path, 'loses', `${name} runs its hooks again`, offAt]),
      ...(disabledList ? [[disabledList, 'gains', `${name} skips those hooks`] satisfies Watched] : []),
      ...OF_AGENTS,
    ];
    return compare({ file, before: earlierByFile.get(file)?.document?.value, after: document?.value, rows });
  });
};

/** Finds the settings that switch a hook off, loosen a guard or enable a plugin. */
export const compareSettings = async ({
  base,
  head,
}: {
  base: Project;
  head: Project;
}): Promise<SettingChange[]> => {
  const { file } = head.settingsAt.document;
  const declared = compare({ file, before: base.settings, after: head.settings, rows: OF_PROJECT });
  // The runtime obeys the lock file's copy of the settings, so an edit there counts by itself.
  const [before, after] = [lockedSettingsOf(base), lockedSettingsOf(head)];
  const keyOf = ({ setting, values }: SettingChange): string => JSON.stringify([setting, values]);
  const locked = (
    after ? compare({ file: LOCK_FILE, before: before ?? base.settings, after, rows: OF_PROJECT }) : []
  ).filter(
    (change) =>
      (before || change.change === 'gains') && !declared.some((other) => keyOf(other) === keyOf(change)),
  );
  return [...declared, ...locked, ...(await ofAgents(base, head))];
};
