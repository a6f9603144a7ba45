import { stripComments } from 'jsonc-parser';
import { isRoleAuthor } from '../domain/author';
import { isNewerFormat, isWritableFormat, LOCK_FILE } from '../domain/Lock';
import type { Plan } from '../domain/Plan';
import { drift, type Problem } from '../domain/Problem';
import type { FileChange } from '../domain/Snapshot';
import { isRecord } from '../domain/values';
import { parseJsonDocument } from '../support/JsonDocument';
import type { Survey } from './survey';

// Both plans put an owned entry where it belongs, but they keep a matcher that its event ignores.
const asGroupOfOne = (group: Record<string, unknown>, hook: unknown): object => ({
  ...group,
  // A plan that widens a matcher writes `*`, whereas a new entry has none.
  matcher: isRecord(hook) && isRoleAuthor(hook.author) ? null : group.matcher || '*',
  hooks: hook,
});

/** Gives the same text for values that differ only in the order of keys and hooks, or in how hooks are grouped. */
const meaningOf = (value: unknown): string => {
  if (isRecord(value))
    return `{${Object.entries(value)
      .map(([key, child]) => `${JSON.stringify(key)}:${meaningOf(child)}`)
      .sort()}}`;
  if (!Array.isArray(value) || !value.every(isRecord)) return JSON.stringify(value);
  const ungrouped = value.flatMap((item) =>
    Array.isArray(item.hooks) ? item.hooks.map((hook) => asGroupOfOne(item, hook)) : item,
  );
  return `[${ungrouped.map(meaningOf).sort()}]`;
};

const commentsOf = (text: string): string => {
  const blanked = stripComments(text, ' ');
  return text.replace(/\S/g, (character, at) => (blanked[at] === ' ' ? character : '')).replace(/\s/g, '');
};

const resultOf = (input: { plan: Plan; path: string; unchanged: string }): string | null => {
  const change = input.plan.changes.find(({ path }) => path === input.path);
  return change ? change.after : input.unchanged;
};

const isSame = (path: string, ours: string | null, theirs: string | null): boolean => {
  const [a, b] = [ours, theirs].map(
    (text) =>
      meaningOf(parseJsonDocument({ file: path, text, allowsComments: true }).value) + commentsOf(text ?? ''),
  );
  return a === b;
};

/**
 * .what = Plans both sides of a merge, and writes our side's result over the markers.
 * .why = A conflict lies only in what we own exactly when a sync makes its two sides the same.
 */
export const planThroughConflicts = (survey: Survey, planSide: (survey: Survey) => Plan): Plan => {
  const { merge } = survey.configs;
  if (!merge) return planSide(survey);
  const plan = planSide(survey);
  const other = planSide({ ...survey, configs: merge.theirs });
  // A conflict in the file of an agent that is left alone stops nothing.
  const planned = new Set([
    LOCK_FILE,
    ...survey.agents.flatMap(({ config }) => config.files),
    ...plan.changes.map(({ path }) => path),
  ]);
  const conflicts = merge.conflicts.filter(({ path }) => planned.has(path));
  const isLockOurs =
    (!survey.otherRuntime || isWritableFormat(survey.otherRuntime.format)) &&
    ![survey.configs, merge.theirs].some((side) => isNewerFormat(side.lock().document.value));

  const resolved = conflicts.map(({ path, text, error, ours, theirs }): [Problem, FileChange] => {
    const after = resultOf({ plan, path, unchanged: ours });
    const isWrittenAnew = path === LOCK_FILE && isLockOurs;
    if (!isWrittenAnew && !isSame(path, after, resultOf({ plan: other, path, unchanged: theirs })))
      throw error;
    const cause = error.code === 'conflict' ? 'a merge conflict' : 'an event twice, as a merge leaves it,';
    const message = `has ${cause} only in generated hooks, which \`sync\` resolves`;

    return [
      drift('merge-conflict', { file: path, line: error.line, message }),
      { path, before: text, after },
    ];
  });
  const isClean = (path: string): boolean => !conflicts.some((conflict) => conflict.path === path);
  // Each change keeps its place, so the runtime and the lock file are written before the entries that need them.
  const changes = new Map(
    [...plan.changes, ...resolved.map(([, change]) => change)].map((change) => [change.path, change]),
  );
  return {
    ...plan,
    // The other findings in these files would give the lines of one side, which the user does not see.
    findings: [...resolved.map(([finding]) => finding), ...plan.findings.filter(({ file }) => isClean(file))],
    changes: [...changes.values()],
  };
};
