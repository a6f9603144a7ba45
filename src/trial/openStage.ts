import { claudeCode } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import {
  type DeclaredCommand,
  type DeclaredRole,
  type HooksByAuthor,
  isCommand,
} from '../domain/DeclaredRole';
import type { AgentEvent } from '../domain/events';
import { isPattern } from '../domain/matcher';
import type { Problem } from '../domain/Problem';
import type { UnplayedHook } from '../domain/TestReport';
import { judgeSwitches } from '../health/judgeSwitches';
import { asDeclared } from '../project/asDeclared';
import type { Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import { isAuditHandler } from '../roles/builtinRoles';

/** The hooks that `try` and `test` can play, and those that they cannot. */
export interface Stage {
  project: Project;
  /** The bound agents, and Claude Code if it has hand-written hooks. */
  agents: Agent[];
  hooksIn(agent: Agent): HooksByAuthor;
  listUnplayed(isWanted: (hook: { agent: Agent; moment: AgentEvent | null }) => boolean): UnplayedHook[];
  /** Each of these keeps some hooks from running in a real session. */
  faults: Problem[];
}

/** The auditor is left out, as a made-up event does not belong in its trail. */
export const hooksOfRoles = (roles: DeclaredRole[]): HooksByAuthor =>
  Object.fromEntries(
    roles.map(({ author, source, hooks }) => [
      author,
      hooks.filter((hook) => isCommand(hook) || source.kind !== 'builtin' || !isAuditHandler(hook)),
    ]),
  );

const asPlayable = (hook: Hook): DeclaredCommand | string => {
  const { agent, scope, matcher, fields } = hook;
  if (agent !== claudeCode) return `it is written for ${agent.name}, and only Claude Code's are played`;
  if (scope) return `it fires only with the ${scope.kind} ${scope.name}`;
  if (fields.type && fields.type !== 'command' && !hook.skippedBecause)
    return `its type is "${fields.type}", and only commands are played`;
  const declared = asDeclared(hook);
  if (typeof declared === 'string') return declared;
  if (declared.filter && !isPattern(matcher)) return `its matcher "${matcher}" is not a valid regex`;
  // Claude Code runs the entry itself, so our `failMode` does not reach it.
  return { onFailure: 'continue', ...declared };
};

/** The roles' hooks are played as they are declared, synced or not. */
export const openStage = async (project: Project): Promise<Stage> => {
  const [hooks, files] = await Promise.all([project.hooks(), project.listConfigs()]);
  // A plugin that is bound as a role is played as one.
  const isRole = ({ scope }: Hook): boolean =>
    scope?.kind === 'plugin' && project.roles.some(({ root }) => root === scope.folder);
  const handWritten = hooks
    .filter((hook) => !isRole(hook))
    .filter(({ origin, scope }) => origin === 'hand-written' && scope?.kind !== 'nested');
  const bound = project.roles.length > 0 ? project.agents : [];
  const addsClaude =
    !bound.includes(claudeCode) && handWritten.some(({ agent, scope }) => agent === claudeCode && !scope);
  const agents = addsClaude ? [...bound, claudeCode] : bound;
  const faults = agents.flatMap((agent) => {
    const own = files.filter((config) => config.agent === agent && !config.scope);
    const switches = judgeSwitches({ agent, files: own, hooks: own.flatMap((config) => config.hooks) });
    return [...own.flatMap((config) => config.faults), ...switches].filter(({ stops }) => stops?.length);
  });

  const stopped = new Set(faults.flatMap(({ stops = [] }) => stops));
  const ofSettings: DeclaredCommand[] = [];
  const unplayed: { hook: Hook; why: string }[] = [];
  for (const hook of handWritten) {
    const playable = stopped.has(hook) ? `${hook.agent.name} does not run it` : asPlayable(hook);
    if (typeof playable === 'string') unplayed.push({ hook, why: playable });
    else ofSettings.push(playable);
  }

  const declared = hooksOfRoles(project.roles);
  return {
    project,
    agents,
    hooksIn: (agent) => ({
      ...(bound.includes(agent) && declared),
      ...(agent === claudeCode && { [claudeCode.configFile]: ofSettings }),
    }),
    listUnplayed: (isWanted) =>
      unplayed
        .filter(({ hook }) => isWanted(hook))
        .map(({ hook: { name, agent, file, line }, why }) => ({
          name,
          brain: agent.id,
          file,
          line: line(),
          why,
        })),
    faults: faults.map(({ agent: _agent, stops: _stops, ...problem }) => problem),
  };
};
