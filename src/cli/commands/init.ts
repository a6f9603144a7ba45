import { InputError } from '../../domain/errors';
import { findProjectRoot } from '../../project/findProject';
import { describeProject } from '../../setup/describeProject';
import { refusePlugAndPlay } from '../../setup/packageManager';
import { planSetup } from '../../setup/planSetup';
import type { SetupKey } from '../../setup/recordSettings';
import { applySetup } from '../../setup/SetupPart';
import { openFolder } from '../../support/folder';
import { print } from '../../support/print';
import { type Command, type Flags, parseFlags } from '../parseFlags';

/** `add` takes these too, since it may be a project's first command. */
export const SETUP_FLAGS = {
  cwd: 'text',
  hooks: 'optional list',
  autofix: 'switch',
  'no-workflow': 'switch',
  'no-pre-commit': 'switch',
  'dry-run': 'switch',
} as const;

export const readUpkeep = (
  flags: Flags<typeof SETUP_FLAGS>,
): { declined: SetupKey[]; wantsAutofix?: boolean } => {
  if (flags.autofix && flags['no-workflow'])
    throw new InputError('--autofix writes workflows, and --no-workflow declines them', {
      fix: 'leave out one of the two',
    });
  const declined = [
    ...(flags['no-workflow'] ? (['workflow'] as const) : []),
    ...(flags['no-pre-commit'] ? (['preCommit'] as const) : []),
  ];
  return { declined, wantsAutofix: flags.autofix };
};

export const command: Command = async (args) => {
  const { flags } = parseFlags({ args, flags: { roles: 'list', ...SETUP_FLAGS } });
  const root = findProjectRoot({ cwd: flags.cwd ?? '.' });
  const snapshot = openFolder({ root });
  await refusePlugAndPlay({ snapshot });
  const upkeep = readUpkeep(flags);
  if (!flags.roles && !flags.hooks && !flags.autofix && upkeep.declined.length === 0) {
    print(await describeProject({ snapshot, cwd: flags.cwd }));
    return 0;
  }

  const parts = await planSetup({ snapshot, roles: flags.roles, agents: flags.hooks, ...upkeep });
  print(await applySetup({ root, parts, isDryRun: flags['dry-run'] }));
  return 0;
};
