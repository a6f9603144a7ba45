import { resolve } from 'node:path';
import { findAgent } from '../../adapters/registry';
import { formatLocation, InputError } from '../../domain/errors';
import { findProjectRoot } from '../../project/findProject';
import { describeChange } from '../../report/wording';
import { planImport } from '../../setup/planImport';
import { describeEdit } from '../../setup/takeEdits';
import { openFolder } from '../../support/folder';
import { ownCommand } from '../../support/launcher';
import { posixRelative } from '../../support/paths';
import { print } from '../../support/print';
import { asPrintableLines, countOf, formatJson } from '../../support/text';
import { writeChanges } from '../../support/writeChanges';
import { type Command, parseFlags } from '../parseFlags';

export const command: Command = async (args) => {
  const { flags } = parseFlags({
    args,
    flags: { cwd: 'text', to: 'text', from: 'list', 'dry-run': 'switch', json: 'switch' },
  });
  const root = findProjectRoot({ cwd: flags.cwd ?? '.' });
  const path = posixRelative(root, resolve(root, flags.to ?? 'team.role.json'));
  if (!path.endsWith('.json'))
    throw new InputError('a role file that is written for you must be JSON', {
      fix: 'name one such as team.role.json',
    });

  const { entries, edits, changes, notes, needsSync, finish } = await planImport({
    snapshot: openFolder({ root }),
    path,
    from: flags.from?.map(findAgent),
  });
  if (!flags['dry-run']) {
    writeChanges({ root, changes });
    finish();
  }

  const left = entries.filter((entry) => 'why' in entry);
  const imported = entries.length - left.length;
  const would = flags['dry-run'] ? 'would have ' : '';
  const lines = [
    ...left.map(
      ({ file, line, place, why }) =>
        `left in place: ${formatLocation({ file, line })}${place && ` ${place}`}: ${why}`,
    ),
    ...edits.map((edit) => `${would}imported ${describeEdit(edit)}`),
    ...notes.map((note) => `also: ${note}`),
    ...changes.map((change) => would + describeChange(change)),
  ];
  const next = needsSync
    ? `give them to the other bound agents with: ${ownCommand()} sync`
    : `name the agents that should run them, as in: ${ownCommand()} init --hooks claudecode codex`;
  if (imported > 0) lines.push(`${would}imported ${countOf(imported, 'hook')} into ${path}. Next, ${next}`);
  else if (edits.length === 0) lines.push('there is no hand-written hook to import');
  const report = {
    roleFile: path,
    imported,
    left,
    edits: edits.map(({ path, entry }) => ({ roleFile: path, command: entry.command })),
    notes,
    changedFiles: changes.map((change) => change.path),
  };
  print(flags.json ? formatJson(report) : asPrintableLines(lines));
  return 0;
};
