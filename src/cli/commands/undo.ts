import { realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readAllSaves } from '../../builtins/undo/findStores';
import { chooseLast, compareSaves, concerns, isLoss, type Version } from '../../builtins/undo/losses';
import { moveOldRescues } from '../../builtins/undo/oldRescues';
import { type Restoration, restoreVersions } from '../../builtins/undo/restore';
import type { Save } from '../../builtins/undo/store';
import { InputError } from '../../domain/errors';
import { findPlace } from '../../runtime/readProject';
import { formatTime } from '../../support/formatTime';
import { ancestorsOf, findRepoTop, isWithin, posixRelative } from '../../support/paths';
import { print, printError } from '../../support/print';
import { realPathOf } from '../../support/realPath';
import { asPrintableLines, countOf, formatJson } from '../../support/text';
import { type Command, parseFlags } from '../parseFlags';

const FLAGS = { last: 'switch', force: 'switch', json: 'switch', cwd: 'text' } as const;
const MOST = { losses: 15, changes: 5, files: 5 };
const NOTHING_SAVED =
  'nothing is saved for this checkout. The role guard saves uncommitted files as an agent works.';
const LISTS = '`undo` lists what is gone or changed';

const someOf = (paths: string[]): string =>
  paths.slice(0, MOST.files).join(', ') +
  (paths.length > MOST.files ? ` and ${paths.length - MOST.files} more` : '');

const lineOf = (label: string, paths: string[]): string[] =>
  paths.length > 0 ? [`${label}: ${someOf(paths)}`] : [];

const pathsOf = (versions: Version[]): string[] => versions.map(({ file }) => file.path).sort();

const differs = ({ state }: Version): boolean => state !== 'same';
const isMissed = (version: Version): boolean => differs(version) && !version.isKeptElsewhere;

const groupBy = <K>(versions: Version[], keyOf: (version: Version) => K): [K, Version[]][] => {
  const groups = new Map(versions.map((version) => [keyOf(version), [] as Version[]]));
  for (const version of versions) groups.get(keyOf(version))?.push(version);
  return [...groups];
};

const listLosses = (versions: Version[], { here, json }: { here: string; json?: boolean }): string => {
  const rescues = groupBy(versions, ({ save }) => save).map(([{ id, time, top, command }, own]) => ({
    id,
    time: new Date(time).toISOString(),
    checkout: top,
    command,
    files: pathsOf(own),
    lost: pathsOf(own.filter(isLoss)),
    changed: pathsOf(own.filter((version) => !isLoss(version))),
  }));
  if (json) return formatJson({ rescues });
  if (rescues.length === 0) return 'no saved file is gone or changed\n';
  // Every turn changes files, and those turns must not push a loss off the screen.
  const shown = new Set([
    ...rescues.filter(({ lost }) => lost.length > 0).slice(0, MOST.losses),
    ...rescues.filter(({ lost }) => lost.length === 0).slice(0, MOST.changes),
  ]);
  return asPrintableLines([
    ...rescues
      .filter((rescue) => shown.has(rescue))
      .flatMap(({ id, time, checkout, command, lost, changed }) => [
        `${id}  ${formatTime(time)}  ${command.slice(0, 80)}${checkout === here ? '' : `, in ${checkout}`}`,
        ...lineOf('        lost', lost),
        ...lineOf('        changed', changed),
      ]),
    ...(rescues.length > shown.size ? [`--json lists all ${rescues.length}`] : []),
    '',
    'restore one with `undo <id>`, or the latest loss with `undo --last`',
  ]);
};

const describeRestoration = (result: Restoration, { top, here }: { top: string; here: string }): string[] => {
  const { restored, kept, failed, replaced, movedAside } = result;
  const place = top === here ? '' : ` in ${top}`;
  return [
    ...lineOf(`restored ${countOf(restored.length, 'file')}${place}`, pathsOf(restored)),
    ...lineOf('kept what has changed since, or stands in the way', pathsOf(kept)),
    ...groupBy(kept, ({ save }) => save.id).map(
      ([id]) => `\`undo ${id} --force [<path>…]\` saves the newer files too, and then replaces them`,
    ),
    ...lineOf(
      'could not write',
      failed.map(({ file, cause }) => `${file.path} (${cause})`),
    ),
    ...lineOf('moved aside what stood in the way', movedAside),
    ...(replaced ? [`the files that it replaced are in the rescue ${replaced}`] : []),
  ];
};

