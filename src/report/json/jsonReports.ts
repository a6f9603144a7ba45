import type { Listing } from '../../domain/Listing';
import { LOCK_FILE } from '../../domain/Lock';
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

/** After a `sync`, the runtime is the one that the new lock file names. */
const runtimeVersionOf = (plan: ReportedPlan, isFixed: boolean): string | null => {
  const written = isFixed && plan.changes.find(({ path }) => path === LOCK_FILE);
  return written ? (JSON.parse(written.after ?? '{}').runtime?.version ?? null) : plan.runtimeVersion;
};

/** Gives the JSON report of `check`, `sync` and the Action. */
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
  disabled: plan.disabled,
  handWritten: plan.handWritten,
  runtimeVersion: runtimeVersionOf(plan, isFixed),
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
