import { RUNTIME_AUTHOR } from '../../domain/author';
import type { PlanPart } from '../../domain/Plan';
import { drift } from '../../domain/Problem';
import { eolOf } from '../../support/text';
import { RUNTIME_PROBLEMS } from '../table/describeDrift';

/** Plans a script that is ours as a whole. `wanted` is null where the script should be removed. */
export const planGeneratedFile = (input: {
  path: string;
  before: string | null;
  wanted: string | null;
  event?: string;
  executable?: boolean;
}): Partial<PlanPart> => {
  const { path, before, wanted, executable } = input;
  // git may have checked it out with other line ends.
  if ((before?.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n') ?? null) === wanted) return {};
  const kind = before === null ? 'missing' : wanted === null ? 'stale' : 'changed';
  const line = before === null ? null : 1;

  return {
    findings: [
      drift(kind, {
        author: RUNTIME_AUTHOR,
        file: path,
        line,
        event: input.event,
        message: RUNTIME_PROBLEMS[kind],
      }),
    ],
    changes: [
      {
        path,
        before,
        after: wanted?.replaceAll('\n', eolOf(before)) ?? null,
        ...(executable && { executable }),
      },
    ],
  };
};
