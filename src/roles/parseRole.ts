import * as v from 'valibot';
import {
  type DeclaredCommand,
  type DeclaredHook,
  HOOK_OPTIONS,
  type HookOption,
  type HookOptions,
  optionsOf,
  timeoutOf,
  variantOf,
} from '../domain/DeclaredRole';
import {
  BOOT_MOMENTS,
  BRAIN_HOOK_EVENTS,
  type BrainHookEvent,
  EVENTS,
  isAgentEvent,
  slotOf,
} from '../domain/events';
import { MAX_HOOK_SECONDS } from '../domain/limits';
import { CLAUDE_TOOLS, isMatch, isPattern, namesInMatcher, normalizeMatcher } from '../domain/matcher';
import { isRecord } from '../domain/values';
import { formatJsonPath, type JsonPath } from '../support/JsonDocument';
import { IF_NEWER, suggest } from '../support/suggest';
import { describeIssue } from './describeIssue';
import { toSeconds } from './toSeconds';

const HOOK_KEYS = ['command', 'timeout', 'filter', ...HOOK_OPTIONS];

const at = (value: unknown, key: string): unknown => (isRecord(value) ? value[key] : undefined);

const unknownKeys = (value: unknown, path: string, known: readonly string[]): string[] =>
  Object.keys(isRecord(value) ? value : {})
    .filter((key) => !known.includes(key) && at(value, key) !== undefined)
    .map((key) => {
      // Someone who knows Claude Code may write `onPreToolUse` for `onTool`.
      const event = key.replace(/^on/, '');
      const word = isAgentEvent(event) ? EVENTS[event].key : key;
      return `${path}.${key} is not a known key${suggest({ word, known })}, so it is not synced. ${IF_NEWER}.`;
    });

const warnAboutFilter = (hook: DeclaredCommand): string[] => {
  const { event, filter } = hook;
  if (!filter || filter.what === '*') return [];
  const slot = slotOf(hook);
  const { matchedOn, values } = EVENTS[slot.event];
  if (!matchedOn) return [`a filter has no effect on ${event}`];
  if (matchedOn !== 'tool_name')
    return (namesInMatcher(slot.matcher) ?? [])
      .filter((name) => values?.includes(name) === false)
      .map(
        (name) => `the filter "${name}" on ${event} matches no ${matchedOn}: they are ${values?.join(', ')}`,
      );
  if (/^\w+\(.*[: ].*\)$/.test(filter.what))
    return [
      `the filter "${filter.what}" is a permission rule, but a filter sees only the tool's name, so it never fires: put it under "if"`,
    ];
  return (namesInMatcher(filter.what) ?? []).flatMap((name) => {
    if (CLAUDE_TOOLS.includes(name)) return [];
    if (name.includes(' ')) return [`the filter "${name}" matches no tool: separate names with |`];
    const meant = CLAUDE_TOOLS.find((tool) => tool.toLowerCase() === name.toLowerCase());
    return meant
      ? [`the filter "${name}" matches no tool, as letter case counts (did you mean "${meant}"?)`]
      : [];
  });
};

const warnAboutRule = (hook: DeclaredCommand): string[] =>
  hook.if && EVENTS[slotOf(hook).event].matchedOn !== 'tool_name'
    ? [`"if" is held against a tool call, so a hook on ${hook.event} that has it never fires`]
    : [];

/** Lists what a valid role declares in vain. None of it is an error, since a newer role may know more events. */
const warnAboutRole = ({ role, declared }: { role: unknown; declared: DeclaredCommand[] }): string[] => {
  const hooks = at(role, 'hooks');
  const onBrain = at(hooks, 'onBrain');
  const warnings = [
    ...(at(role, 'onBrain') ? ['onBrain must stand under "hooks", so it is not synced'] : []),
    ...unknownKeys(hooks, 'hooks', ['onBrain', 'onDispatch']),
    ...unknownKeys(onBrain, 'hooks.onBrain', BRAIN_HOOK_EVENTS),
    ...BRAIN_HOOK_EVENTS.flatMap((event) =>
      ((at(onBrain, event) ?? []) as unknown[]).flatMap((hook) => [
        ...unknownKeys(hook, `hooks.onBrain.${event}[]`, HOOK_KEYS),
        ...unknownKeys(at(hook, 'filter'), `hooks.onBrain.${event}[].filter`, ['what', 'when']),
      ]),
    ),
    ...declared.flatMap(warnAboutFilter),
    ...declared.flatMap(warnAboutRule),
  ];
  return [...new Set(warnings)];
};

/** A role's declarations as plain data. With `invalid`, it has no hooks and must not be used. */
export interface ParsedRole {
  slug: string;
  hooks: DeclaredHook[];
  warnings: string[];
  invalid?: { path: JsonPath; message: string };
}

const show = (value: unknown): string => JSON.stringify(value) ?? String(value);

// Valibot lets a list pass for an object, which would then read as declaring nothing.
const object = <T extends v.ObjectEntries>(entries: T) =>
  v.pipe(
    v.unknown(),
    v.check((value) => !Array.isArray(value), 'must be an object, not a list'),
    v.object(entries),
  );

