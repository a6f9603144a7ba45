import type { AgentEvent } from '../../domain/AgentEvent';
import type { AgentIdentity } from './defineAdapter';

export const NOT_INSTALLED = 'rhachet-hooks is not installed, so no hook ran: install the dependencies';

/** stands in every entry, script and plugin that calls the runtime for this brain */
export const runtimeMarkOf = (brain: string): string => `rhachet-hooks run ${brain}`;

export const runtimeCallOf = (agent: AgentIdentity, event: AgentEvent): string =>
  `${runtimeMarkOf(agent.id)} ${agent.nativeEvents[event]}`;

/** the code that gives the warning `m` in the agent's own way, and lets it work, so that it can run the install */
const warningCodeOf = ({ wire, contextEvents }: AgentIdentity, event: AgentEvent): string => {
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

/**
 * .what = the shell command that calls `run`; its text belongs to the lock's format version
 * .why = Node finds the package from any subfolder, hoisted or not. The script has no character that sh, cmd
 *        or PowerShell reads inside double quotes, and no variable for an agent to rewrite.
 */
export const launchCommandOf = (agent: AgentIdentity, event: AgentEvent): string =>
  `node -e "try{p=require.resolve('rhachet-hooks/dist/cli.js')}catch{p=0;m='${NOT_INSTALLED}';${warningCodeOf(agent, event)}}p&&require(p)" ${runtimeCallOf(agent, event)}`;

/** the call that one of our commands makes; null for anyone else's, even one that calls `run` by hand */
export const findRuntimeCall = (command: string): string | null =>
  command.startsWith('node -e "') ? (/" (rhachet-hooks run \w+ \w+)$/.exec(command)?.[1] ?? null) : null;
