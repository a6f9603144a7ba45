import { isInputError, messageOf } from '../../domain/errors';
import type { CheckedPlan, Plan } from '../../domain/Plan';
import type { DriftKind, NoticeKind, Problem } from '../../domain/Problem';
import { wordNotice } from '../wording';

// Users' programs read these shapes, in the JSON reports and from the library. A key may be added, but none may go.

/** One way in which a file has drifted, which `sync` fixes. */
export interface Finding extends Omit<Problem, 'kind' | 'message' | 'fix' | 'repair'> {
  kind: DriftKind;
  problem: string;
}

interface Correction extends Pick<Problem, 'corrected'> {
  /** `check --fix` mends it. */
  repairable?: true;
}

/** A hook that surely cannot run, or that `strict` refuses. */
export interface BrokenFinding extends Omit<Finding, 'kind'>, Correction {
  kind: 'broken' | 'undeclared';
  fix: string;
}

/** Something that the user should know, which `sync` does not change. */
export interface Notice
  extends Pick<Problem, 'code' | 'message'>,
    Partial<Pick<Problem, 'file' | 'line'>>,
    Correction {
  kind: NoticeKind | 'suspect';
}

export interface PublicPlan extends Omit<Plan, 'findings' | 'notices' | 'remarks'> {
  findings: Finding[];
  notices: Notice[];
  remarks: Notice[];
}

export interface PublicCheckedPlan extends PublicPlan, Pick<CheckedPlan, 'handWritten' | 'tally'> {
  broken: BrokenFinding[];
}

export const toFinding = ({ kind, code, author, file, line, event, command, message }: Problem): Finding => ({
  kind: kind as DriftKind,
  code,
  author,
  file,
  line,
  event,
  command,
  problem: message,
});

const toCorrection = ({ corrected, repair }: Problem): Correction => ({
  ...(corrected && { corrected }),
  ...(repair && { repairable: true }),
});

export const toBrokenFinding = (problem: Problem): BrokenFinding => ({
  ...toFinding(problem),
  kind: problem.kind as BrokenFinding['kind'],
  fix: problem.fix ?? '',
  ...toCorrection(problem),
});

export const toNotice = (problem: Problem): Notice => {
  const { kind, code, file, line } = problem;
  return {
    kind: kind as Notice['kind'],
    code,
    message: wordNotice(problem),
    ...(file && { file, line }),
    ...toCorrection(problem),
  };
};

export const toPublicPlan = ({ repairs, ...plan }: CheckedPlan): PublicCheckedPlan => ({
  ...plan,
  findings: plan.findings.map(toFinding),
  broken: plan.broken.map(toBrokenFinding),
  notices: plan.notices.map(toNotice),
  remarks: plan.remarks.map(toNotice),
});

/** Gives the JSON report of a run that could not tell. */
export const toJsonError = (error: unknown): object => {
  const { file = null, line = null, mend = null } = isInputError(error) ? error : {};
  return { status: 'error', error: { message: messageOf(error), file, line, mend } };
};
