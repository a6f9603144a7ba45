import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Restoration, restoreRescue } from '../../builtins/undo/restore';
import { listRescues, type Rescue } from '../../builtins/undo/store';
import { InputError } from '../../domain/errors';
import { findPlace } from '../../runtime/readProject';
import { findRepoTop, isWithin } from '../../support/paths';
import { print } from '../../support/print';
import { asPrintableLines, countOf, formatJson } from '../../support/text';
import { type Command, parseFlags } from '../parseFlags';
import { formatTime } from '../renderTrailEntry';

const FLAGS = { last: 'switch', force: 'switch', json: 'switch', cwd: 'text' } as const;
const MOST_RESCUES = 20;
const MOST_FILES = 5;

const someOf = (paths: string[]): string =>
  paths.slice(0, MOST_FILES).join(', ') +
  (paths.length > MOST_FILES ? ` and ${paths.length - MOST_FILES} more` : '');

const showRescues = async (
  rescues: Rescue[],
  { top, json }: { top: string; json?: boolean },
): Promise<void> => {
  const shown = await Promise.all(
    rescues
      .slice(0, json ? undefined : MOST_RESCUES)
      .map(async ({ id, time, top: checkout, command, files }) => ({
        id,
        time: new Date(time).toISOString(),
        checkout,
        command,
        files: files.map(({ path }) => path),
      })),
  );
  if (json) return print(formatJson({ rescues: shown }));
  if (shown.length === 0)
    return print('nothing was rescued; the role guard copies unsaved files before a command destroys them\n');
  const lines = shown.flatMap(({ id, time, checkout, command, files }) => [
    `${id}  ${formatTime(time)}  ${command.slice(0, 80)}`,
    `        ${someOf(files)}${checkout === top ? '' : ` in ${checkout}`}`,
  ]);
  if (rescues.length > shown.length) lines.push(`--json lists all ${rescues.length}`);
  print(
    asPrintableLines([
      ...lines,
      '',
      'restore one with `rhachet-hooks undo <id>`, or the latest with `--last`',
    ]),
  );
};

const describeRestoration = (
  { restored, unchanged, kept, failed, replaced }: Restoration,
  id: string,
): string[] => [
  restored.length > 0
    ? `restored ${countOf(restored.length, 'file')}: ${someOf(restored)}`
    : 'restored nothing',
  ...(unchanged.length > 0 ? [`already as rescued: ${someOf(unchanged)}`] : []),
  ...(kept.length > 0
    ? [
        `kept what has changed since, or stands in the way: ${someOf(kept)}`,
        `\`rhachet-hooks undo ${id} --force\` rescues the newer files too, and then replaces them`,
      ]
    : []),
  ...(failed.length > 0
    ? [`could not write: ${someOf(failed.map(({ path, cause }) => `${path} (${cause})`))}`]
    : []),
  ...(replaced ? [`the files that it replaced are in the rescue ${replaced}`] : []),
];

export const command: Command = async (args) => {
  const { flags, words } = parseFlags({ args, flags: FLAGS, takesWords: true });
  const cwd = flags.cwd ?? process.cwd();
  const root = findPlace(realpathSync.native(cwd)).root;
  const here = findRepoTop(root) ?? root;
  const rescues = listRescues(root);
  if (!flags.last && words.length === 0) {
    await showRescues(rescues, { top: here, json: flags.json });
    return 0;
  }

  // A checkout that has been moved or removed gets its files back here.
  const topOf = ({ top }: Rescue): string => (existsSync(top) ? top : here);
  const id = flags.last ? undefined : words.shift();
  const rescue = rescues.find((candidate) => (id ? candidate.id === id : topOf(candidate) === here));
  if (!rescue)
    throw new InputError(id ? `there is no rescue ${id}` : 'nothing was rescued in this checkout', {
      fix: '`rhachet-hooks undo` lists the rescues',
    });
  const chosen = words.map((word) => resolve(realpathSync.native(cwd), word));
  const wants = (path: string): boolean =>
    chosen.length === 0 || chosen.some((folder) => isWithin(resolve(here, path), folder));
  if (!rescue.files.some(({ path }) => wants(path)))
    throw new InputError(`the rescue ${rescue.id} holds nothing at ${words.join(', ')}`, {
      fix: '`rhachet-hooks undo --json` lists its files',
    });

  const result = restoreRescue({ rescue, top: topOf(rescue), wants, force: flags.force });
  print(
    flags.json
      ? formatJson({ id: rescue.id, ...result })
      : asPrintableLines(describeRestoration(result, rescue.id)),
  );
  return result.kept.length + result.failed.length > 0 ? 1 : 0;
};
