import { LOCK_FILE } from '../domain/Lock';
import type { SettingChange } from '../domain/Review';
import { isRecord } from '../domain/values';
import type { Config } from '../project/Hook';
import type { Project } from '../project/Project';
import { readJson } from '../project/places/findPlugins';
import { readScripts } from '../project/readScripts';
import { COMMAND_SETTINGS } from './listBindings';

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
  [['enabledPlugins'], 'loses', "the plugin's hooks no longer run"],
  [['env'], 'gains', 'hooks run with this variable'],
  [['env'], 'loses', 'hooks run without this variable'],
  ...[...COMMAND_SETTINGS, 'notify'].map(
    (path): Watched => [path.split('.'), 'gains', 'the agent runs this command by itself'],
  ),
  ...['mcpServers', 'mcp_servers'].map(
    (key): Watched => [[key], 'gains', 'the agent starts or calls this MCP server'],
  ),
  [['extraKnownMarketplaces'], 'gains', 'plugins may be installed from there'],
  [['permissions', 'deny'], 'loses', 'that rule no longer stops a tool call'],
];

/** A list stands for its items, and an object for its keys, each with its value unless that is a switch. */
const valuesOf = (settings: unknown, [path, , , only]: Watched): string[] => {
  const value = path.reduce((outer, key) => (isRecord(outer) ? outer[key] : undefined), settings);
  if (only !== undefined) return value === only ? [String(only)] : [];
  if (typeof value === 'string') return [value];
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

const NPMRC = '.npmrc';
const MCP_FILES = ['.mcp.json', '.cursor/mcp.json'];

const OF_NPM = ['script-shell', 'node-options'].map(
  (key): Watched => [[key], 'gains', 'what a hook starts through npm runs with this'],
);

/** Only the watched keys are shown, since the others may hold tokens. */
const ofNpm = async (base: Project, head: Project): Promise<SettingChange[]> => {
  const read = async ({ snapshot }: Project): Promise<unknown> => {
    const text = (await snapshot.read(NPMRC).catch(() => null)) ?? '';
    return Object.fromEntries(
      Array.from(text.matchAll(/^\s*([\w-]+)[ \t]*=(.*)/gm), ([, key, value = '']) => [key, value.trim()]),
    );
  };
  const [before, after] = await Promise.all([read(base), read(head)]);
  return compare({ file: NPMRC, before, after, rows: OF_NPM });
};

const ofAgents = async (base: Project, head: Project): Promise<SettingChange[]> => {
  const [earlier, later] = await Promise.all([base.listConfigs(), head.listConfigs()]);
  const earlierByFile = new Map(earlier.map((config) => [config.file, config]));
  const ofConfig = async ({ agent, spec, file, document: own, state }: Config): Promise<SettingChange[]> => {
    // The reading passes over a personal file with no hook in it, even where that is committed.
    const document = own ?? (spec.isPersonal ? await readJson(head.snapshot, file) : null);
    if (state === 'unreadable') return [];
    const { name, switches = [], disabledList } = agent;
    const rows: Watched[] = [
      ...switches.map(([path, offAt]): Watched => [path, 'gains', `${name} runs no hook`, offAt]),
      ...switches.map(([path, offAt]): Watched => [path, 'loses', `${name} runs its hooks again`, offAt]),
      ...(disabledList ? [[disabledList, 'gains', `${name} skips those hooks`] satisfies Watched] : []),
      ...OF_AGENTS,
    ];
    return compare({ file, before: earlierByFile.get(file)?.document?.value, after: document?.value, rows });
  };
  const ofServers = async (file: string): Promise<SettingChange[]> => {
    const [before, after] = await Promise.all([base, head].map(({ snapshot }) => readJson(snapshot, file)));
    return compare({ file, before: before?.value, after: after?.value, rows: OF_AGENTS });
  };
  const changes = (
    await Promise.all([...later.map(ofConfig), ...MCP_FILES.map(ofServers), ofNpm(base, head)])
  ).flat();

  // A file that no commit will hold is one person's own, and may have their keys in it.
  const paths = head.snapshot.isTracked ? [] : [...new Set(changes.map(({ file }) => file))];
  const found = await readScripts({ snapshot: head.snapshot, paths });
  const personal = new Set(later.flatMap(({ spec, file }) => (spec.isPersonal ? file : [])));
  return changes.filter(({ file }) => {
    const script = found.get(file);
    return script?.state === 'present'
      ? script.isTracked || !personal.has(file)
      : script?.state !== 'unknown';
  });
};

const STEERS_PROGRAMS =
  /^(PATH|ENV|BASH_ENV|SHELL|NODE_\w+|PYTHON\w+|(DY)?LD_\w+|GIT_\w+|RHACHET\w+|\w*(HOOK|SHELL)\w*)$/;

/** Most variables only tune the agent. One counts where it steers every program, or where a hook's code names it. */
export const dropIdleVariables = (
  changes: SettingChange[],
  mentions: (word: string) => boolean,
): SettingChange[] =>
  changes.flatMap((change) => {
    if (change.file === NPMRC) return ['npm', 'npx'].some(mentions) ? change : [];
    if (change.setting !== 'env') return change;
    const nameOf = (value: string): string => value.split(' ')[0] ?? '';
    // A variable with a new value is shown once, as gained.
    const gained = changes.flatMap((other) =>
      other !== change && other.setting === 'env' && other.file === change.file && other.change === 'gains'
        ? other.values.map(nameOf)
        : [],
    );
    const values = change.values.filter((value) => {
      const name = nameOf(value);
      return !gained.includes(name) && (STEERS_PROGRAMS.test(name) || mentions(name));
    });
    return values.length > 0 ? { ...change, values } : [];
  });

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
