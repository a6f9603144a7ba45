import type { Agent, AgentFacts } from '../domain/Agent';
import type { AgentConfig } from '../domain/AgentConfig';
import { type AgentWire, eventOf } from '../domain/AgentWire';
import type { AgentEvent } from '../domain/events';

/** What a description states beside its wire. All that follows from it is derived, so no two parts can disagree. */
export interface AgentSpec
  extends Omit<AgentFacts, keyof AgentWire | 'files' | 'otherEvents' | 'matcherTools' | 'toolFor'> {
  files?: AgentFacts['files'];
  /** The events that it raises beside those of its wire. We write no entry for them. */
  otherEvents?: string[];
  /** More such events, each of which is at the same moment as one of Claude Code's. */
  eventAliases?: Record<string, AgentEvent>;
  /** All the names that a matcher can hit beside its wire's tools. Without this list, no matcher is judged. */
  otherTools?: string[];
  config(agent: AgentFacts): AgentConfig;
}

/** The exports of `src/adapters/<id>/<id>.ts`. */
interface Description {
  wire: AgentWire;
  /** This is a function so that the bundler can leave it, and all that it imports, out of the runtime. */
  describe(): AgentSpec;
}

/** The tools that people name in a matcher which they copy from Claude Code. */
const COMMON_TOOLS = ['Bash', 'Write', 'Edit', 'MultiEdit', 'Read', 'Grep', 'WebFetch'];

const ownWordsOf = ({ tools }: AgentWire, matcherTools: string[]): Agent['toolFor'] =>
  Object.fromEntries(
    COMMON_TOOLS.flatMap((name) => {
      const wanted = name === 'MultiEdit' ? 'Edit' : name;
      if (matcherTools.includes(name) || matcherTools.includes(wanted)) return [];
      const own = Object.keys(tools).find((tool) => tools[tool]?.names.includes(wanted));
      return own ? [[name, own]] : [];
    }),
  );

// Copilot also takes Claude Code's names for events with a small first letter.
const capitalise = (name: string): string => name.replace(/^./, (first) => first.toUpperCase());

export const defineAgent = ({ wire, describe }: Description): Agent => {
  const { files = [], otherEvents = [], eventAliases, otherTools, config: configOf, ...stated } = describe();
  const matcherTools = otherTools && [...Object.keys(wire.tools), ...otherTools];
  const facts: AgentFacts = {
    ...wire,
    ...stated,
    files,
    otherEvents: {
      ...Object.fromEntries(otherEvents.map((name) => [name, eventOf(wire, capitalise(name))])),
      ...eventAliases,
    },
    matcherTools,
    toolFor: matcherTools ? ownWordsOf(wire, matcherTools) : {},
  };
  const config = configOf(facts);
  return { ...facts, config, configFile: config.home ?? (config.files[0] as string) };
};