const text = v.pipe(v.string(), v.excludes('\0', 'must not hold a NUL character'));
const filledText = v.pipe(text, v.regex(/\S/, 'must not be empty'));

const OPTION_SCHEMAS = {
  if: v.nullish(filledText),
  args: v.nullish(v.array(text)),
  shell: v.nullish(v.picklist(['bash', 'powershell'])),
  async: v.nullish(v.boolean()),
  asyncRewake: v.nullish(v.boolean()),
  once: v.nullish(v.boolean()),
  onFailure: v.nullish(v.picklist(['continue', 'block'])),
  statusMessage: v.nullish(v.string()),
  except: v.nullish(v.array(filledText)),
} satisfies { [Key in HookOption]: v.GenericSchema<HookOptions[Key] | null> };

const timeoutSchema = v.pipe(
  v.unknown(),
  v.rawTransform(({ dataset: { value }, addIssue }) => {
    const seconds = toSeconds(value);
    if (Number.isNaN(seconds))
      addIssue({
        message: `must be an ISO 8601 duration such as "PT30S", or parts such as { seconds: 30 }, not ${show(value)}`,
      });
    else if (seconds <= 0 || seconds > MAX_HOOK_SECONDS)
      addIssue({
        message: `must be above zero and at most ${MAX_HOOK_SECONDS / 86_400} days, not ${show(value)}`,
      });
    return seconds;
  }),
);

const SOURCES = EVENTS.SessionStart.values ?? [];

const isBootFilter = (what: string): boolean =>
  !what ||
  BOOT_MOMENTS.has(what) ||
  (isPattern(what) && SOURCES.some((name) => isMatch({ matcher: what, name })));

const whatSchema = (event: BrainHookEvent): v.GenericSchema<string> => {
  const { matchedOn } = EVENTS[slotOf({ event }).event];
  if (!matchedOn) return v.string();
  if (event === 'onBoot') {
    const problem = `must be ${[...BOOT_MOMENTS.keys()].join(', ')}, or a matcher on the source (${SOURCES.join('|')})`;
    return v.pipe(
      v.string(),
      v.check(isBootFilter, ({ input }) => `${problem}, not ${show(input)}`),
    );
  }
  const names = matchedOn === 'tool_name' ? 'tool names' : 'names';
  return v.pipe(v.string(), v.check(isPattern, `must be ${names} or a valid regex`));
};

const hookSchema = (event: BrainHookEvent) =>
  object({
    command: filledText,
    timeout: v.nullish(timeoutSchema),
    filter: v.nullish(object({ what: whatSchema(event), when: v.nullish(v.picklist(['before', 'after'])) })),
    ...OPTION_SCHEMAS,
  });

// The schema is built on demand, because a role uses few of the events.
const listSchema = (event: BrainHookEvent) => v.nullish(v.lazy(() => v.array(hookSchema(event))));

export const slugSchema = v.pipe(v.string(), v.regex(/^\S+$/, 'must be one word'));

const lists = Object.fromEntries(BRAIN_HOOK_EVENTS.map((event) => [event, listSchema(event)]));

export const roleSchema = object({
  $schema: v.optional(v.string()),
  slug: slugSchema,
  hooks: v.nullish(object({ onBrain: v.nullish(object(lists)) })),
});

type ValidHook = v.InferOutput<ReturnType<typeof hookSchema>>;

const asDeclared = (event: BrainHookEvent, hook: ValidHook): DeclaredCommand => {
  const { command, timeout, filter } = hook;
  return {
    event,
    command,
    ...(timeout && { timeout }),
    ...(filter && { filter: { what: filter.what || '*', ...(filter.when && { when: filter.when }) } }),
    ...optionsOf(hook),
  };
};

/** A command that is declared twice for the same moment, and in the same way, is one hook with the longer timeout. */
const withoutRepeats = (hooks: DeclaredCommand[]): DeclaredCommand[] => {
  const byIdentity = new Map<string, DeclaredCommand>();
  for (const hook of hooks) {
    const { event, matcher } = slotOf(hook);
    const key = `${event}\0${normalizeMatcher(matcher)}\0${hook.command}\0${variantOf(hook)}\0${hook.except}`;
    const twin = byIdentity.get(key);
    if (!twin || timeoutOf(hook) > timeoutOf(twin)) byIdentity.set(key, hook);
  }
  return [...byIdentity.values()];
};

export const parseRole = (role: unknown): ParsedRole => {
  const result = v.safeParse(roleSchema, role, { abortEarly: true });
  if (!result.success) {
    const { path, problem } = describeIssue(result.issues[0]);
    const slug = isRecord(role) && typeof role.slug === 'string' ? role.slug : '';
    return {
      slug,
      hooks: [],
      warnings: [],
      invalid: { path, message: `${formatJsonPath(path) || 'the role'} ${problem}` },
    };
  }
  const { slug, hooks } = result.output;
  const declared = BRAIN_HOOK_EVENTS.flatMap((event) =>
    (hooks?.onBrain?.[event] ?? []).map((hook) => asDeclared(event, hook)),
  );
  return { slug, hooks: withoutRepeats(declared), warnings: warnAboutRole({ role, declared }) };
};
