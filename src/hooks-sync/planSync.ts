import { isRhachetsOwnAuthor, RUNTIME_AUTHOR } from '../domain/author';
import type { BrainAdapter } from '../domain/BrainAdapter';
import type { HooksByAuthor } from '../domain/DeclaredRole';
import { DoubtError } from '../domain/errors';
import { joinPlanParts, type Notice, type PlanPart } from '../domain/Finding';
import { describeFormatGap, LOCK_FILE } from '../domain/Lock';
import { MAX_JSON_LENGTH } from '../domain/limits';
import type { Plan } from '../domain/Plan';
import { planBrains } from './planBrains';
import { planLock, planLockRemoval } from './planLock';
import type { Survey } from './Survey';
import { planSuppliedBrain } from './suppliers/planSuppliedBrain';

const hooksOf = ({ roles, held, configs }: Survey): HooksByAuthor => ({
  ...Object.fromEntries(roles.map(({ author, hooks }) => [author, hooks])),
  ...Object.fromEntries(
    Object.entries(configs.lock().hooks).filter(([author]) => isRhachetsOwnAuthor(author)),
  ),
  ...Object.fromEntries(held.map((author) => [author, configs.lock().hooks[author] ?? []])),
});

/** a lock of another format is another version's affair, and so is all that calls `run` */
const leaveRuntimeAlone = ({ brains, configs }: Survey): { brains: BrainAdapter[]; notices: Notice[] } => {
  const message = describeFormatGap(configs.lock().otherFormat);
  const direct = brains.filter(({ runsCommandsItself }) => runsCommandsItself);
  if (direct.length === 0) throw new DoubtError(`it ${message}`, { file: LOCK_FILE });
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
  const held = new Set(isOtherFormat ? [...survey.held, RUNTIME_AUTHOR] : survey.held);

  const hooks = hooksOf(survey);
  const { parts: ofBrains, isRuntimeCalled } = planBrains({
    configs,
    brains,
    hooks,
    isHeld: ({ author }) => held.has(author) || isRhachetsOwnAuthor(author),
    isKnownByFile: survey.areBrainsDetected,
  });
  const parts = joinPlanParts([
    { notices: [...notices, ...survey.notices] },
    // first, so that it is written before any entry that needs it
    isOtherFormat ? {} : planLockFile(survey, hooks, isRuntimeCalled),
    ...ofBrains,
    ...survey.supplied.map((brain) => planSuppliedBrain({ brain, hooks, held })),
  ]);
  const oversized = parts.changes.find(({ after }) => (after?.length ?? 0) > MAX_JSON_LENGTH);
  if (oversized)
    throw new DoubtError(`with these hooks, it would pass the limit of ${MAX_JSON_LENGTH / 2 ** 20} MB`, {
      file: oversized.path,
      mend: 'declare fewer hooks, or move long commands into scripts',
    });
  return {
    ...parts,
    roles: survey.roles.map(({ author, source, hooks }) => ({ author, source, hooks: hooks.length })),
    brains: [...brains, ...survey.supplied].map(({ id }) => id),
  };
};
