import type { RoleSource } from './DeclaredRole';
import type { Problem, Repair } from './Problem';
import type { FileChange } from './Snapshot';
export interface PlanPart {
    /** The drift, which `sync` fixes. */
    findings: Problem[];
    notices: Problem[];
    changes: FileChange[];
}
export declare const joinPlanParts: (parts: Partial<PlanPart>[]) => PlanPart;
export interface PlannedRole {
    author: string;
    source: RoleSource;
    /** It counts the hooks that the role declares. */
    hooks: number;
}
/** A plan holds what is wrong, and the file texts that fix it. There is drift exactly when there are findings. */
export interface Plan extends PlanPart {
    /** These notices need no action, and `list` shows them. */
    remarks: Problem[];
    roles: PlannedRole[];
    brains: string[];
    /** It counts the roles' hooks that the `disable` setting turns off. */
    disabled: number;
    /** This is the version of the committed runtime before the plan is applied, or null where there is none. */
    runtimeVersion: string | null;
    /** These files call the runtime once the plan is applied. */
    callers: string[];
}
/** Counts hooks for the headline. A hook counts once, under its worst verdict. */
export interface Tally {
    broken: number;
    suspect: number;
    notJudged: number;
    /** It counts the hooks that `strict` refuses, whatever else is wrong with them. It is absent where there are none. */
    undeclared?: number;
    /** A config whose hooks cannot be counted stands for one hook, so there may be more. */
    isLowerBound: boolean;
}
/** Some hooks of a file on which there is no verdict. */
export interface Unjudged {
    file: string;
    hooks: number;
    /** It completes "not judged, because …". */
    reason: string;
}
/** A problem that `check --fix` mends. */
export interface Repairable extends Problem {
    repair: Repair;
    /** Its hook also has a certain fault that only a person can mend. */
    staysBroken: boolean;
}
/** Tells whether each hook can run, judged by what the repository holds. */
export interface Health {
    /** The problems that fail a check, and that `sync` cannot fix: those of kind `broken` and `undeclared`. */
    broken: Problem[];
    notices: Problem[];
    /** It counts the hooks that no role owns. */
    handWritten: number;
    /** In a role's own repository, it counts the hooks of that role. */
    published?: number;
    unjudged: Unjudged[];
    tally: Tally;
    /** It includes the doubts that a report leaves out while their hook is broken. */
    repairs: Repairable[];
}
/** The notices of a checked plan include those of health. Its `findings` are still only the drift. */
export type CheckedPlan = Plan & Health;
