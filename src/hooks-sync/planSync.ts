import { registry } from '../adapters/registry';
import type { AgentEvent } from '../domain/AgentEvent';
import { RUNTIME_AUTHOR } from '../domain/author';
import type { BrainAdapter } from '../domain/BrainAdapter';
import { type DeclaredHook, type HooksByAuthor, isCommand } from '../domain/DeclaredRole';
import { DoubtError } from '../domain/errors';
import { joinPlanParts, type Notice, type PlanPart } from '../domain/Finding';
import { describeFormatGap, LOCK_FILE } from '../domain/Lock';
import type { Plan } from '../domain/Plan';
import { bindBrain, groupAlike } from './bindBrain';
import { planLock, planLockRemoval } from './planLock';
import type { Survey } from './Survey';

// the agent's own limit on `run` is only a backstop, and a constant one keeps the entries, and their approvals, stable
const RUNTIME_SECONDS = 600;

const runtimeTimeoutOf = (hooks: DeclaredHook[]): number => {
  const longest = hooks.reduce((most, hook) => (isCommand(hook) ? Math.max(most, hook.timeout) : most), 0);
  return Math.ceil((longest + 10) / RUNTIME_SECONDS) * RUNTIME_SECONDS;
};

const hooksOf = ({ roles, held, configs }: Survey): HooksByAuthor => ({
  ...Object.fromEntries(roles.map(({ author, hooks }) => [author, hooks])),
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
  const allHooks = Object.values(hooks).flat();
  const alike = groupAlike(allHooks);
  const bindings = new Map(brains.map((adapter) => [adapter, bindBrain({ adapter, alike })]));
  const eventsOf = (adapter: BrainAdapter): AgentEvent[] | undefined => bindings.get(adapter)?.runtimeEvents;
  // a brain that is left alone stays as bound as its file says
  const bound = registry
    .list()
    .filter((adapter) => eventsOf(adapter)?.length ?? configs.callsRuntime(adapter));

  const shared = {
    hooks,
    runtimeTimeout: runtimeTimeoutOf(allHooks),
    isHeld: (author: string) => held.has(author),
    yieldsTo: bound.flatMap(({ claudeHooksVariable }) => claudeHooksVariable ?? []),
    isKnownByFile: survey.areBrainsDetected,
  };
  const parts = joinPlanParts([
    { notices: [...notices, ...survey.notices] },
    // first, so that it is written before any entry that needs it
    isOtherFormat ? {} : planLockFile(survey, hooks, bound.length > 0),
    ...[...bindings].flatMap(([adapter, { runtimeEvents, notices }]) => [
      configs.open(adapter).plan({ ...shared, runtimeEvents }),
      { notices },
    ]),
  ]);
  return {
    ...parts,
    roles: survey.roles.map(({ author, source, hooks }) => ({ author, source, hooks: hooks.length })),
    brains: brains.map(({ id }) => id),
  };
};
