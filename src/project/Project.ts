import type { Agent } from '../domain/Agent';
import type { DeclaredRole } from '../domain/DeclaredRole';
import type { InputError } from '../domain/errors';
import type { Problem } from '../domain/Problem';
import type { SyncOptions } from '../domain/Settings';
import type { Snapshot } from '../domain/Snapshot';
import type { ProjectSettings } from '../roles/readSettings';
import type { Config, Hook } from './Hook';
import type { MergingConfigs } from './readMerge';
import type { SuppliedAgent } from './suppliedAgents';

/** Which agents get the roles' hooks. */
export interface AgentChoice {
  agents: Agent[];
  /** The agents that the setting no longer names, and from which `--prune` takes our entries. */
  pruned: Agent[];
  supplied: SuppliedAgent[];
  /** No one named the agents, so they are known only by their files. */
  areAgentsDetected: boolean;
  /** Why no agent is bound, where none is. */
  whyNoAgent?: InputError;
  notices: Problem[];
}

/** What the project declares. */
export interface RoleChoice {
  roles: DeclaredRole[];
  /** The authors that have entries anywhere, whether or not they are still declared. */
  owners: string[];
  /** How many deny rules some bound agent does not follow, because the role `permissions` is not bound. */
  unenforced: number;
  notices: Problem[];
}

/** One reading of a snapshot. It shares no state with any other, so two can be compared. */
export interface Project extends ProjectSettings, AgentChoice, RoleChoice {
  root: string;
  /** It reads each file once, however often it is asked. */
  snapshot: Snapshot;
  options: SyncOptions;
  /**
   * What kept the settings, the agents or the roles from being read. Nothing may be planned from such a reading,
   * but it still has its hooks: its roles are then the ones that the last `sync` wrote.
   */
  error: InputError | null;
  /** An install gives the project this package. */
  hasRuntime: boolean;
  prune: boolean;
  /** The texts that a plan is made from. */
  configs: MergingConfigs;
  /** Every agent's configs or, under `--brains`, those of the named agents. */
  listConfigs(): Promise<Config[]>;
  /** Each hook once: a declaration stands for all the entries that `sync` makes of it. */
  hooks(): Promise<Hook[]>;
  /** The paths that were asked for so far, found or not. */
  listAsked(): string[];
}
