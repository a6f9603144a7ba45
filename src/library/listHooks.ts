import { reachOf } from '../adapters/reachOf';
import type { Agent } from '../domain/Agent';
import { nativeNameOf } from '../domain/AgentWire';
import { type DeclaredHook, describeSource, isCommand, isMeantFor, timeoutOf } from '../domain/DeclaredRole';
import { describeSlot } from '../domain/events';
import type { ListedHook, ListedReach, Listing } from '../domain/Listing';
import { isCertain } from '../domain/Problem';
import { groupBy } from '../domain/values';
import { type Examination, examineHooks, listLacksOf } from '../health/examineHooks';
import { toHealth } from '../health/judgeHealth';
import { planSync } from '../hooks-sync/planSync';
import { toSurvey } from '../hooks-sync/survey';
import { openFactsCache } from '../project/factsCache';
import type { Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import { refuseEmpty } from '../project/refuseEmpty';
import { runsIn } from '../project/sameJob';
import { withHealth } from './checkProject';

const NOT_MEANT: ListedReach = { events: [], gap: null, broken: null, isExcepted: true };

const whyBroken = (hook: Hook, { issuesOf }: Examination): string | undefined =>
  issuesOf(hook).find(isCertain)?.message;

const listDeclared = (
  hook: Hook,
  { agents, settings }: Project,
  columns: Agent[],
  examination: Examination,
): ListedHook => {
  const declaration = hook.declaration as DeclaredHook;
  const lacks = listLacksOf(hook, examination);
  const reachIn = (agent: Agent): ListedReach => {
    if (!agents.includes(agent) || (isCommand(declaration) && !isMeantFor(declaration, agent)))
      return NOT_MEANT;
    const { events, gap } = reachOf(agent, declaration, settings.guard);
    const stopping = examination.configIssues.find(
      (issue) => issue.agent === agent && issue.stops?.some(({ origin }) => origin === 'owned'),
    );
    return {
      events: events.flatMap((event) => nativeNameOf(agent, event) ?? []),
      gap: gap ?? lacks.find((lack) => lack.agents.includes(agent))?.gap ?? null,
      broken: whyBroken(hook, examination) ?? stopping?.message ?? null,
      isExcepted: false,
    };
  };
  return {
    name: hook.name,
    on: describeSlot(hook),
    timeout: isCommand(declaration) ? timeoutOf(declaration) : null,
    brains: Object.fromEntries(columns.map((agent) => [agent.id, reachIn(agent)])),
  };
};

const listHandWritten = (columns: Agent[], examination: Examination): Listing['handWritten'] => {
  const { hooks, inUse, configIssues } = examination;
  const stopped = new Map(
    configIssues.flatMap(({ stops = [], message }) => stops.map((hook) => [hook, message] as const)),
  );
  const list = (hook: Hook): ListedHook => {
    const broken = whyBroken(hook, examination) ?? stopped.get(hook) ?? null;
    const reachIn = ({ id }: Agent): ListedReach => {
      const runs = inUse.some(
        (agent) =>
          agent.id === id &&
          runsIn(hook, agent, []) &&
          (agent === hook.agent || nativeNameOf(agent, hook.event as never)),
      );
      return runs ? { events: [hook.event], gap: null, broken, isExcepted: false } : NOT_MEANT;
    };
    const brains = Object.fromEntries(columns.map((agent) => [agent.id, reachIn(agent)]));
    return { name: hook.name, on: describeSlot(hook), timeout: null, brains };
  };
  const byFile = groupBy(
    hooks.filter(({ origin }) => origin === 'hand-written'),
    ({ file, scope }) => `${file} ${scope?.name}`,
  );
  return Array.from(byFile.values(), (own) => {
    const { file, scope } = own[0] as Hook;
    return { file, scope: scope ? { kind: scope.kind, name: scope.name } : null, hooks: own.map(list) };
  });
};

/** Every hook, declared or hand-written, and where it fires in each agent. */
export const listHooks = async (project: Project): Promise<Listing> => {
  const survey = await toSurvey(project);
  const plan = planSync(survey);
  await refuseEmpty(project);
  const examination = await examineHooks(project, openFactsCache({ root: project.root, name: 'facts' }));
  const { findings, notices, remarks, broken } = withHealth(plan, toHealth(examination, project.settings));
  const columns = [...new Set([...project.agents, ...examination.inUse])];
  const declared = groupBy(
    examination.hooks.filter(({ origin }) => origin === 'declared'),
    ({ author }) => author,
  );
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
    roles: survey.roles.map(({ author, source }) => ({
      author,
      source: describeSource(source),
      hooks: (declared.get(author) ?? []).map((hook) => listDeclared(hook, project, columns, examination)),
    })),
    handWritten: listHandWritten(columns, examination),
    unjudged: examination.unjudged,
    broken,
    // The table shows the gaps itself.
    notices: [...notices, ...remarks.filter(({ kind }) => kind !== 'unsupported')],
  };
};
