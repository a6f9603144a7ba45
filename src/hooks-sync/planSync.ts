import { mentionsRuntime } from '../adapters/shared/runtimeCommand';
import { isRhachetsOwnAuthor, RUNTIME_AUTHOR } from '../domain/author';
import type { BrainAdapter } from '../domain/BrainAdapter';
import type { HooksByAuthor } from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import { describeNewerFormat, isNewerFormat, LOCK_FILE, RUNTIME_FOLDER } from '../domain/Lock';
import { MAX_JSON_LENGTH } from '../domain/limits';
import { joinPlanParts, type Plan } from '../domain/Plan';
import { isRemark, notice } from '../domain/Problem';
import type { FileChange } from '../domain/Snapshot';
import { planThroughConflicts } from './mergeConflicts';
import { planBrains } from './planBrains';
import { planRuntime } from './planRuntime';
import type { Configs } from './readConfigs';
import { planSuppliedBrain } from './suppliers/planSuppliedBrain';
import type { Survey } from './survey';

const hooksOf = ({ roles, frozen, configs }: Survey): HooksByAuthor => ({
  ...Object.fromEntries(roles.map(({ author, hooks }) => [author, hooks])),
  ...Object.fromEntries(
    Object.entries(configs.lock().hooks).filter(([author]) => isRhachetsOwnAuthor(author)),
  ),
  ...Object.fromEntries(frozen.map((author) => [author, configs.lock().hooks[author] ?? []])),
});

/** why the lock file, the committed runtime and all that calls it are another version's affair, if they are */
const whyLeftAlone = ({ configs, runtime, brains }: Survey): string | undefined => {
  const { document } = configs.lock();
  if (!isNewerFormat(document.value))
    return runtime.isFormat1
      ? "the project's rhachet-hooks is of format 1, whose hooks run only after an install: upgrade the package, and run `rhachet-hooks sync`"
      : undefined;
  const why = `it ${describeNewerFormat(document.value.formatVersion)}`;
  if (!brains.some(({ runsCommandsItself }) => runsCommandsItself))
    throw new InputError(why, { file: LOCK_FILE });
  return why;
};

const listCallers = (configs: Configs, changes: FileChange[]): string[] => {
  const textOf = (path: string): string | null => {
    try {
      const change = changes.find((change) => change.path === path);
      return change ? change.after : configs.files.text(path);
    } catch {
      // the file of a brain that is left alone stops nothing
      return null;
    }
  };
  return [...new Set([...configs.paths, ...changes.map(({ path }) => path)])].filter(
    (path) => path !== LOCK_FILE && !path.startsWith(RUNTIME_FOLDER) && mentionsRuntime(textOf(path) ?? ''),
  );
};

const planFiles = (survey: Survey): Plan => {
  const { configs } = survey;
  const leftAlone = whyLeftAlone(survey);
  const isOursToPlan = ({ runsCommandsItself }: BrainAdapter): boolean => runsCommandsItself || !leftAlone;
  const brains = survey.brains.filter(isOursToPlan);
  const frozen = new Set(leftAlone ? [...survey.frozen, RUNTIME_AUTHOR] : survey.frozen);

  const hooks = hooksOf(survey);
  const { parts: ofBrains, bound } = planBrains({
    configs,
    brains,
    pruned: survey.pruned.filter(isOursToPlan),
    hooks,
    isFrozen: ({ author }) => frozen.has(author) || isRhachetsOwnAuthor(author),
    needsAnchor: survey.needsAnchor,
    isKnownByFile: survey.areBrainsDetected,
    // the first release wrote no switch for it, and its `sync` could not fix that drift
    failMode: survey.runtime.isFormat1 ? undefined : survey.settings.failMode,
  });
  const needsRuntime = configs.lock().exists || bound.length > 0 || brains.length < survey.brains.length;
  const parts = joinPlanParts([
    {
      notices:
        leftAlone && needsRuntime
          ? [notice('runtime-kept', `${leftAlone}. The runtime's files are left alone.`, { file: LOCK_FILE })]
          : [],
    },
    { notices: survey.notices },
    // first, so that it is written before any entry that needs it
    leftAlone ? {} : planRuntime({ ...survey, hooks, bound }),
    ...ofBrains,
    ...survey.supplied.map((brain) => planSuppliedBrain({ brain, hooks, frozen })),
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
    brains: [...brains, ...survey.supplied].map(({ id }) => id),
    callers: bound.length > 0 ? listCallers(configs, parts.changes) : [],
  };
};

/** pure: declarations and file texts in; findings, notices and new file texts out */
export const planSync = (survey: Survey): Plan => planThroughConflicts(survey, planFiles);
