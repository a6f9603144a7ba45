import { formatLocation } from '../../domain/errors';
import type { Tally } from '../../domain/Plan';
import { groupBy } from '../../domain/values';
import { formatJson } from '../../support/text';
import { asCode, asProse, asRow, asTable } from '../markdown/escape';
import { describeTally } from '../wording';
import { FLEET_STATUSES, type FleetRow, isSwitchedOff } from './readFleet';

const WORDS: Record<FleetRow['status'], string> = {
  error: 'not checked',
  broken: 'broken',
  drift: 'drifted',
  'in-sync': 'in sync',
  'no-hooks': 'no hooks',
};

/** Doubts and disabled hooks fail no check, so they have no status. A reader must still not take the row for sound. */
const wordOf = (row: FleetRow): string => {
  if (row.status !== 'in-sync') return WORDS[row.status];
  if (isSwitchedOff(row)) return 'switched off';
  return row.tally.suspect > 0 ? 'in doubt' : WORDS[row.status];
};

const MOST_BROKEN = 3;

// Nothing in such an address can end a Markdown link.
const PLAIN_URL = /^https?:\/\/[\w.:/-]+$/;

const countByStatus = (rows: FleetRow[]): [FleetRow['status'], number][] => {
  const byStatus = groupBy(rows, ({ status }) => status);
  return FLEET_STATUSES.map((status) => [status, byStatus.get(status)?.length ?? 0]);
};

const describeBroken = ({ command, file, line, problem }: FleetRow['broken'][number]): string =>
  `${asCode(command ?? formatLocation({ file: file ?? '', line }))}: ${asProse(problem ?? '')}`;

const listDetails = ({ status, error, drift, broken, tally, pullRequestUrl }: FleetRow): string[] => {
  if (error) return status === 'error' ? [asProse(error.message)] : [];
  const counts = Object.entries(drift).map(([kind, count]) => `${count} ${asProse(kind)}`);
  return [
    ...broken.slice(0, MOST_BROKEN).map(describeBroken),
    broken.length > MOST_BROKEN ? `and ${broken.length - MOST_BROKEN} more broken` : '',
    describeTally({ suspect: tally.suspect, notJudged: tally.notJudged }),
    counts.join(', '),
    counts.length > 0 && PLAIN_URL.test(pullRequestUrl ?? '') ? `[the fix](${pullRequestUrl})` : '',
  ].filter(Boolean);
};

const COVERAGE_HEADINGS = ['Agents', 'Bound', 'Disabled', 'Hand-written', 'Runtime'];
const UNKNOWN = '?';

const listCoverage = ({ coverage }: FleetRow): string[] => {
  if (!coverage) return COVERAGE_HEADINGS.map(() => '');
  const { brains, bound, disabled, handWritten, runtimeVersion } = coverage;
  return [
    asProse(brains.join(', ')),
    ...[bound, disabled, handWritten].map((count) => String(count ?? UNKNOWN)),
    runtimeVersion === undefined ? UNKNOWN : runtimeVersion ? asCode(runtimeVersion) : 'none',
  ];
};

const renderRow = (row: FleetRow): string =>
  asRow([
    asCode(row.repository) + (row.folder === '.' ? '' : ` in ${asCode(row.folder)}`),
    wordOf(row),
    listDetails(row).join('; '),
    ...listCoverage(row),
    row.rolePackages.map(({ name, version }) => asCode(`${name}@${version}`)).join(', '),
  ]);

/** Gives a line of totals and the table. Nothing that a report holds can become markup. */
export const renderFleetMarkdown = (rows: FleetRow[]): string => {
  const totals = Array.from(groupBy(rows, wordOf), ([word, { length }]) => `${length} ${word}`);
  const sum = (key: keyof Tally): number => rows.reduce((count, { tally }) => count + Number(tally[key]), 0);
  const hooks = describeTally({
    broken: sum('broken'),
    suspect: sum('suspect'),
    notJudged: sum('notJudged'),
    isLowerBound: sum('isLowerBound') > 0,
  });
  const headings = ['Repository', 'Status', 'Details', ...COVERAGE_HEADINGS, 'Role packages'];
  return `Of ${rows.length}: ${totals.join(', ')}.${hooks && ` In all, ${hooks}.`}\n\n${asTable({ headings, rows: rows.map(renderRow) })}\n`;
};

export const renderFleetJson = (rows: FleetRow[]): string =>
  formatJson({ totals: Object.fromEntries(countByStatus(rows)), repositories: rows });