/** Compares the saves with the disk, and gives the versions that the user asks for. Some may need no restoring. */
const choose = async (input: {
  saves: Save[];
  here: string;
  id?: string;
  /** They are absolute. */
  paths: string[];
  force?: boolean;
}): Promise<Version[]> => {
  const { here, id, paths, force } = input;
  const saves = input.saves.filter((save) =>
    id ? save.id === id : paths.length > 0 || concerns(here, save),
  );
  if (id && saves.length === 0) throw new InputError(`there is no rescue ${id}`, { fix: LISTS });
  if (paths.length === 0) {
    const versions = await compareSaves({ saves, wants: () => true });
    if (!id) return chooseLast({ versions: versions.filter(isMissed), saves, force });
    return versions.filter((version) => isMissed(version) || version.save.kind === 'rescue');
  }

  // A path also names the file at that place in the worktree that an id comes from.
  const namesOf = (path: string): string[] =>
    id && isWithin(path, here) ? [path, join(saves[0]?.top ?? here, posixRelative(here, path))] : [path];
  const named = new Map(paths.flatMap((path) => namesOf(path).map((name) => [name, path])));
  const nameOf = (place: string): string | undefined =>
    named.get(ancestorsOf(place).find((folder) => named.has(folder)) ?? '');
  const versions = await compareSaves({ saves, wants: (place) => nameOf(place) !== undefined });
  const groups = new Map(groupBy(versions, ({ save, file }) => nameOf(join(save.top, file.path))));
  if (groups.size === 0)
    throw new InputError(`nothing is saved at ${someOf(paths.map((path) => posixRelative(here, path)))}`, {
      fix: `${LISTS}, and git has what was committed`,
    });
  for (const path of paths.filter((path) => !groups.has(path)))
    printError(asPrintableLines([`nothing is saved at ${posixRelative(here, path)}`]));
  if (id) return versions;
  return [...groups.values()].flatMap((own) =>
    chooseLast({ versions: own.filter(differs), saves, force, areNamed: true }),
  );
};

export const command: Command = async (args) => {
  const { flags, words } = parseFlags({ args, flags: FLAGS, takesWords: true });
  const cwd = flags.cwd ?? process.cwd();
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`there is no folder ${cwd}`, { fix: "name the project's folder" });
  const { root } = findPlace(realpathSync.native(cwd));
  const here = findRepoTop(root) ?? root;
  for (const problem of moveOldRescues(root)) printError(asPrintableLines([`rhachet-hooks: ${problem}`]));
  const saves = readAllSaves(root);
  if (saves.length === 0 && words.length === 0 && !flags.json && !flags.last) {
    print(`${NOTHING_SAVED}\n`);
    return 0;
  }
  if (!flags.last && words.length === 0) {
    const versions = await compareSaves({ saves, wants: () => true });
    print(listLosses(versions.filter(isMissed), { here, json: flags.json }));
    return 0;
  }

  const id = flags.last ? undefined : words.shift();
  // Only the project's own folder is resolved, as a link may by now stand where a saved folder was.
  const paths = words
    .map((word) => resolve(realpathSync.native(cwd), word))
    .map((path) => (isWithin(path, here) ? path : realPathOf(path, { followLast: false })));
  const chosen = await choose({ saves, here, id, paths, force: flags.force });
  if (!id && paths.length === 0 && chosen.length === 0)
    throw new InputError('no saved file of this checkout is gone or changed', {
      fix: 'git has what was committed',
    });

  const results: (Restoration & { top: string })[] = [];
  for (const [top, versions] of groupBy(chosen.filter(differs), ({ save }) => save.top))
    results.push({ top, ...(await restoreVersions({ root, top, versions, force: flags.force })) });
  const summary = {
    id: id ?? chosen[0]?.save.id,
    restored: pathsOf(results.flatMap(({ restored }) => restored)),
    unchanged: pathsOf(chosen.filter((version) => !differs(version))),
    kept: pathsOf(results.flatMap(({ kept }) => kept)),
    failed: results.flatMap(({ failed }) => failed.map(({ file, cause }) => ({ path: file.path, cause }))),
    movedAside: results.flatMap(({ movedAside }) => movedAside),
    replaced: results.find(({ replaced }) => replaced)?.replaced,
  };
  const lines = [
    ...(summary.restored.length > 0 ? [] : ['restored nothing']),
    ...results.flatMap((result) => describeRestoration(result, { top: result.top, here })),
    ...lineOf('already as saved', summary.unchanged),
  ];
  print(flags.json ? formatJson(summary) : asPrintableLines(lines));
  return summary.kept.length + summary.failed.length > 0 ? 1 : 0;
};
