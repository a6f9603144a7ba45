import type { PlannedRole } from '../domain/Plan';
import { formatJson } from '../support/text';
import { unifiedDiff } from './diff';
import { toBrokenFinding, toFinding, toNotice } from './publicShapes';
import type { ReportedPlan } from './renderStatus';

const asJsonRole = ({ author, source, hooks }: PlannedRole): object => ({
  author,
  source:
    source.kind === 'package' ? { kind: source.kind, name: source.name, version: source.version } : source,
  hooks,
});

/** the shape that docs/check-and-sync.md documents */
export const toJsonReport = ({ plan, isFixed }: { plan: ReportedPlan; isFixed: boolean }): object => ({
  status:
    plan.findings.length > 0 ? (isFixed ? 'fixed' : 'drift') : plan.broken?.length ? 'broken' : 'in-sync',
  brains: plan.brains,
  roles: plan.roles.map(asJsonRole),
  findings: [...plan.findings.map(toFinding), ...(plan.broken ?? []).map(toBrokenFinding)],
  notices: plan.notices.map((each) => ({ ...toNotice(each), file: each.file || null, line: each.line })),
  changedFiles: plan.changes.map(({ path }) => path),
  diff: unifiedDiff(plan.changes),
});

export const renderJson = (input: { plan: ReportedPlan; isFixed: boolean }): string =>
  formatJson(toJsonReport(input));
