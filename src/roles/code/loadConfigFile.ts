import { relative, resolve } from 'node:path';
import {
  array,
  type BaseIssue,
  boolean,
  custom,
  function_,
  type GenericSchema,
  gtValue,
  nonEmpty,
  number,
  optional,
  picklist,
  pipe,
  safeParse,
  strictObject,
  string,
  unknown,
} from 'valibot';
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
import { IF_NEWER, suggest } from '../../support/suggest';
import { describeExpected, describeIssue } from '../describeIssue';
import { importUserModule, type UserFile } from './ModuleGraph';

const CONFIG = strictObject({
  hooks: optional(array(unknown())),
  extends: optional(array(unknown())),
  settings: optional(custom(isRecord, 'an object')),
  adapters: optional(array(unknown())),
});

const SETTINGS = strictObject({
  hookTimeout: optional(pipe(number(), gtValue(0, 'a number above 0'))),
  logLevel: optional(picklist(LOG_LEVELS)),
  failMode: optional(picklist(['open', 'closed'])),
  cwd: optional(string()),
  telemetry: optional(boolean()),
});

const HOOK = strictObject({
  id: string(),
  name: optional(string()),
  description: optional(string()),
  events: pipe(array(unknown()), nonEmpty('a list of at least one event')),
  phase: picklist(['before', 'after']),
  priority: optional(number()),
  enabled: optional(boolean()),
  filter: optional(function_()),
  handler: function_(),
});

type Refuse = (problem: string, fix: string) => never;

/** In these schemas, a refinement's message says what is expected. */
const checkFields = (value: object, schema: GenericSchema & { entries: object }, refuse: Refuse): void => {
  const issues: BaseIssue<unknown>[] = safeParse(schema, value).issues ?? [];
  // A mistyped key also leaves the right one missing, and the typo is the better clue.
  const issue = issues.find((each) => describeIssue(each).isUnknownKey) ?? issues[0];
  if (!issue) return;
  const { path, isUnknownKey } = describeIssue(issue);
  const [key, known] = [String(path[0]), Object.keys(schema.entries)];
  if (isUnknownKey)
    refuse(
      `unknown key "${key}"${suggest({ word: key, known })}`,
      `use only ${known.join(', ')}. ${IF_NEWER}`,
    );
  if (issue.input === undefined) refuse(`"${key}" is missing`, `give it the key "${key}"`);
  const expected =
    issue.kind === 'schema' && issue.type !== 'custom' ? describeExpected(issue) : issue.message;
  refuse(`"${key}" is not ${expected}`, `set it to ${expected}`);
};

const checkHook = (hook: unknown, refuse: Refuse): HookDefinition => {
  if (Array.isArray(hook)) refuse('it is a list, not a hook', 'spread the list with `...`');
  if (!isRecord(hook)) refuse('it is not a hook', 'make it with hook(), or leave it out');
  if (typeof hook.build === 'function') refuse('the builder is not finished', 'end it with .build()');
  checkFields(hook, HOOK, refuse);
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

/** Refuses whatever would silently keep a hook from running, and names the file, the hook and the field. */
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
  checkFields(config, CONFIG, refuse);
  const { hooks = [], extends: presets = [], settings = {} } = config as HooksConfig;
  checkFields({ ...settings }, SETTINGS, refuseAt('settings'));
  checkHooks(hooks, refuseAt);
  for (const [index, preset] of presets.entries())
    checkLayer(preset, { file, path: [...path, `extends[${index}]`], parents: [...parents, config] });
};

/** Gives a config file's hooks, and only those settings that it sets. */
export const loadConfigFile = async (input: UserFile): Promise<FlatConfig> => {
  const namespace = await importUserModule(input);
  const file = relative(input.root, resolve(input.root, input.file));
  // ai-hooks also takes a config that is made of named exports.
  const config = (await namespace.default) ?? ('hooks' in namespace ? namespace : undefined);
  checkLayer(config, { file, path: [], parents: [] });
  return flattenConfig(config as HooksConfig);
};
