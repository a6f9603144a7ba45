import { DATABASE_TOOLS, MIGRATION_TOOLS } from './databases';
import { MACHINES, PHONES, PROCESSES, PROTECTIONS } from './machines';
import { CLOUDS, INFRASTRUCTURE, KUBERNETES, REPOSITORIES, STORAGE, VOLUMES } from './platforms';
import type { Family } from './rules';
import { HOSTED_SETTINGS, MCP_TOOLS, PAYMENTS, SERVICES, SHOWN_SECRETS } from './services';

/** To guard another program, add a rule to its family. rules.ts says how a rule is written. */
export const FAMILIES: Family[] = [
  MIGRATION_TOOLS,
  DATABASE_TOOLS,
  VOLUMES,
  INFRASTRUCTURE,
  KUBERNETES,
  HOSTED_SETTINGS,
  CLOUDS,
  STORAGE,
  REPOSITORIES,
  MACHINES,
  PHONES,
  PROCESSES,
  PROTECTIONS,
  SERVICES,
  PAYMENTS,
  SHOWN_SECRETS,
  MCP_TOOLS,
];
