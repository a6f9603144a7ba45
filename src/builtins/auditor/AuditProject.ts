import { InputError } from '../../domain/errors';
import type { Settings } from '../../domain/Settings';
import { printError } from '../../support/print';
import { asPrintable } from '../../support/text';

/** This is what the auditor's caller knows of the project. */
export interface AuditProject {
  root: string;
  settings: Pick<Settings, 'audit'>;
  /** It loads a team's own sink, and is absent where the package is not installed. */
  importModule?: (input: { file: string; root: string }) => Promise<Record<string, unknown>>;
}

export const logDebug = (message: string): void => {
  if (process.env.RHACHET_HOOKS_DEBUG) printError(`rhachet-hooks: ${asPrintable(message)}\n`);
};

export const SWITCHES = {
  agentfs: 'RHACHET_HOOKS_AGENTFS_ENABLED',
  beads: 'RHACHET_HOOKS_BEADS_ENABLED',
} as const;

/** Tells whether the environment switches a sink on or off, if it does either. */
export const readSwitch = (name: string): boolean | undefined => {
  const value = process.env[name]?.trim();
  if (!value) return undefined;
  if (/^(true|1|yes|on)$/i.test(value)) return true;
  if (/^(false|0|no|off)$/i.test(value)) return false;
  throw new InputError(`${name} is "${value}", which is neither true nor false`, {
    fix: 'set it to true or false',
  });
};
