import type { Unjudged } from './Plan';
import type { Problem } from './Problem';

/** How a hook fares in one agent. */
export interface ListedReach {
  /** The agent's own names for the events. There are none where the hook does not fire in it. */
  events: string[];
  /** The part of the hook that the agent cannot do. */
  gap: string | null;
  /** Why the hook cannot run there, though it should. */
  broken: string | null;
  /** The hook is not meant for this agent. */
  isExcepted: boolean;
}

export interface ListedHook {
  /** The command, or the handler's id. */
  name: string;
  on: string;
  /** In seconds. It is null for a handler, and for a hand-written hook. */
  timeout: number | null;
  brains: Record<string, ListedReach>;
}

/** What `list` shows. The keys are those of its JSON, so `brains` keeps its name. */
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
  /** `scope` is null for one of the project's own configs. */
  handWritten: { file: string; scope: { kind: string; name: string } | null; hooks: ListedHook[] }[];
  unjudged: Unjudged[];
  broken: Problem[];
  notices: Problem[];
}
