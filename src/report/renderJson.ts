import type { PlannedRole } from '../domain/Plan';
import { formatJson } from '../support/text';
import { unifiedDiff } from './diff';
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
  findings: [...plan.findings, ...(plan.broken ?? [])],
  notices: plan.notices.map(({ kind, message, file = null, line = null }) => ({
    kind,
    message,
    file,
    line,
  })),
  changedFiles: plan.changes.map(({ path }) => path),
  diff: unifiedDiff(plan.changes),
});

export const renderJson = (input: { plan: ReportedPlan; isFixed: boolean }): string =>
  formatJson(toJsonReport(input));
