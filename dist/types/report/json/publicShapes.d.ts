import type { CheckedPlan, Plan } from '../../domain/Plan';
import type { DriftKind, NoticeKind, Problem } from '../../domain/Problem';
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
export interface Notice extends Pick<Problem, 'code' | 'message'>, Partial<Pick<Problem, 'file' | 'line'>>, Correction {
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
export declare const toFinding: ({ kind, code, author, file, line, event, command, message }: Problem) => Finding;
export declare const toBrokenFinding: (problem: Problem) => BrokenFinding;
export declare const toNotice: (problem: Problem) => Notice;
export declare const toPublicPlan: ({ repairs, ...plan }: CheckedPlan) => PublicCheckedPlan;
/** Gives the JSON report of a run that could not tell. */
export declare const toJsonError: (error: unknown) => object;
export {};
