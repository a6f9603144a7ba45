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
  'no-workflow': 'switch',
  'no-pre-commit': 'switch',
  'dry-run': 'switch',
} as const;

export const declinedBy = (flags: Flags<typeof SETUP_FLAGS>): SetupKey[] => [
  ...(flags['no-workflow'] ? (['workflow'] as const) : []),
  ...(flags['no-pre-commit'] ? (['preCommit'] as const) : []),
];

export const command: Command = async (args) => {
  const { flags } = parseFlags({ args, flags: { roles: 'list', ...SETUP_FLAGS } });
  const root = findProjectRoot({ cwd: flags.cwd ?? '.' });
  const snapshot = openFolder({ root });
  await refusePlugAndPlay({ snapshot });
  const declined = declinedBy(flags);
  if (!flags.roles && !flags.hooks && declined.length === 0) {
    print(await describeProject({ snapshot, cwd: flags.cwd }));
    return 0;
  }

  const parts = await planSetup({ snapshot, roles: flags.roles, agents: flags.hooks, declined });
  print(await applySetup({ root, parts, isDryRun: flags['dry-run'] }));
  return 0;
};
