import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { codeOf, formatLocation, InputError, messageOf } from '../../domain/errors';
import type { Tally } from '../../domain/Plan';
import { groupBy, isRecord } from '../../domain/values';
import { refuseOversize } from '../../support/folder';

const text = v.nullish(v.string(), null);
const number = v.nullish(v.number(), null);
const place = { file: text, line: number };

// Only what the table needs is read, so that reports of older and newer versions can share one table.
const REPORT = v.object({
  status: v.string(),
  repository: text,
  folder: text,
  commit: text,
  pullRequestUrl: text,
  errorCode: text,
  error: v.nullish(v.object({ ...place, message: v.string(), mend: text }), null),
  brains: v.optional(v.array(v.string()), []),
  roles: v.optional(
    v.array(v.object({ source: v.object({ name: text, version: text }), hooks: v.optional(v.number(), 0) })),
    [],
  ),
  disabled: number,
  handWritten: number,
  runtimeVersion: v.optional(v.nullable(v.string())),
  tally: v.optional(
    v.object({ broken: v.number(), suspect: v.number(), notJudged: v.number(), isLowerBound: v.boolean() }),
  ),
  notices: v.optional(v.array(v.object({ kind: text })), []),
  // Most findings are only counted, and reading them whole is slow.
  findings: v.optional(
    v.array(v.custom<{ kind: string }>((each) => isRecord(each) && typeof each.kind === 'string')),
  ),
});

const BROKEN = v.array(v.object({ ...place, command: text, problem: text }));

type Report = v.InferOutput<typeof REPORT>;

/** The worst status comes first. */
export const FLEET_STATUSES = ['error', 'broken', 'drift', 'in-sync', 'no-hooks'] as const;

/** Says how much of a project is protected. A report from an older version lacks some of it. */
export interface Coverage {
  brains: string[];
  bound: number;
  /** It is null where the report does not tell, and so is `handWritten`. */
  disabled: number | null;
  handWritten: number | null;
  /** It is null where no runtime is committed, and absent where the report does not tell. */
  runtimeVersion?: string | null;
}

/** A row stands for one project of one repository. */
export interface FleetRow {
  /** It is `owner/name`, or the report's file where that names no repository. */
  repository: string;
  folder: string;
  commit: string | null;
  status: (typeof FLEET_STATUSES)[number];
  /** It counts the findings of each kind that `sync` would fix. */
  drift: Record<string, number>;
  broken: v.InferOutput<typeof BROKEN>;
  tally: Tally;
  /** It is null where the check could not tell. */
  coverage: Coverage | null;
  rolePackages: { name: string; version: string }[];
  pullRequestUrl: string | null;
  error: { message: string; mend: string | null } | null;
}

const statusOf = ({ error, errorCode }: Report, { drift, broken }: Pick<FleetRow, 'drift' | 'broken'>) => {
  if (error) return errorCode === 'nothing-to-check' ? 'no-hooks' : 'error';
  if (broken.length > 0) return 'broken';
  return Object.keys(drift).length > 0 ? 'drift' : 'in-sync';
};

const coverageOf = ({ brains, roles, disabled, handWritten, runtimeVersion }: Report): Coverage => ({
  brains,
  bound: roles.reduce((sum, { hooks }) => sum + hooks, 0),
  disabled,
  handWritten,
  runtimeVersion,
});

/** Such a project passes its check, though no hook of its roles runs. */
export const isSwitchedOff = ({ coverage }: FleetRow): boolean =>
  coverage?.bound === 0 && Boolean(coverage.disabled);

const toRow = (report: Report, file: string): FleetRow => {
  const { error, findings = [] } = report;
  const byKind = groupBy(findings, ({ kind }) => kind);
  const broken = v.parse(BROKEN, byKind.get('broken') ?? []);
  byKind.delete('broken');
  // `sync --json` lists the drift that it has fixed.
  if (report.status === 'fixed') byKind.clear();
  const drift = Object.fromEntries(Array.from(byKind, ([kind, { length }]) => [kind, length]));
  const versions = new Map(report.roles.map(({ source }) => [source.name, source.version]));
  const location = error?.file ? `${formatLocation({ file: error.file, line: error.line })}: ` : '';
  return {
    repository: report.repository || file.replace(/\.json$/, ''),
    folder: report.folder ?? '.',
    commit: report.commit,
    status: statusOf(report, { drift, broken }),
    drift,
    broken,
    // A report that has no tally is counted by its problems.
    tally: report.tally ?? {
      broken: broken.length,
      suspect: report.notices.filter(({ kind }) => kind === 'suspect').length,
      notJudged: 0,
      isLowerBound: false,
    },
    coverage: error ? null : coverageOf(report),
    rolePackages: [...versions].flatMap(([name, version]) => (name && version ? { name, version } : [])),
    pullRequestUrl: report.pullRequestUrl,
    error: error && { message: location + error.message, mend: error.mend },
  };
};

const readReport = (path: string): Report => {
  refuseOversize({ size: statSync(path).size, file: path });
  // The trim drops a BOM.
  const { success, output } = v.safeParse(REPORT, JSON.parse(readFileSync(path, 'utf8').trimStart()));
  if (success && (output.error || output.findings)) return output;
  throw new Error('it is not what the Action or `check --json` writes');
};

/** A job that died leaves no report, or half of one, and its repository must not drop out of the table. */
const readRow = (file: string): FleetRow => {
  try {
    return toRow(readReport(file), file);
  } catch (error) {
    const message =
      codeOf(error) === 'ENOENT' ? 'there is no report' : `its report cannot be read: ${messageOf(error)}`;
    return toRow(v.parse(REPORT, { status: 'error', error: { message } }), file);
  }
};

const listReports = (path: string): string[] => {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const entries = readdirSync(path, { recursive: true, withFileTypes: true });
  return entries.flatMap(({ parentPath, name }) => (name.endsWith('.json') ? join(parentPath, name) : []));
};

const compareRows = (a: FleetRow, b: FleetRow): number =>
  FLEET_STATUSES.indexOf(a.status) - FLEET_STATUSES.indexOf(b.status) ||
  Number(isSwitchedOff(b)) - Number(isSwitchedOff(a)) ||
  Math.sign(b.tally.suspect) - Math.sign(a.tally.suspect) ||
  (`${a.repository} ${a.folder}` < `${b.repository} ${b.folder}` ? -1 : 1);

/**
 * Gives one row for each report in these files and folders, worst first. A platform team reads from it which
 * repositories have drifted or broken hooks, and which role versions are where.
 */
export const readFleet = (paths: string[]): FleetRow[] => {
  const files = new Set(paths.flatMap(listReports));
  if (files.size === 0)
    throw new InputError('there is no report to read', {
      fix: 'name the JSON files that the Action or `check --json` wrote, or a folder of them',
    });
  return Array.from(files, readRow).sort(compareRows);
};
