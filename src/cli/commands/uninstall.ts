import { findProjectRoot } from '../../project/findProject';
import { planUninstall } from '../../setup/planUninstall';
import { applySetup } from '../../setup/SetupPart';
import { openFolder } from '../../support/folder';
import { print } from '../../support/print';
import { type Command, parseFlags } from '../parseFlags';

export const command: Command = async (args) => {
  const { flags } = parseFlags({ args, flags: { cwd: 'text', 'dry-run': 'switch' } });
  const root = findProjectRoot({ cwd: flags.cwd ?? '.' });
  const parts = await planUninstall({ snapshot: openFolder({ root }) });
  print(await applySetup({ root, parts, isDryRun: flags['dry-run'] }));
  return 0;
};
