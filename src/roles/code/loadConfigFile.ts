import { relative, resolve } from 'node:path';
import { InputError } from '../../domain/errors';
import {
  type FlatConfig,
  flattenConfig,
  type HookDefinition,
  type HooksConfig,
  hasOwnId,
  LOG_LEVELS,
} from '../../domain/HookDefinition';
import { type HookEventType, PHASE_OF_EVENT } from '../../domain/HookEvent';
import { isRecord } from '../../domain/values';
import { suggest } from '../../support/suggest';
import { importUserModule } from './ModuleGraph';

/** these checks are plain code, because they run on every tool call */
interface Field {
  expected: string;
  accepts: (value: unknown) => boolean;
  required?: boolean;
}

type Refuse = (problem: string, fix: string) => never;

const ofType = (type: string): Field => ({
  expected: `a ${type}`,
  accepts: (value) => typeof value === type,
});
const oneOf = (values: readonly unknown[]): Field => ({
  expected: `one of ${values.join(', ')}`,
  accepts: (value) => values.includes(value),
});
const LIST: Field = { expected: 'a list', accepts: Array.isArray };

const CONFIG_FIELDS: Record<string, Field> = {
  hooks: LIST,
  extends: LIST,
  settings: { expected: 'an object', accepts: isRecord },
  adapters: LIST,
};

const SETTINGS_FIELDS: Record<string, Field> = {
  hookTimeout: { expected: 'a number above 0', accepts: (value) => typeof value === 'number' && value > 0 },
  logLevel: oneOf(LOG_LEVELS),
  failMode: oneOf(['open', 'closed']),
  cwd: ofType('string'),
  telemetry: ofType('boolean'),
};

const HOOK_FIELDS: Record<string, Field> = {
  id: { ...ofType('string'), required: true },
  name: ofType('string'),
  description: ofType('string'),
  events: {
    expected: 'a list of at least one event',
    accepts: (value) => Array.isArray(value) && value.length > 0,
    required: true,
  },
  phase: { ...oneOf(['before', 'after']), required: true },
  priority: { expected: 'a number', accepts: (value) => typeof value === 'number' && !Number.isNaN(value) },
  enabled: ofType('boolean'),
  filter: ofType('function'),
  handler: { ...ofType('function'), required: true },
};

const checkFields = (value: Record<string, unknown>, fields: Record<string, Field>, refuse: Refuse): void => {
  const known = Object.keys(fields);
  const stray = Object.keys(value).find((key) => !known.includes(key));
  if (stray !== undefined)
    refuse(`unknown key "${stray}"${suggest({ word: stray, known })}`, `use only ${known.join(', ')}`);
  for (const [key, { expected, accepts, required }] of Object.entries(fields)) {
    if (value[key] === undefined ? !required : accepts(value[key])) continue;
    refuse(
      `"${key}" is ${value[key] === undefined ? 'missing' : `not ${expected}`}`,
      `set it to ${expected}`,
    );
  }
};

const checkHook = (hook: unknown, refuse: Refuse): HookDefinition => {
  if (Array.isArray(hook)) refuse('it is a list, not a hook', 'spread the list with `...`');
  if (!isRecord(hook)) refuse('it is not a hook', 'make it with hook(), or leave it out');
  if (typeof hook.build === 'function') refuse('the builder is not finished', 'end it with .build()');
  checkFields(hook, HOOK_FIELDS, refuse);
  const known = Object.keys(PHASE_OF_EVENT);
  for (const event of (hook.events as unknown[]).map(String)) {
    if (!known.includes(event))
      refuse(`unknown event "${event}"${suggest({ word: event, known })}`, `use one of ${known.join(', ')}`);
    const phase = PHASE_OF_EVENT[event as HookEventType];
    if (phase !== hook.phase)
      refuse(
        `its phase is "${hook.phase}", so it would never run on "${event}"`,
        `give "${event}" a hook of the phase "${phase}"`,
      );
  }
  return hook as unknown as HookDefinition;
};

const checkHooks = (hooks: unknown[], refuseAt: (place: string) => Refuse): void => {
  const byId = new Map<string, HookDefinition>();
  for (const [index, value] of hooks.entries()) {
    const id = isRecord(value) && typeof value.id === 'string' ? ` ("${value.id}")` : '';
    const refuse = refuseAt(`hooks[${index}]${id}`);
    const hook = checkHook(value, refuse);
    if (hasOwnId(hook) && (byId.get(hook.id) ?? hook) !== hook)
      refuse('an earlier hook has the same id', 'give each hook an id of its own');
    byId.set(hook.id, hook);
  }
};

const checkLayer = (config: unknown, context: { file: string; path: string[]; parents: unknown[] }): void => {
  const { file, path, parents } = context;
  const refuseAt =
    (...place: string[]): Refuse =>
    (problem, fix) => {
      throw new InputError(`${[...path, ...place].join('.') || 'the default export'}: ${problem}`, {
        file,
        fix,
      });
    };
  const refuse: Refuse = refuseAt();
  if (!isRecord(config)) refuse('it is not a config', 'make it defineConfig({ hooks: [...] })');
  if (parents.includes(config)) refuse('the config extends itself', 'remove it from "extends"');
  checkFields(config, CONFIG_FIELDS, refuse);
  const { hooks = [], extends: presets = [], settings = {} } = config as HooksConfig;
  checkFields({ ...settings }, SETTINGS_FIELDS, refuseAt('settings'));
  checkHooks(hooks, refuseAt);
  for (const [index, preset] of presets.entries())
    checkLayer(preset, { file, path: [...path, `extends[${index}]`], parents: [...parents, config] });
};

/** refuses what would make a hook silently never run, naming the file, the hook and the field */
const checkConfig = (input: { config: unknown; file: string }): HooksConfig => {
  checkLayer(input.config, { file: input.file, path: [], parents: [] });
  return input.config as HooksConfig;
};

/** a config file's hooks, and only the settings that it sets; `file` is absolute, or relative to `root` */
export const loadConfigFile = async (input: { file: string; root: string }): Promise<FlatConfig> => {
  const namespace = await importUserModule(input);
  const file = relative(input.root, resolve(input.root, input.file));
  // ai-hooks also takes a config made of named exports
  const config = (await namespace.default) ?? ('hooks' in namespace ? namespace : undefined);
  return flattenConfig(checkConfig({ config, file }));
};
