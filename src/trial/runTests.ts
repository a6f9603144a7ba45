import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { registry } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { needsRuntime } from '../domain/AgentWire';
import { CONFIG_AUTHOR } from '../domain/author';
import { type HooksByAuthor, isHandler, isMeantFor } from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import type { AgentResult, CaseResult, TestReport, TestStatus } from '../domain/TestReport';
import type { Project } from '../project/Project';
import { readHookTexts } from '../project/readHookTexts';
import { type Ended, spawnCommand } from '../runtime/commands/spawnCommand';
import { ownCommand } from '../support/launcher';
import { matchesWildcard } from '../support/wildcard';
import { judgeCase } from './judgeCase';
import { hooksOfRoles, openStage, type Stage } from './openStage';
import { gapOf, playCall } from './playCall';
import { readCases, TEST_FILE, type TestCase } from './readCases';
import type { Tried } from './readTried';
import { watchTree } from './watchTree';
import { withFiles } from './withFiles';

/** The payloads of two agents differ only in these two names, so any other command need run only once. */
const NAMES_AGENT = /RHACHET_HOOKS_BRAIN|rhachet_hooks/;

/** Finds the commands that can tell which agent calls them. */
const findAgentAware = async ({ hooks, snapshot }: Project): Promise<Set<string>> => {
  const commands = (await hooks()).filter(({ fields, scope }) => fields.command && !scope);
  if (commands.length === 0) return new Set();
  const textOf = await readHookTexts(commands, snapshot);
  const aware = commands.filter((hook) => NAMES_AGENT.test(JSON.stringify(hook.fields) + textOf(hook)));
  return new Set(aware.map(({ name }) => name));
};

interface Run {
  stage: Stage;
  aware: Set<string>;
  skip: string[];
}

const whySkipped = (testCase: TestCase, agent: Agent, { skip, stage }: Run): string | undefined => {
  const { name, except, call, role, roles } = testCase;
  if (role && !(roles ?? stage.project.roles).some(({ slug }) => slug === role))
    return `the role "${role}" is not bound`;
  if (except?.some((each) => registry.get(each) === agent)) return 'its "except" names this agent';
  if (roles && !stage.project.agents.includes(agent)) return 'its role is not bound to this agent';
  const pattern = skip.find((each) =>
    [name, `${name} in ${agent.id}`].some((text) => matchesWildcard(each, text)),
  );
  return pattern ? `"skip" has "${pattern}"` : gapOf(agent, call)?.why;
};

/** Agents with the same key run the same code on a case's files, and so leave the same texts. */
const keyOfWork = (hooks: HooksByAuthor, agent: Agent, aware: Set<string>): string =>
  JSON.stringify(
    Object.entries(hooks).flatMap(([author, list]) =>
      list
        .filter((hook) => isMeantFor(hook, agent))
        .map((hook) =>
          (isHandler(hook) ? author === CONFIG_AUTHOR : aware.has(hook.command)) ? agent.id : hook,
        ),
    ),
  );

/** A case may fail only because the hook that it is about was not played, and then needs to be told so. */
const adviseOn = ({ roles, call }: TestCase, agent: Agent, { stage }: Run): string[] => {
  const event = call.payload.hook_event_name;
  const unplayed = roles ? [] : stage.listUnplayed((hook) => hook.agent === agent && hook.moment === event);
  return [
    ...(roles?.some(({ disabled }) => disabled)
      ? [
          `if this case is for a hook that "disable" turns off, list its name under "skip" in the project's ${TEST_FILE}`,
        ]
      : []),
    ...(unplayed.length > 0 && needsRuntime(agent)
      ? [
          `${agent.name}'s own hooks were not played. If one of them does this job, give the case "except": ["${agent.id}"]`,
        ]
      : []),
  ];
};

