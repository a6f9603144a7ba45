import { stripComments } from 'jsonc-parser';
import { isRoleAuthor } from '../domain/author';
import type { InputError } from '../domain/errors';
import { isNewerFormat, isWritableFormat, LOCK_FILE, RUNTIME_FOLDER } from '../domain/Lock';
import type { Plan } from '../domain/Plan';
import { drift, type Problem } from '../domain/Problem';
import { type FileChange, type Snapshot, withChanges } from '../domain/Snapshot';
import { isRecord } from '../domain/values';
import { readSides } from '../support/conflictSides';
import { parseJsonDocument } from '../support/JsonDocument';
import { type Configs, readConfigs } from './readConfigs';
import type { Survey } from './survey';

/** a JSON file that a merge left unsettled, as it stands and as each side has it */
interface Conflict {
  path: string;
  text: string;
  ours: string;
  theirs: string;
  error: InputError;
}

/** the configs as our side of a merge has them, and what it takes to compare the other side */
export interface MergingConfigs extends Configs {
  merge?: { conflicts: Conflict[]; theirs: Configs };
}

/** none where a side is no valid JSON: the file then stays as it is, and is an error for whoever needs it */
const findSides = (path: string, configs: Configs): Conflict[] => {
  let text: string;
  try {
    text = configs.files.text(path) as string;
  } catch {
    return [];
  }
  const sides = readSides({ file: path, text });
  if (!sides) return [];
  const { ours, theirs, error } = sides;
  // the lock file is written anew, so it is read only to learn which roles own hooks
  if (path === LOCK_FILE) return [{ path, text, error, ours: ours ?? theirs ?? '', theirs: theirs ?? '' }];
  return ours !== null && theirs !== null ? [{ path, text, error, ours, theirs }] : [];
};

/** as `readConfigs`, but through conflict markers; a role that owns hooks on either side counts as an owner */
export const readMergingConfigs = async ({ snapshot }: { snapshot: Snapshot }): Promise<MergingConfigs> => {
  const configs = await readConfigs({ snapshot });
  const conflicts = configs.paths
    .filter((path) => /\.jsonc?$/.test(path) && !path.startsWith(RUNTIME_FOLDER))
    .flatMap((path) => findSides(path, configs));
  if (conflicts.length === 0) return configs;

  const readSide = (side: 'ours' | 'theirs'): Promise<Configs> => {
    const changes = conflicts.map((conflict) => ({
      path: conflict.path,
      before: null,
      after: conflict[side],
    }));
    return readConfigs({ snapshot: withChanges(snapshot, changes) });
  };
  const [ours, theirs] = await Promise.all([readSide('ours'), readSide('theirs')]);
  return {
    ...ours,
    merge: { conflicts, theirs },
    open: (adapter) => {
      const opened = ours.open(adapter);
      return { ...opened, owners: [...opened.owners, ...theirs.open(adapter).owners] };
    },
    lock: () => ({ ...ours.lock(), hooks: { ...theirs.lock().hooks, ...ours.lock().hooks } }),
  };
};

// both plans put an owned entry where it belongs, but keep a matcher that its event ignores
const asGroupOfOne = (group: Record<string, unknown>, hook: unknown): object => ({
  ...group,
  // a plan that widens a matcher writes `*`, where a new entry has none
  matcher: isRecord(hook) && isRoleAuthor(hook.author) ? null : group.matcher || '*',
  hooks: hook,
});

/** one text for values that differ only in the order of their keys and hooks, or in how the hooks are grouped */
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
 * .what = plans both sides of a merge, and writes our side's result over the markers
 * .why = a conflict lies only in what we own exactly when a sync makes its two sides the same
 */
export const planThroughConflicts = (survey: Survey, planSide: (survey: Survey) => Plan): Plan => {
  const { merge } = survey.configs;
  if (!merge) return planSide(survey);
  const plan = planSide(survey);
  const other = planSide({ ...survey, configs: merge.theirs });
  // a conflict in the file of a brain that is left alone stops nothing
  const planned = new Set([
    LOCK_FILE,
    ...survey.brains.flatMap(({ config }) => config.files),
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
  // each keeps its place in the plan, where the runtime and the lock file come before the entries that need them
  const changes = new Map(
    [...plan.changes, ...resolved.map(([, change]) => change)].map((change) => [change.path, change]),
  );
  return {
    ...plan,
    // the other findings in these files would give the lines of one side, which is not what the user sees
    findings: [...resolved.map(([finding]) => finding), ...plan.findings.filter(({ file }) => isClean(file))],
    changes: [...changes.values()],
  };
};
