import type { Listing } from '../../domain/Listing';
import type { PlannedRole, Repairable } from '../../domain/Plan';
import { unifiedDiff } from '../diff';
import type { ReportedPlan } from '../wording';
import { toBrokenFinding, toFinding, toNotice } from './publicShapes';

const asJsonRole = ({ author, source, hooks }: PlannedRole): object => ({
  author,
  source:
    source.kind === 'package' ? { kind: source.kind, name: source.name, version: source.version } : source,
  hooks,
});

/** Gives the shape that docs/check-and-sync.md documents. */
export const toJsonReport = ({
  plan,
  isFixed,
  repaired = [],
}: {
  plan: ReportedPlan;
  isFixed: boolean;
  repaired?: Repairable[];
}): object => ({
  status:
    plan.findings.length > 0 ? (isFixed ? 'fixed' : 'drift') : plan.broken?.length ? 'broken' : 'in-sync',
  ...(plan.tally && { tally: plan.tally }),
  brains: plan.brains,
  roles: plan.roles.map(asJsonRole),
  findings: [...plan.findings.map(toFinding), ...(plan.broken ?? []).map(toBrokenFinding)],
  notices: plan.notices.map((each) => ({ ...toNotice(each), file: each.file || null, line: each.line })),
  ...(repaired.length > 0 && {
    repaired: repaired.map(({ code, file, line, command }) => ({ code, file, line, command })),
  }),
  changedFiles: plan.changes.map(({ path }) => path),
  diff: unifiedDiff(plan.changes),
});

export const toJsonListing = (listing: Listing): object => ({
  ...listing,
  broken: listing.broken.map(toBrokenFinding),
  notices: listing.notices.map(toNotice),
});
