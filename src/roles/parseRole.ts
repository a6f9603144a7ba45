import * as v from 'valibot';
import type { DeclaredCommand, DeclaredHook } from '../domain/DeclaredRole';
import { BRAIN_HOOK_EVENTS, type BrainHookEvent, slotOf } from '../domain/events';
import { MAX_HOOK_SECONDS } from '../domain/limits';
import { CLAUDE_TOOLS, namesInMatcher, normalizeMatcher } from '../domain/matcher';
import { isRecord } from '../domain/values';
import { formatJsonPath, type JsonPath } from '../support/JsonDocument';
import { suggest } from '../support/suggest';
import { describeIssue } from './describeIssue';
import { toSeconds } from './toSeconds';

const at = (value: unknown, key: string): unknown => (isRecord(value) ? value[key] : undefined);

const unknownKeys = (value: unknown, path: string, known: readonly string[]): string[] =>
  Object.keys(isRecord(value) ? value : {})
    .filter((key) => !known.includes(key) && at(value, key) !== undefined)
    .map((key) => `${path}.${key} is not a known key${suggest({ word: key, known })}, so it is not synced`);

const warnAboutFilter = ({ event, filter }: DeclaredCommand): string[] => {
  if (!filter || filter.what === '*' || event === 'onBoot') return [];
  if (event !== 'onTool') return [`a filter has no effect on ${event}`];
  if (/^\w+\(.*[: ].*\)$/.test(filter.what))
    return [
      `the filter "${filter.what}" is a permission rule, but a filter sees only the tool's name, so it never fires`,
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

/** what a valid role declares in vain; a newer role may know events that we do not, so none of it is an error */
const warnAboutRole = ({ role, declared }: { role: unknown; declared: DeclaredCommand[] }): string[] => {
  const hooks = at(role, 'hooks');
  const onBrain = at(hooks, 'onBrain');
  const warnings = [
    ...(at(role, 'onBrain') ? ['onBrain must stand under "hooks", so it is not synced'] : []),
    ...unknownKeys(hooks, 'hooks', ['onBrain', 'onDispatch']),
    ...unknownKeys(onBrain, 'hooks.onBrain', BRAIN_HOOK_EVENTS),
    ...BRAIN_HOOK_EVENTS.flatMap((event) =>
      ((at(onBrain, event) ?? []) as unknown[]).flatMap((hook) => [
        ...unknownKeys(hook, `hooks.onBrain.${event}[]`, ['command', 'timeout', 'filter']),
        ...unknownKeys(at(hook, 'filter'), `hooks.onBrain.${event}[].filter`, ['what', 'when']),
      ]),
    ),
    ...declared.flatMap(warnAboutFilter),
  ];
  return [...new Set(warnings)];
};

/** a role's declarations as plain data; with a `invalid`, it has no hooks and must not be used */
export interface ParsedRole {
  slug: string;
  hooks: DeclaredHook[];
  warnings: string[];
  invalid?: { path: JsonPath; message: string };
}

const isPattern = (what: string): boolean => {
  try {
    return what === '*' || Boolean(namesInMatcher(what) ?? new RegExp(what));
  } catch {
    return false;
  }
};

const show = (value: unknown): string => JSON.stringify(value) ?? String(value);

// valibot's objects let a list pass, which would then read as declaring nothing
const object = <T extends v.ObjectEntries>(entries: T) =>
  v.pipe(
    v.unknown(),
    v.check((value) => !Array.isArray(value), 'must be an object, not a list'),
    v.object(entries),
  );

const hooksSchema = (what: v.GenericSchema<string>) =>
  v.nullish(
    v.array(
      object({
        command: v.pipe(
          v.string(),
          v.regex(/\S/, 'must not be empty'),
          v.excludes('\0', 'must not hold a NUL character'),
        ),
        timeout: v.pipe(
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
        ),
        filter: v.nullish(object({ what, when: v.nullish(v.picklist(['before', 'after'])) })),
      }),
    ),
  );

export const slugSchema = v.pipe(v.string(), v.regex(/^\S+$/, 'must be one word'));

const roleSchema = object({
  slug: slugSchema,
  hooks: v.nullish(
    object({
      onBrain: v.nullish(
        object({
          onBoot: hooksSchema(v.picklist(['SessionStart', 'PreCompact', 'PostCompact', '*'])),
          onTalk: hooksSchema(v.string()),
          onTool: hooksSchema(v.pipe(v.string(), v.check(isPattern, 'must be tool names or a valid regex'))),
          onStop: hooksSchema(v.string()),
        }),
      ),
    }),
  ),
});

type ValidHook = NonNullable<v.InferOutput<ReturnType<typeof hooksSchema>>>[number];

const asDeclared = (event: BrainHookEvent, { command, timeout, filter }: ValidHook): DeclaredCommand => ({
  event,
  command,
  timeout,
  ...(filter && { filter: { what: filter.what || '*', ...(filter.when && { when: filter.when }) } }),
});

/** one command twice at the same moment is one hook, with the longer timeout */
const withoutRepeats = (hooks: DeclaredCommand[]): DeclaredCommand[] => {
  const byIdentity = new Map<string, DeclaredCommand>();
  for (const hook of hooks) {
    const { event, matcher } = slotOf(hook);
    const key = `${event}\0${normalizeMatcher(matcher)}\0${hook.command}`;
    if (hook.timeout > (byIdentity.get(key)?.timeout ?? 0)) byIdentity.set(key, hook);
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
