import { reachOf } from '../adapters/reachOf';
import type { Agent } from '../domain/Agent';
import { nativeNameOf } from '../domain/AgentWire';
import { type DeclaredHook, describeSource, isCommand, isMeantFor, timeoutOf } from '../domain/DeclaredRole';
import { describeSlot, slotOf } from '../domain/events';
import { isCertain, type Problem } from '../domain/Problem';
import { groupBy } from '../domain/values';
import { type Examination, examineHooks, listWithoutTranscript } from '../health/examineHooks';
import type { Hook } from '../health/Hook';
import type { ReadHook } from '../health/judgeCommand';
import { toHealth } from '../health/judgeHealth';
import { runsIn } from '../health/judgeOverlap';
import { healthInputOf, type ProjectInput, withHealth } from './checkProject';
import { nameOf } from './planBrains';
import { planSync } from './planSync';
import { type Survey, surveyProject } from './survey';

/** how a hook fares in one agent */
export interface ListedReach {
  /** the agent's own names for the events; none where the hook does not fire there */
  events: string[];
  /** what of it the agent cannot do */
  gap: string | null;
  /** why it cannot run there, though it should */
  broken: string | null;
  /** it is not meant for this agent */
  isExcepted: boolean;
}

export interface ListedHook {
  /** the command, or the handler's id */
  name: string;
  on: string;
  /** seconds; null for a handler, and for a hand-written hook */
  timeout: number | null;
  brains: Record<string, ListedReach>;
}

export interface Listing {
  inSync: boolean;
  brains: {
    id: string;
    name: string;
    configFile: string | null;
    trust: string;
    versionTried: string | null;
  }[];
  roles: { author: string; source: string; hooks: ListedHook[] }[];
  handWritten: { file: string; hooks: ListedHook[] }[];
  broken: Problem[];
  notices: Problem[];
}

const NOT_MEANT: ListedReach = { events: [], gap: null, broken: null, isExcepted: true };

const whyBroken = (hook: Hook | undefined): string | undefined => hook?.issues.find(isCertain)?.message;

const listRoleHooks = (
  { brains: bound, settings }: Survey,
  columns: Agent[],
  examination: Examination,
): ((hook: DeclaredHook) => ListedHook) => {
  const judgedOf = new Map<object, ReadHook>(examination.hooks.map((hook) => [hook.fields, hook]));
  const stopsOurs = examination.configIssues.filter(({ stops }) =>
    stops?.some(({ origin }) => origin === 'owned'),
  );
  return (hook) => {
    const judged = judgedOf.get(hook);
    const withoutTranscript = judged ? listWithoutTranscript(judged, examination).map(({ id }) => id) : [];
    const reachIn = (adapter: Agent): ListedReach => {
      if (!bound.includes(adapter) || (isCommand(hook) && !isMeantFor(hook, adapter))) return NOT_MEANT;
      const { events, gap } = reachOf(adapter, hook, settings.guard);
      return {
        events: events.flatMap((event) => nativeNameOf(adapter, event) ?? []),
        gap:
          gap ??
          (withoutTranscript.includes(adapter.id) ? "gives no transcript in Claude Code's format" : null),
        broken: whyBroken(judged) ?? stopsOurs.find(({ agent }) => agent.id === adapter.id)?.message ?? null,
        isExcepted: false,
      };
    };
    return {
      name: nameOf(hook),
      on: isCommand(hook) ? describeSlot(slotOf(hook)) : hook.events.join(' '),
      timeout: isCommand(hook) ? timeoutOf(hook) : null,
      brains: Object.fromEntries(columns.map((adapter) => [adapter.id, reachIn(adapter)])),
    };
  };
};

const listHandWritten = (
  columns: Agent[],
  { hooks, inUse, configIssues }: Examination,
): Listing['handWritten'] => {
  // an examined hook is a copy of its entry, with the same list of issues
  const stopped = new Map(
    configIssues.flatMap(({ stops = [], message }) => stops.map(({ issues }) => [issues, message] as const)),
  );
  const list = (hook: ReadHook): ListedHook => {
    const broken = whyBroken(hook) ?? stopped.get(hook.issues) ?? null;
    const reachIn = ({ id }: Agent): ListedReach => {
      const runs = inUse.some(
        (agent) =>
          agent.id === id &&
          runsIn(hook, agent, []) &&
          (agent === hook.agent || nativeNameOf(agent, hook.event as never)),
      );
      return runs ? { events: [hook.event], gap: null, broken, isExcepted: false } : NOT_MEANT;
    };
    const brains = Object.fromEntries(columns.map((adapter) => [adapter.id, reachIn(adapter)]));
    return { name: hook.name, on: describeSlot(hook), timeout: null, brains };
  };
  const byFile = groupBy(
    hooks.filter(({ origin }) => origin === 'hand-written'),
    ({ file }) => file,
  );
  return Array.from(byFile, ([file, own]) => ({ file, hooks: own.map(list) }));
};

/** every hook, declared or hand-written, and where it fires in each agent */
export const listHooks = async (input: ProjectInput): Promise<Listing> => {
  const survey = await surveyProject({ ...input, needsNoRole: true });
  const healthInput = healthInputOf(survey, input);
  const examination = await examineHooks(healthInput);
  const { findings, notices, remarks, broken } = withHealth(
    planSync(survey),
    toHealth(examination, healthInput.allowBroken),
  );
  const columns = [
    ...survey.brains,
    ...examination.inUse.filter(({ id }) => !healthInput.bound.includes(id)),
  ];
  const listHook = listRoleHooks(survey, columns, examination);
  return {
    inSync: findings.length === 0,
    brains: [
      ...columns.map(({ id, name, configFile, trust, versionTried }) => ({
        id,
        name,
        configFile,
        trust,
        versionTried,
      })),
      ...survey.supplied.map(({ id, supplier }) => ({
        id,
        name: id,
        configFile: null,
        trust: `see ${supplier.name}, which supplies it`,
        versionTried: null,
      })),
    ],
    roles: survey.roles.map(({ author, source, hooks }) => ({
      author,
      source: describeSource(source),
      hooks: hooks.map(listHook),
    })),
    handWritten: listHandWritten(columns, examination),
    broken,
    // the table shows the gaps itself
    notices: [...notices, ...remarks.filter(({ kind }) => kind !== 'unsupported')],
  };
};
