import { DoubtError } from '../../domain/errors';

export const SWITCHES = {
  agentfs: 'RHACHET_HOOKS_AGENTFS_ENABLED',
  beads: 'RHACHET_HOOKS_BEADS_ENABLED',
} as const;

/** what the environment says of a sink: on, off, or nothing */
export const readSwitch = (name: string): boolean | undefined => {
  const value = process.env[name]?.trim();
  if (!value) return undefined;
  if (/^(true|1|yes|on)$/i.test(value)) return true;
  if (/^(false|0|no|off)$/i.test(value)) return false;
  throw new DoubtError(`${name} is "${value}", which is neither true nor false`, {
    mend: 'set it to true or false',
  });
};
