import { findProjectRoot } from '../../project/findProject';
import { describeProject } from '../../setup/describeProject';
import { refusePlugAndPlay } from '../../setup/packageManager';
import { planSetup } from '../../setup/planSetup';
import type { SetupKey } from '../../setup/recordSettings';
import { applySetup } from '../../setup/SetupPart';
import { openFolder } from '../../support/folder';
import { print } from '../../support/print';
import { type Command, parseFlags } from '../parseFlags';

export const command: Command = async (args) => {
  const { flags } = parseFlags({
    args,
    flags: {
      cwd: 'text',
      roles: 'list',
      hooks: 'optional list',
      'no-workflow': 'switch',
      'no-pre-commit': 'switch',
      'dry-run': 'switch',
    },
  });
  const root = findProjectRoot({ cwd: flags.cwd ?? '.' });
  const snapshot = openFolder({ root });
  await refusePlugAndPlay({ snapshot });
  const declined: SetupKey[] = [];
  if (flags['no-workflow']) declined.push('workflow');
  if (flags['no-pre-commit']) declined.push('preCommit');
  if (!flags.roles && !flags.hooks && declined.length === 0) {
    print(await describeProject({ snapshot, cwd: flags.cwd }));
    return 0;
  }

  const parts = await planSetup({ snapshot, roles: flags.roles, agents: flags.hooks, declined });
  print(await applySetup({ root, parts, isDryRun: flags['dry-run'] }));
  return 0;
};
