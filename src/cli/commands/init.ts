import { DoubtError } from '../../domain/errors';
import { findProjectRoot } from '../../domain/files/findProjectRoot';
import { openFolder } from '../../domain/files/openFolder';
import { print } from '../../domain/files/print';
import { asPrintableLines } from '../../domain/text/asPrintable';
import { describeChange } from '../../hooks-sync/report/renderReport';
import { readManifest } from '../../roles/readManifest';
import type { Command } from '../Command';
import { describeProject } from '../init/describeProject';
import { planSetup } from '../init/planSetup';
import { refusePlugAndPlay } from '../init/refusePlugAndPlay';
import { joinChanges, writeSetup } from '../init/writeSetup';
import { parseFlags } from '../parseFlags';

export const command: Command = async (args) => {
  const { flags } = parseFlags({
    args,
    flags: { cwd: 'text', roles: 'list', hooks: 'optional list', 'dry-run': 'switch' },
  });
  const root = findProjectRoot({ cwd: flags.cwd ?? '.' });
  const snapshot = openFolder({ root });
  const manifest = await readManifest({ snapshot });
  if (!manifest)
    throw new DoubtError(`there is no package.json in ${root} to hold the settings`, {
      mend: "run `npm init -y`, or name the project's folder with --cwd",
    });
  await refusePlugAndPlay({ snapshot });
  if (!flags.roles && !flags.hooks) {
    print(await describeProject({ snapshot, manifest, cwd: flags.cwd }));
    return 0;
  }

  const parts = await planSetup({ snapshot, manifest, roles: flags.roles, brains: flags.hooks });
  const changes = joinChanges(parts.flatMap((part) => part.changes ?? []));
  if (!flags['dry-run']) {
    writeSetup({ root, changes });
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
