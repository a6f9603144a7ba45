import { formatLocation } from '../../domain/errors';
import type { AgentResult, CaseResult, TestReport, UnplayedHook } from '../../domain/TestReport';
import { groupBy } from '../../domain/values';
import { ownCommand } from '../../support/launcher';
import type { Paint } from '../../support/paint';
import { asPrintable, countOf } from '../../support/text';
import { describeNotice } from '../wording';

const COLOURS = { passed: 'green', failed: 'red', skipped: 'yellow' } as const;

/** Agents with the same result are named together. */
const describeResults = ({ expected, results }: CaseResult): string =>
  Array.from(groupBy(results, ({ brain: _brain, ...result }) => JSON.stringify(result)).values(), (alike) => {
    const { status, got, by, reasons } = alike[0] as AgentResult;
    const brains = alike.map(({ brain }) => brain).join(', ');
    if (status === 'skipped') return `skipped in ${brains} (${reasons[0]})`;
    const hooks = by.length > 3 ? countOf(by.length, 'hook') : by.join(', ');
    return `${status === 'failed' ? `expected ${expected}, got ` : ''}${got}${hooks && ` by ${hooks}`} in ${brains}`;
  }).join('; ');

/** Says in sentences why a case failed. */
export const listFailures = ({ results }: CaseResult): string[] => [
  ...new Set(results.flatMap(({ status, reasons }) => (status === 'failed' ? reasons : []))),
];

/** A case is one line. One that failed is followed by its place and its reasons. */
export const renderCase = (result: CaseResult, paint: Paint): string =>
  [
    `${paint(COLOURS[result.status], result.status.padEnd(8))}${asPrintable(`${result.name}: ${describeResults(result)}`)}`,
    ...listFailures(result).map((reason) => `        ${asPrintable(`${formatLocation(result)}: ${reason}`)}`),
    '',
  ].join('\n');

export const describeUnplayed = (hook: UnplayedHook): string =>
  `${formatLocation(hook)}: \`${hook.name}\` was not played, as ${hook.why}`;

export const describeUnbound = (slugs: string[]): string[] =>
  slugs.length > 0
    ? [`played as this repository's own, but not bound to any agent here: ${slugs.join(', ')}`]
    : [];

const firstOf = (files: string[], most: number): string =>
  `${files.slice(0, most).join(', ')}${files.length > most ? ', …' : ''}`;

const describeChanged = (files: string[]): string[] =>
  files.length > 0
    ? [
        `${countOf(files.length, 'file')} changed while the hooks ran: ${firstOf(files, 10)}. Only the text of a case's "files" is put back.`,
      ]
    : [];

/** Renders what follows the cases. */
export const renderTestSummary = (
  { status, counts, problems, unplayed, unbound, changed }: TestReport,
  paint: Paint,
): string => {
  const drifted = [...new Set(problems.flatMap(({ fix, file }) => (fix ? [] : file)))];
  const failures = [
    ...(drifted.length > 0
      ? [
          `${firstOf(drifted, 3)}: the configs have drifted, so the agents do not run what was played. To fix it: run \`${ownCommand()} sync\`.`,
        ]
      : []),
    ...problems.filter(({ fix }) => fix).map(describeNotice),
  ];
  const total = Object.entries(counts).flatMap(([word, count]) => (count > 0 ? `${count} ${word}` : []));
  return [
    ...[...describeUnbound(unbound), ...unplayed.map(describeUnplayed), ...describeChanged(changed)].map(
      (text) => `${paint('yellow', 'notice  ')}${asPrintable(text)}`,
    ),
    ...failures.map((text) => `${paint('red', 'failed  ')}${asPrintable(text)}`),
    '',
    paint(COLOURS[status], `${total.join(', ')}${failures.length > 0 ? ', but the configs need a fix' : ''}`),
    '',
  ].join('\n');
};