const playCase = async (testCase: TestCase, run: Run): Promise<AgentResult[]> => {
  const { stage, aware } = run;
  const { root, settings } = stage.project;
  const { call, files = {}, roles } = testCase;
  const readText = (path: string): string | null => (existsSync(path) ? readFileSync(path, 'utf8') : null);
  const readTexts = () =>
    Object.fromEntries(Object.keys(files).map((file) => [file, readText(resolve(root, file))]));
  const [ended, textsOfWork] = [
    new Map<string, Promise<Ended>>(),
    new Map<string, ReturnType<typeof readTexts>>(),
  ];

  const results: AgentResult[] = [];
  for (const agent of stage.agents) {
    const skipped = whySkipped(testCase, agent, run);
    if (skipped) {
      results.push({ brain: agent.id, status: 'skipped', got: null, by: [], reasons: [skipped] });
      continue;
    }
    const hooks = roles ? hooksOfRoles(roles) : stage.hooksIn(agent);
    const work = Object.keys(files).length > 0 ? keyOfWork(hooks, agent, aware) : '';
    const spawn: typeof spawnCommand = (input) => {
      const { command, args, shell, seconds } = input;
      const key = JSON.stringify([work, command, args, shell, seconds, aware.has(command) && agent.id]);
      if (!ended.has(key)) ended.set(key, spawnCommand(input));
      return ended.get(key) as Promise<Ended>;
    };
    const play = async (): Promise<AgentResult> => {
      const played = await playCall({ root, settings, agent, hooks, call, spawn });
      const texts = textsOfWork.get(work) ?? readTexts();
      textsOfWork.set(work, texts);
      const judged = judgeCase({ testCase, played, texts });
      const advice =
        judged.status === 'failed' && judged.got === 'allowed' ? adviseOn(testCase, agent, run) : [];
      return { brain: agent.id, ...judged, reasons: [...judged.reasons, ...advice] };
    };
    results.push(await (work ? withFiles({ root, files, run: play }) : play()));
  }
  return results;
};

const statusOf = (results: AgentResult[]): TestStatus =>
  (['failed', 'passed'] as const).find((wanted) => results.some(({ status }) => status === wanted)) ??
  'skipped';

/**
 * .what = Plays the committed cases, one after another, in each agent.
 * .note = The hooks really run, with this process's environment, and the config's handlers run inside it.
 */
export const runTests = async (
  input: Tried & {
    /** Only the cases whose name holds one of these wildcards are played. */
    filters?: string[];
    onCase?: (result: CaseResult) => void;
  },
): Promise<TestReport> => {
  const { project, filters = [] } = input;
  // Git looks at the tree while the cases and the hooks are read.
  const watching = watchTree(project.root);
  const { cases: all, skip } = await readCases(input);
  const chosen = all.filter(
    ({ name }) => filters.length === 0 || filters.some((filter) => matchesWildcard(`*${filter}*`, name)),
  );
  if (chosen.length === 0)
    throw new InputError(`no case's name holds "${filters.join('" or "')}"`, {
      fix: 'run `test` alone to see them all',
    });
  const stage = await openStage(project);
  if (stage.agents.length === 0)
    throw new InputError(
      'no role is bound and Claude Code has no hand-written hook, so no case can be played',
      {
        fix: `name a role, or move another agent's hooks into one with \`${ownCommand()} import\``,
      },
    );
  const run = {
    stage,
    skip,
    aware: stage.agents.length > 1 ? await findAgentAware(project) : new Set<string>(),
  };

  const listChanged = await watching;
  const cases: CaseResult[] = [];
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const testCase of chosen) {
    const { name, file, line, roles, expect: expected } = testCase;
    const results = await playCase(testCase, run);
    const role = roles?.map(({ author }) => author).join(', ') ?? null;
    const result = { name, file, line: line(), role, expected, status: statusOf(results), results };
    cases.push(result);
    counts[result.status] += 1;
    input.onCase?.(result);
  }
  if (counts.skipped === cases.length)
    throw new InputError(`every case was skipped, the first because ${cases[0]?.results[0]?.reasons[0]}`, {
      fix: 'write a case that a bound agent can play',
    });
  const problems = [...input.drift, ...stage.faults];
  const moments = new Set(chosen.map(({ call }) => call.payload.hook_event_name));
  const unplayed = stage.listUnplayed(({ moment }) => !moment || moments.has(moment));
  return {
    status: counts.failed + problems.length > 0 ? 'failed' : 'passed',
    counts,
    cases,
    problems,
    unplayed,
    changed: await listChanged(),
    unbound: input.unbound.map(({ slug }) => slug),
  };
};
