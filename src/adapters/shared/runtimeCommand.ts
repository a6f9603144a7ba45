import type { Agent } from '../../domain/BrainAdapter';
import type { AgentEvent } from '../../domain/events';

const CLI = 'rhachet-hooks/dist/cli.js';

export const NOT_INSTALLED = 'rhachet-hooks is not installed, so no hook ran: install the dependencies';

/** stands in every entry, script and plugin that calls the runtime for this brain */
export const runtimeMarkOf = (brain: string): string => `rhachet-hooks run ${brain}`;

export const runtimeCallOf = (agent: Agent, event: AgentEvent): string =>
  `${runtimeMarkOf(agent.id)} ${agent.nativeEvents[event]}`;

/** the code that gives the warning `m` in the agent's own way, and lets it work, so that it can run the install */
const warningCodeOf = ({ wire, capabilities: { contextEvents } }: Agent, event: AgentEvent): string => {
  const verdict = { block: null, warning: 'm', context: contextEvents.includes(event) ? 'm' : null };
  const { stdout, exitCode } = wire.encode({ event, verdict });
  const literal = stdout
    .trim()
    .replace(/"(\w+)":/g, '$1:')
    .replaceAll('"m"', 'm')
    .replaceAll('"', "'");
  const answer = literal.startsWith('{') ? `JSON.stringify(${literal})` : literal;
  return `console.error(m)${answer && `;console.log(${answer})`}${exitCode ? `;process.exitCode=${exitCode}` : ''}`;
};

const launchCodeOf = (agent: Agent, event: AgentEvent): string =>
  `try{p=require.resolve('${CLI}')}catch{p=0;m='${NOT_INSTALLED}';${warningCodeOf(agent, event)}}p&&require(p)`;

// Node first reads the asking module's package.json, and gives up on a merge conflict there; inside node_modules it has none
const SKIP_MANIFEST = "module.filename=module.paths[0]+'/x'";

/**
 * .what = the shell command that calls `run`; its text belongs to the lock's format version
 * .why = Node finds the package from any subfolder, hoisted or not. The script has no character that sh, cmd
 *        or PowerShell reads inside double quotes, and no variable for an agent to rewrite.
 */
export const launchCommandOf = (agent: Agent, event: AgentEvent): string =>
  `node -e "${SKIP_MANIFEST};${launchCodeOf(agent, event)}" ${runtimeCallOf(agent, event)}`;

/** the same call with no quote at all; the agent's answers must all exit with 0. The plain path serves where package.json is broken. */
export const quotelessCommandOf = (agent: Agent, event: AgentEvent): string =>
  `node -r ${CLI} -e 0 ${runtimeCallOf(agent, event)} || node node_modules/${CLI} run ${agent.id} ${agent.nativeEvents[event]} || echo ${NOT_INSTALLED}`;

/** the same call as a script for Node, which may read it as CommonJS or as an ES module */
export const launchScriptOf = (agent: Agent, event: AgentEvent): string =>
  `{const require=process.getBuiltinModule('module').createRequire(process.argv[1]);let p,m;process.argv.splice(1,Infinity,...'${runtimeCallOf(agent, event)}'.split(' '));${launchCodeOf(agent, event)}}`;

/** the call that one of our commands makes; null for anyone else's, even one that calls `run` by hand */
export const findRuntimeCall = (command: string): string | null =>
  /^node (?:-e ".*"|-r \S+ -e 0) (rhachet-hooks run \w+ \w+)(?: \|\| node \S+ run \w+ \w+)?(?: \|\| echo [^;&|]+)?$/.exec(
    command,
  )?.[1] ?? null;
