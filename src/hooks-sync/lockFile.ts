import { isDeepStrictEqual } from 'node:util';
import { describeDrift } from '../adapters/table/describeDrift';
import type { WantedEntry } from '../adapters/table/HookTable';
import { pairEntries } from '../adapters/table/pairEntries';
import { type HooksByAuthor, isCommand, optionsOf, variantOf } from '../domain/DeclaredRole';
import { slotOf } from '../domain/events';
import { LOCK_FILE, LOCK_FORMAT_VERSION, type Lock } from '../domain/Lock';
import type { PlanPart } from '../domain/Plan';
import { drift, type Problem } from '../domain/Problem';
import type { Settings } from '../domain/Settings';
import type { OpenedLock } from '../project/openLock';
import type { JsonDocument, JsonPath } from '../support/JsonDocument';
import { formatJsonFile } from '../support/layOutJson';
import { eolOf } from '../support/text';

const entriesOf = (hooks: HooksByAuthor): (WantedEntry & { path: JsonPath })[] =>
  Object.entries(hooks).flatMap(([author, list]) =>
    list.map((hook, index) => ({
      author,
      path: ['hooks', author, index],
      ...(isCommand(hook)
        ? {
            ...slotOf(hook),
            command: hook.command,
            variant: variantOf(hook),
            value: { timeout: hook.timeout, ...optionsOf(hook) },
          }
        : {
            event: hook.events.join(', '),
            matcher: '*',
            command: hook.handler,
            value: { rules: hook.rules },
          }),
    })),
  );

/** Finds the drift in a store that keeps declarations as they are: the lock file, or a supplier's DAO. */
export const compareHooks = (input: {
  found: HooksByAuthor;
  wanted: HooksByAuthor;
  document: Pick<JsonDocument, 'file' | 'lineOf'>;
}): Problem[] =>
  describeDrift({
    pairing: pairEntries({ found: entriesOf(input.found), wanted: entriesOf(input.wanted) }),
    document: input.document,
    placeOf: ({ author }) => author,
    pathOf: (author) => ['hooks', author],
    isActive: (author) => Object.hasOwn(input.wanted, author),
  });

const NOT_LOCKED = 'is declared but not in the lock file, so the runtime never runs it';

const PROBLEM_OF_KEY = {
  formatVersion: 'has an older format than the runtime that the project should have',
  runtime: 'names another runtime than the project should have',
  settings: 'has other settings than the project, and the hooks follow the lock file',
} as const;
const HEAD_KEYS = Object.keys(PROBLEM_OF_KEY) as (keyof typeof PROBLEM_OF_KEY)[];

const findingOnFile = (
  code: 'lock-missing' | 'lock-outdated' | 'lock-unneeded',
  line: number | null,
  message: string,
): Problem => drift(code, { file: LOCK_FILE, line, message });

/** The settings as the lock file reads back, with no key for one that is not set. */
export const runtimeSettingsOf = ({ failMode, guard, audit, disable }: Settings): Lock['settings'] =>
  JSON.parse(
    JSON.stringify({ failMode, guard, audit, disable } satisfies Record<keyof Lock['settings'], unknown>),
  );

/** The lock file lists each author's hooks in their declared order, in which their output is joined. */
export const planLock = (
  input: Pick<Lock, 'hooks' | 'runtime'> & { lock: OpenedLock; settings: Settings; format?: number },
): Partial<PlanPart> => {
  const { document, exists } = input.lock;
  const sorted = Object.entries(input.hooks)
    .filter(([, hooks]) => hooks.length > 0)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const wanted: Lock = {
    formatVersion: input.format ?? LOCK_FORMAT_VERSION,
    runtime: input.runtime,
    settings: runtimeSettingsOf(input.settings),
    hooks: Object.fromEntries(sorted),
  };
  if (JSON.stringify(document.value) === JSON.stringify(wanted) || isDeepStrictEqual(document.value, wanted))
    return {};

  const findings = compareHooks({ found: input.lock.hooks, wanted: input.hooks, document }).map((finding) =>
    finding.kind === 'missing' ? { ...finding, message: NOT_LOCKED } : finding,
  );
  const key = HEAD_KEYS.find((key) => !isDeepStrictEqual(document.value[key], wanted[key]));
  if (key && input.lock.format)
    findings.push(findingOnFile('lock-outdated', document.lineOf([key]), PROBLEM_OF_KEY[key]));
  if (findings.length === 0)
    findings.push(
      exists
        ? findingOnFile(
            'lock-outdated',
            1,
            'lists the hooks otherwise than they are declared, such as in another order',
          )
        : findingOnFile('lock-missing', null, 'a config calls the runtime, which has no list of hooks'),
    );
  const after = formatJsonFile(wanted, eolOf(document.original));
  return { findings, changes: [{ path: LOCK_FILE, before: document.original, after }] };
};

export const planLockRemoval = ({ document }: OpenedLock): Partial<PlanPart> => ({
  findings: [findingOnFile('lock-unneeded', 1, 'is no longer needed, as no config calls the runtime')],
  changes: [{ path: LOCK_FILE, before: document.original, after: null }],
});
