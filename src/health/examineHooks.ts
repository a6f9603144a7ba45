import { claudeCode, registry } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import type { Unjudged } from '../domain/Plan';
import { certain, isCertain, type Problem } from '../domain/Problem';
import type { Snapshot } from '../domain/Snapshot';
import { groupBy } from '../domain/values';
import type { FactsCache } from '../project/factsCache';
import type { Config, ConfigFault, Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import { readCommand } from '../project/readCommand';
import { type CodeOfHooks, readHookCode } from '../project/readHookCode';
import { readScripts, type Script } from '../project/readScripts';
import { runsIn } from '../project/sameJob';
import { findLacks, type Lack } from './findLacks';
import { judgeCode } from './judgeCode';
import { judgeCommand } from './judgeCommand';
import { judgeHomes } from './judgeHomes';
import { judgeOverlap } from './judgeOverlap';
import { judgePaths, type PathContext, readPathContext } from './judgePaths';
import { judgePlaces } from './judgePlaces';
import { judgeScript, judgeStdin, listMeantPaths, type SetupSteps } from './judgeScript';
import { judgeSwitches } from './judgeSwitches';
import { judgeTrigger } from './judgeTrigger';

/** The verdict on each hook and config of a reading. */
export interface Examination {
  /** The declared and the hand-written hooks. */
  hooks: Hook[];
  issuesOf(hook: Hook): Problem[];
  /** All that stand in the project's own configs, also those that `sync` writes. */
  entries: Hook[];
  configIssues: ConfigFault[];
  /** The configs that exist, of the project and of those nested in it. */
  files: Config[];
  /** The agents that run the roles' hooks. There are none where there is no role. */
  bound: Agent[];
  /** The agents that are bound, or that have hooks of their own. */
  inUse: Agent[];
  /** The files that the hooks run, by their paths from the project. */
  scripts: Map<string, Script>;
  unjudged: Unjudged[];
  /** The files of installed role packages on which the verdict rests. */
  installed: string[];
}

/** Adds the files that the path of each absent script may have been meant to name. */
const readScriptsOf = async (
  hooks: Hook[],
  snapshot: Snapshot,
  { scripts }: CodeOfHooks,
): Promise<Examination['scripts']> => {
  const beside = hooks.flatMap((hook) =>
    readCommand(hook).scripts.flatMap(({ path }) =>
      hook.origin === 'hand-written' && scripts.get(path)?.state === 'absent'
        ? listMeantPaths(hook, path)
        : [],
    ),
  );
  return new Map([...scripts, ...(await readScripts({ snapshot, paths: [...new Set(beside)] }))]);
};

const textsOf = (hook: Hook, scripts: Examination['scripts']): string[] => [
  hook.name,
  ...readCommand(hook).scripts.flatMap(({ path }) => {
    const script = scripts.get(path);
    return (script?.state === 'present' && script.text) || [];
  }),
];

/** What a declared hook uses of Claude Code that another of its agents lacks. */
export const listLacksOf = (
  hook: Hook,
  { bound, scripts }: Pick<Examination, 'bound' | 'scripts'>,
): Lack[] => {
  const others =
    hook.origin === 'declared'
      ? bound.filter((agent) => agent.id !== claudeCode.id && runsIn(hook, agent, bound))
      : [];
  return others.length > 0 ? findLacks({ texts: textsOf(hook, scripts), others }) : [];
};

// This finds the last operand of a copy or a link, and the operand of a redirect or an output option.
const WRITTEN = /\b(?:cp|ln|rsync) [^;&|>\n]* ([^\s;&|>]+)|(?:>| -o | --out[\w-]*[ =]) *([^\s;&|>]+)/gi;

/** What package scripts, and hooks that run at the start, do to files. */
const readSetupSteps = async (
  snapshot: Snapshot,
  { hooks, scripts }: Pick<Examination, 'hooks' | 'scripts'>,
): Promise<SetupSteps> => {
  const isSound = (script: Script): boolean =>
    script.state === 'present' ? script.isExecutable : script.state === 'unknown' && !script.isIgnored;
  if ([...scripts.values()].every(isSound)) return { chmods: [], targets: [] };
  const manifest = await snapshot.read('package.json').catch(() => null);
  const atStart = hooks
    .filter(({ event }) => /^(sessionstart|setup)$/i.test(event))
    .flatMap((hook) => textsOf(hook, scripts));
  const lines = [manifest ?? '', ...atStart].flatMap((text) => text.match(/^[^#\n]{1,2000}/gm) ?? []);
  return {
    chmods: lines.filter((line) => /\bchmod /.test(line)),
    targets: lines
      .flatMap((line) => Array.from(line.matchAll(WRITTEN), ([, copy, output]) => copy ?? output ?? ''))
      .map((word) => word.replace(/["'\\,]/g, '').replace(/^(\$\{?\w+\}?|\.)\/|\/$/g, ''))
      .filter(Boolean),
  };
};

/** We can judge neither a handler nor a file of code, which picks its own events. */
const isEntry = ({ name, file, declaration }: Hook): boolean =>
  name !== file && !(declaration && 'handler' in declaration);

const judgeHooks = (
  context: Pick<Examination, 'hooks' | 'scripts' | 'bound' | 'inUse'>,
  setup: SetupSteps,
  paths: PathContext,
): Map<Hook, Problem[]> => {
  const triggers = new Map<string, Problem | null>();
  const judge = (hook: Hook): Problem[] => {
    const agents = [hook.agent, ...(hook.scope?.sharedWith ?? [])];
    const key = `${agents.map(({ id }) => id)} ${hook.event} ${hook.matcher} ${hook.fields.if}`;
    if (!triggers.has(key)) {
      // A plugin's file that serves several agents may have some hooks for each.
      const verdicts = agents.map((agent) => judgeTrigger({ ...hook, agent }));
      triggers.set(key, verdicts.includes(null) ? null : (verdicts[0] as Problem));
    }
    const { skippedBecause } = hook;
    return [
      skippedBecause
        ? certain('entry-malformed', `never fires: the entry ${skippedBecause}`, 'correct or remove it')
        : [],
      triggers.get(key) ?? [],
      judgeCommand(hook),
      judgePaths(hook, paths, setup.targets),
      judgeStdin({ subject: 'it', text: hook.command ?? '' }),
      ...readCommand(hook).scripts.map((call) =>
        judgeScript({ hook, call, scripts: context.scripts, setup }),
      ),
      listLacksOf(hook, context).map(({ problem }) => problem),
    ].flat();
  };
  const issues = new Map(context.hooks.filter(isEntry).map((hook) => [hook, judge(hook)]));
  const live = context.hooks.filter((hook) => hook.command !== null && !issues.get(hook)?.some(isCertain));
  for (const [hook, problem] of judgeOverlap({ ...context, hooks: live })) issues.get(hook)?.push(problem);
  return issues;
};

/** A switch holds for one agent in one project, and matters only where that agent has hooks or is to get some. */
const judgeAllSwitches = (files: Config[], bound: Agent[]): ConfigFault[] =>
  Array.from(groupBy(files, ({ agent, scope }) => `${agent.id} ${scope?.folder}`).values(), (own) => {
    const [{ agent }, hooks] = [own[0] as Config, own.flatMap((config) => config.hooks)];
    return hooks.length > 0 || bound.includes(agent) ? judgeSwitches({ agent, files: own, hooks }) : [];
  }).flat();

/** Judges every hook of a project by what its repository holds, and runs none. */
export const examineHooks = async (project: Project, cache?: FactsCache): Promise<Examination> => {
  const { snapshot, roles, agents } = project;
  const [configs, hooks] = await Promise.all([project.listConfigs(), project.hooks()]);
  const present = configs.filter(({ state }) => state !== 'absent');
  const files = present.filter(({ scope, hooks }) => !scope || (scope.kind === 'nested' && hooks.length > 0));
  const entries = files.flatMap((config) => (config.scope ? [] : config.hooks));
  const entriesOf = (agent: Agent): Hook[] => entries.filter((hook) => hook.agent === agent);
  const bound = registry.list().filter((agent) => roles.length > 0 && agents.includes(agent));
  const isInUse = (agent: Agent): boolean =>
    entriesOf(agent).length > 0 ||
    hooks.some((hook) => hook.agent === agent && hook.scope) ||
    files.some((config) => config.agent === agent && config.document?.value.enabledPlugins);
  const inUse = registry.list().filter((agent) => bound.includes(agent) || isInUse(agent));

  const code = await readHookCode({ hooks, snapshot, cache });
  cache?.save();
  const scripts = await readScriptsOf(hooks, snapshot, code);
  const setup = await readSetupSteps(snapshot, { hooks, scripts });
  const issues = judgeHooks(
    { hooks, scripts, bound, inUse },
    setup,
    await readPathContext({ snapshot, files, scripts }),
  );
  const homes = await judgeHomes(hooks.filter(isEntry), snapshot);
  const judged = await judgeCode({ hooks, code, setup, snapshot });
  const configIssues = [...present.flatMap(({ faults }) => faults), ...judgeAllSwitches(files, bound)];
  const places = await judgePlaces(project, hooks);
  for (const [hook, problems] of [...homes.issues, ...judged.issues, ...places.issues])
    issues.get(hook)?.push(...problems);
  return {
    hooks,
    installed: places.installed,
    issuesOf: (hook) => issues.get(hook) ?? [],
    entries,
    configIssues,
    files,
    bound,
    inUse,
    scripts,
    unjudged: [...configs.flatMap(({ unjudged }) => unjudged ?? []), ...homes.unjudged, ...judged.unjudged],
  };
};
