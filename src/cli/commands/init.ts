import { InputError } from '../../domain/errors';
import { describeChange } from '../../hooks-sync/report/renderReport';
import { readManifest } from '../../roles/readManifest';
import { describeProject } from '../../setup/describeProject';
import { refusePlugAndPlay } from '../../setup/packageManager';
import { planSetup } from '../../setup/planSetup';
import { joinChanges } from '../../setup/SetupPart';
import { openFolder } from '../../support/folder';
import { findProjectRoot } from '../../support/paths';
import { print } from '../../support/print';
import { asPrintableLines } from '../../support/text';
import { writeChanges } from '../../support/writeChanges';
import { type Command, parseFlags } from '../parseFlags';

export const command: Command = async (args) => {
  const { flags } = parseFlags({
    args,
    flags: { cwd: 'text', roles: 'list', hooks: 'optional list', 'dry-run': 'switch' },
  });
  const root = findProjectRoot({ cwd: flags.cwd ?? '.' });
  const snapshot = openFolder({ root });
  const manifest = await readManifest({ snapshot });
  if (!manifest)
    throw new InputError(`there is no package.json in ${root} to hold the settings`, {
      fix: "run `npm init -y`, or name the project's folder with --cwd",
    });
  await refusePlugAndPlay({ snapshot });
  if (!flags.roles && !flags.hooks) {
    print(await describeProject({ snapshot, manifest, cwd: flags.cwd }));
    return 0;
  }

  const parts = await planSetup({ snapshot, manifest, roles: flags.roles, brains: flags.hooks });
  const changes = joinChanges(parts.flatMap((part) => part.changes ?? []));
  if (!flags['dry-run']) {
    writeChanges({ root, changes });
    for (const part of parts) await part.finish?.();
  }
  const lines = [
    ...changes.map(
      (change) => `${flags['dry-run'] ? 'would have ' : ''}${describeChange(change)}: ${change.purpose}`,
    ),
    ...(changes.length === 0 ? ['nothing to change'] : []),
    ...parts.flatMap((part) => part.notes ?? []),
  ];
  print(asPrintableLines(lines));
  return 0;
};
