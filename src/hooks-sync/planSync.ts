import { mentionsRuntime } from '../adapters/shared/runtimeCommand';
import { isRhachetsOwnAuthor } from '../domain/author';
import type { HooksByAuthor } from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import { LOCK_FILE, RUNTIME_FOLDER } from '../domain/Lock';
import { MAX_JSON_LENGTH } from '../domain/limits';
import { joinPlanParts, type Plan } from '../domain/Plan';
import { isRemark } from '../domain/Problem';
import type { FileChange } from '../domain/Snapshot';
import type { Configs } from '../project/readConfigs';
import { planThroughConflicts } from './mergeConflicts';
import { planWithRuntime } from './planWithRuntime';
import { planSuppliedAgent } from './suppliers/planSuppliedAgent';
import type { Survey } from './survey';

const hooksOf = ({ roles, frozen, configs }: Survey): HooksByAuthor => ({
  ...Object.fromEntries(roles.map(({ author, hooks }) => [author, hooks])),
  ...Object.fromEntries(
    Object.entries(configs.lock().hooks).filter(([author]) => isRhachetsOwnAuthor(author)),
  ),
  ...Object.fromEntries(frozen.map((author) => [author, configs.lock().hooks[author] ?? []])),
});

const listCallers = (configs: Configs, changes: FileChange[]): string[] => {
  const textOf = (path: string): string | null => {
    try {
      const change = changes.find((change) => change.path === path);
      return change ? change.after : configs.files.text(path);
    } catch {
      // The file of an agent that is left alone stops nothing.
      return null;
    }
  };
  return [...new Set([...configs.paths, ...changes.map(({ path }) => path)])].filter(
    (path) => path !== LOCK_FILE && !path.startsWith(RUNTIME_FOLDER) && mentionsRuntime(textOf(path) ?? ''),
  );
};

const planFiles = (survey: Survey): Plan => {
  const { configs, agents } = survey;
  const frozen = new Set(survey.frozen);
  const hooks = hooksOf(survey);
  const { bound, ...ofAgents } = planWithRuntime({
    ...survey,
    hooks,
    isFrozen: ({ author }) => frozen.has(author) || isRhachetsOwnAuthor(author),
    guard: survey.settings.guard,
    isKnownByFile: survey.areAgentsDetected,
  });
  const parts = joinPlanParts([
    { notices: survey.notices },
    ofAgents,
    survey.unnamedCopies ?? {},
    ...survey.supplied.map((supplied) => planSuppliedAgent({ agent: supplied, hooks, frozen })),
  ]);
  const oversized = parts.changes.find(({ after }) => (after?.length ?? 0) > MAX_JSON_LENGTH);
  if (oversized)
    throw new InputError(`with these hooks, it would pass the limit of ${MAX_JSON_LENGTH / 2 ** 20} MB`, {
      file: oversized.path,
      fix: 'declare fewer hooks, or move long commands into scripts',
    });
  return {
    ...parts,
    notices: parts.notices.filter((notice) => !isRemark(notice)),
    remarks: parts.notices.filter(isRemark),
    roles: survey.roles.map(({ author, source, hooks }) => ({ author, source, hooks: hooks.length })),
    brains: [...agents, ...survey.supplied.filter(({ isDropped }) => !isDropped)].map(({ id }) => id),
    disabled: survey.roles.reduce((sum, { disabled = 0 }) => sum + disabled, 0),
    runtimeVersion: configs.lock().runtime?.version ?? null,
    callers: bound.length > 0 ? listCallers(configs, parts.changes) : [],
  };
};

/** Planning is pure: declarations and file texts go in, and findings, notices and new file texts come out. */
export const planSync = (survey: Survey): Plan => planThroughConflicts(survey, planFiles);
