import { isRhachetsOwnAuthor, RUNTIME_AUTHOR } from '../domain/author';
import type { BrainAdapter } from '../domain/BrainAdapter';
import type { HooksByAuthor } from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import { describeFormatGap, LOCK_FILE } from '../domain/Lock';
import { MAX_JSON_LENGTH } from '../domain/limits';
import { joinPlanParts, type Notice, type Plan, type PlanPart } from '../domain/Plan';
import { planLock, planLockRemoval } from './lockFile';
import { planBrains } from './planBrains';
import { planSuppliedBrain } from './planSuppliedBrain';
import type { Survey } from './survey';

const hooksOf = ({ roles, frozen, configs }: Survey): HooksByAuthor => ({
  ...Object.fromEntries(roles.map(({ author, hooks }) => [author, hooks])),
  ...Object.fromEntries(
    Object.entries(configs.lock().hooks).filter(([author]) => isRhachetsOwnAuthor(author)),
  ),
  ...Object.fromEntries(frozen.map((author) => [author, configs.lock().hooks[author] ?? []])),
});

/** a lock of another format is another version's affair, and so is all that calls `run` */
const leaveRuntimeAlone = ({ brains, configs }: Survey): { brains: BrainAdapter[]; notices: Notice[] } => {
  const message = describeFormatGap(configs.lock().otherFormat);
  const direct = brains.filter(({ runsCommandsItself }) => runsCommandsItself);
  if (direct.length === 0) throw new InputError(`it ${message}`, { file: LOCK_FILE });
  return {
    brains: direct,
    notices: [
      { kind: 'format', file: LOCK_FILE, message: `it ${message}. The runtime's files are left alone.` },
    ],
  };
};

const planLockFile = (survey: Survey, hooks: HooksByAuthor, isCalled: boolean): Partial<PlanPart> => {
  const lock = survey.configs.lock();
  if (!isCalled && !lock.exists) return {};
  return !isCalled && survey.prune ? planLockRemoval(lock) : planLock({ lock, hooks });
};

/** pure: declarations and file texts in; findings, notices and new file texts out */
export const planSync = (survey: Survey): Plan => {
  const { configs } = survey;
  const isOtherFormat = configs.lock().otherFormat !== null;
  const { brains, notices } = isOtherFormat
    ? leaveRuntimeAlone(survey)
    : { brains: survey.brains, notices: [] };
  const frozen = new Set(isOtherFormat ? [...survey.frozen, RUNTIME_AUTHOR] : survey.frozen);

  const hooks = hooksOf(survey);
  const { parts: ofBrains, isRuntimeCalled } = planBrains({
    configs,
    brains,
    hooks,
    isFrozen: ({ author }) => frozen.has(author) || isRhachetsOwnAuthor(author),
    isKnownByFile: survey.areBrainsDetected,
    failMode: survey.settings.failMode,
  });
  const parts = joinPlanParts([
    { notices: [...notices, ...survey.notices] },
    // first, so that it is written before any entry that needs it
    isOtherFormat ? {} : planLockFile(survey, hooks, isRuntimeCalled),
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
    roles: survey.roles.map(({ author, source, hooks }) => ({ author, source, hooks: hooks.length })),
    brains: [...brains, ...survey.supplied].map(({ id }) => id),
  };
};
