import * as v from 'valibot';
import { slotOf } from '../domain/AgentEvent';
import { BRAIN_HOOK_EVENTS, type BrainHookEvent } from '../domain/BrainHookEvent';
import type { DeclaredCommand, DeclaredHook } from '../domain/DeclaredRole';
import { isRecord } from '../domain/isRecord';
import { formatJsonPath, type JsonPath } from '../domain/json/JsonDocument';
import { MAX_HOOK_SECONDS } from '../domain/limits';
import { namesInMatcher, normalizeMatcher } from '../domain/matcher';
import { describeIssue } from './describeIssue';
import { toSeconds } from './toSeconds';
import { warnAboutRole } from './warnAboutRole';

/** a role's declarations as plain data; with a `flaw`, it has no hooks and must not be used */
export interface ParsedRole {
  slug: string;
  hooks: DeclaredHook[];
  warnings: string[];
  flaw?: { path: JsonPath; message: string };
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
      flaw: { path, message: `${formatJsonPath(path) || 'the role'} ${problem}` },
    };
  }
  const { slug, hooks } = result.output;
  const declared = BRAIN_HOOK_EVENTS.flatMap((event) =>
    (hooks?.onBrain?.[event] ?? []).map((hook) => asDeclared(event, hook)),
  );
  return { slug, hooks: withoutRepeats(declared), warnings: warnAboutRole({ role, declared }) };
};
