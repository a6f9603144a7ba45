import { isDeepStrictEqual } from 'node:util';
import type { HooksByAuthor } from '../domain/DeclaredRole';
import type { Finding, PlanPart } from '../domain/Finding';
import { LOCK_FILE, LOCK_FORMAT_VERSION, type Lock } from '../domain/Lock';
import { eolOf } from '../domain/text/indexLines';
import { compareHooks } from './compareHooks';
import type { OpenedLock } from './openLock';

const NOT_LOCKED = 'is declared but not in the lock file, so the runtime never runs it';

const findingOnFile = (kind: Finding['kind'], line: number | null, problem: string): Finding => ({
  kind,
  author: null,
  file: LOCK_FILE,
  line,
  event: null,
  command: null,
  problem,
});

/** the lock lists each author's hooks in their declared order, which is the order in which their output is joined */
export const planLock = (input: { lock: OpenedLock; hooks: HooksByAuthor }): Partial<PlanPart> => {
  const { document, exists } = input.lock;
  const sorted = Object.entries(input.hooks)
    .filter(([, hooks]) => hooks.length > 0)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const wanted: Lock = { formatVersion: LOCK_FORMAT_VERSION, hooks: Object.fromEntries(sorted) };
  if (JSON.stringify(document.value) === JSON.stringify(wanted) || isDeepStrictEqual(document.value, wanted))
    return {};

  const findings = compareHooks({ found: input.lock.hooks, wanted: input.hooks, document }).map((finding) =>
    finding.kind === 'missing' ? { ...finding, problem: NOT_LOCKED } : finding,
  );
  if (findings.length === 0)
    findings.push(
      exists
        ? findingOnFile(
            'changed',
            1,
            'lists the hooks otherwise than they are declared, such as in another order',
          )
        : findingOnFile('missing', null, 'a config calls the runtime, which has no list of hooks'),
    );
  const after = `${JSON.stringify(wanted, null, 2)}\n`.replaceAll('\n', eolOf(document.original));
  return { findings, changes: [{ path: LOCK_FILE, before: document.original, after }] };
};

export const planLockRemoval = ({ document }: OpenedLock): Partial<PlanPart> => ({
  findings: [findingOnFile('stale', 1, 'is no longer needed, as no config calls the runtime')],
  changes: [{ path: LOCK_FILE, before: document.original, after: null }],
});
