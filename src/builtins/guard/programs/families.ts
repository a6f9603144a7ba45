import { DATABASE_TOOLS, MIGRATION_TOOLS } from './databases';
import { CLOUDS, INFRASTRUCTURE, KUBERNETES, MACHINES, REPOSITORIES, STORAGE, VOLUMES } from './platforms';
import type { Family } from './rules';

/** To guard another program, add a rule to its family. rules.ts says how a rule is written. */
export const FAMILIES: Family[] = [
  MIGRATION_TOOLS,
  DATABASE_TOOLS,
  VOLUMES,
  INFRASTRUCTURE,
  KUBERNETES,
  CLOUDS,
  STORAGE,
  REPOSITORIES,
  MACHINES,
];
