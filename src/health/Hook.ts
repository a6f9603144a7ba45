import type { Agent } from '../domain/Agent';
import type { Problem } from '../domain/Problem';

/** a place in an agent's file; the line is found on demand, as that takes a second parse */
export interface Place {
  agent: Agent;
  file: string;
  line(): number | null;
}

/** a hook as an agent's config has it, or as a role declares it for Claude Code */
export interface Hook extends Place {
  /** `owned` entries are written by `sync`, so what is wrong with one is drift */
  origin: 'hand-written' | 'declared' | 'owned';
  author: string | null;
  /** in the agent's own words */
  event: string;
  matcher: string;
  /** the command, or else what tells it from other hooks */
  name: string;
  /** what a POSIX shell, or with `args` no shell, is given; null for another kind of hook */
  command: string | null;
  /** the entry's or the declaration's keys */
  fields: Record<string, unknown>;
  issues: Problem[];
}

/** what is wrong with a config as a whole, or with a part that is no hook */
export interface ConfigIssue extends Problem {
  agent: Agent;
  /** the hooks that do not run because of it */
  stops?: Hook[];
}
