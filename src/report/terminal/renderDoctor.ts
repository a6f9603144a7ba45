import { formatLocation } from '../../domain/errors';
import type { Checkup, DoctorLine, ProblemCode } from '../../domain/Problem';
import { groupBy } from '../../domain/values';
import type { Colour, Paint } from '../../support/paint';
import { asPrintable, countOf } from '../../support/text';

interface Check {
  status: 'ok' | 'note' | 'problem';
  topic: string;
  code: ProblemCode | null;
  message: string;
  fix: string | null;
}

/** What `doctor --json` prints. */
interface DoctorReport {
  status: 'ok' | 'problem';
  checks: Check[];
}

const toCheck = (topic: string, line: DoctorLine): Check => {
  if (typeof line === 'string') return { status: 'ok', topic, code: null, message: line, fix: null };
  const { kind, code, file, fix } = line;
  const message = file ? `${formatLocation(line)}: ${line.message}` : line.message;
  return { status: kind === 'broken' ? 'problem' : 'note', topic, code, message, fix };
};

const isProblem = ({ status }: Check): boolean => status === 'problem';

export const toDoctorReport = (checkup: Checkup): DoctorReport => {
  const checks = Object.entries(checkup).flatMap(([topic, lines]) =>
    lines.map((line) => toCheck(topic, line)),
  );
  return { status: checks.some(isProblem) ? 'problem' : 'ok', checks };
};

const MARKS: Record<Check['status'], [Colour, string]> = {
  ok: ['green', '✓'],
  note: ['yellow', '!'],
  problem: ['red', '✗'],
};

export const renderDoctor = ({ report, paint }: { report: DoctorReport; paint: Paint }): string => {
  const lines = [...groupBy(report.checks, ({ topic }) => topic)].flatMap(([topic, own]) => [
    paint('bold', topic),
    ...own.flatMap(({ status, message, fix }) => [
      `  ${paint(...MARKS[status])} ${asPrintable(message)}`,
      ...(fix ? [`    to do: ${asPrintable(fix)}`] : []),
    ]),
  ]);
  const { length } = report.checks.filter(isProblem);
  const verdict = `${paint(...MARKS[report.status])} ${length > 0 ? countOf(length, 'problem') : 'no problem'} on this machine`;
  return [...lines, '', verdict, ''].join('\n');
};
