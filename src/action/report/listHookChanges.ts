import { RUNTIME_AUTHOR } from '../../domain/author';
import type { Finding, FindingKind } from '../../domain/Finding';
import { groupBy } from '../../domain/groupBy';

const CHANGES = ['added', 'changed', 'removed'] as const;

/** what a fix does to one hook, in however many files */
export interface HookChange {
  change: (typeof CHANGES)[number];
  findings: [Finding, ...Finding[]];
}

const CHANGE_OF_KIND: Partial<Record<FindingKind, HookChange['change']>> = {
  missing: 'added',
  changed: 'changed',
  stale: 'removed',
  orphan: 'removed',
};

const changeOf = ({ kind, author, command }: Finding): HookChange['change'] | undefined =>
  author === RUNTIME_AUTHOR || command === null ? undefined : CHANGE_OF_KIND[kind];

/** what a reviewer must read, new commands first; and the repairs, which bring no new command */
export const listHookChanges = (findings: Finding[]): { hooks: HookChange[]; repairs: Finding[] } => {
  const byChange = groupBy(findings, changeOf);
  const hooks = CHANGES.flatMap((change) =>
    Array.from(
      groupBy(byChange.get(change) ?? [], ({ author, command }) => `${author}\0${command}`).values(),
      (same) => ({ change, findings: same as HookChange['findings'] }),
    ),
  );
  return { hooks, repairs: byChange.get(undefined) ?? [] };
};
