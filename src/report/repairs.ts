import type { Repairable } from '../domain/Plan';
import { groupBy } from '../domain/values';
import type { Paint } from '../support/paint';
import { asPrintable, countOf } from '../support/text';
import { asCode, asProse, asRow } from './markdown/escape';
import { fitLines } from './markdown/sections';

const describeRepair = ({ repair, file, line }: Repairable): [place: string, change: string] =>
  repair.kind === 'command'
    ? [`${file}:${line}`, `now runs \`${repair.to}\``]
    : [repair.path, repair.kind === 'run-bit' ? 'is now executable' : 'now has LF line ends'];

const byHook = (repairs: Repairable[]): Repairable[][] => [
  ...groupBy(repairs, ({ file, line, event, command }) => `${file}:${line} ${event} ${command}`).values(),
];

const isRevived = (ofHook: Repairable[]): boolean =>
  ofHook.some(({ kind, staysBroken }) => kind === 'broken' && !staysBroken);

/** Says what `check --fix` has changed. */
export const renderRepaired = ({ repairs, paint }: { repairs: Repairable[]; paint: Paint }): string => {
  const lines = new Set(repairs.map((each) => asPrintable(describeRepair(each).join(' '))));
  const { length } = byHook(repairs).filter(isRevived);
  const warning = `${countOf(length, 'hook')} will now start to run, so read ${length === 1 ? 'it' : 'them'} before you commit.`;
  return [
    ...Array.from(lines, (line) => `${paint('green', 'repaired')} ${line}`),
    ...(length > 0 ? [warning] : []),
    '',
    '',
  ].join('\n');
};

const effectOf = (ofHook: Repairable[]): string => {
  if (ofHook.some(({ staysBroken }) => staysBroken)) return 'It stays broken for another cause.';
  return isRevived(ofHook)
    ? '**It will now start to run.**'
    : 'It will now start to run in the folders and checkouts where it failed.';
};

/** A reviewer must learn that code which lay dead will run on every teammate's machine. */
export const renderRepairTable = (repairs: Repairable[], room: number): string => {
  const rows = byHook(repairs).map((ofHook) => {
    const { command, event } = ofHook[0] as Repairable;
    const changes = ofHook
      .map(describeRepair)
      .map(([place, change]) => `${asCode(place)} ${asProse(change)}`);
    return asRow([
      asCode(command ?? ''),
      asCode(event ?? ''),
      [...new Set(changes)].join('; '),
      effectOf(ofHook),
    ]);
  });
  return fitLines(rows, { room, noun: 'hook', headings: ['Repaired hook', 'When', 'Repair', 'Effect'] });
};
