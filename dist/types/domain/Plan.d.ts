import type { RoleSource } from './DeclaredRole';
import type { FileChange } from './Snapshot';
/** what each kind of drift does to the user, where a finding has nothing more exact to say */
export declare const PROBLEM_OF_KIND: {
    readonly misplaced: 'does not fire at the moment that it is declared for';
    readonly missing: 'is declared but not in the config, so it never runs';
    readonly unanchored: 'once the agent runs `cd`, a relative command is not found, and the action goes on unguarded';
    readonly changed: 'runs with another timeout or filter than is declared';
    readonly stale: 'still runs, though its role no longer declares it';
    readonly orphan: 'still runs, though its role is gone';
    readonly duplicate: 'is in the config more than once, so an update would leave a copy behind';
    readonly untagged: 'has lost its author tag, so it would be neither updated nor removed';
};
export type FindingKind = keyof typeof PROBLEM_OF_KIND;
/** one way in which a file has drifted, which `sync` fixes */
export interface Finding {
    kind: FindingKind;
    /** null where it concerns the file as a whole */
    author: string | null;
    file: string;
    /** in the file as it is now; null where there is no such file yet */
    line: number | null;
    /** the event and matcher, such as `PreToolUse Bash` */
    event: string | null;
    /** the command, or the id of a handler */
    command: string | null;
    problem: string;
}
/** something that the user should know, which `sync` does not change */
export interface Notice {
    kind: 'kept' | 'dropped' | 'disabled' | 'supplied' | 'declaration' | 'config' | 'unsupported' | 'skipped' | 'script' | 'format' | 'suspect' | 'unshared';
    message: string;
    file?: string;
    line?: number | null;
}
/** whether a notice needs no action, so that to repeat it at every check would only hide those that do */
export declare const isRemark: ({ kind }: Notice) => boolean;
export interface PlanPart {
    findings: Finding[];
    notices: Notice[];
    changes: FileChange[];
}
export declare const joinPlanParts: (parts: Partial<PlanPart>[]) => PlanPart;
export interface PlannedRole {
    author: string;
    source: RoleSource;
    /** how many hooks it declares */
    hooks: number;
}
/** what is wrong, and the file texts that fix it; there is drift exactly when there are findings */
export interface Plan extends PlanPart {
    /** the notices that need no action, which `list` shows */
    remarks: Notice[];
    roles: PlannedRole[];
    brains: string[];
    /** the files that call the runtime once the plan is applied */
    callers: string[];
}
/** a hook that surely cannot run, which only a person can fix */
export interface BrokenFinding extends Omit<Finding, 'kind'> {
    kind: 'broken';
    fix: string;
}
/** whether each hook can run, by what the repository holds */
export interface Health {
    broken: BrokenFinding[];
    notices: Notice[];
    /** how many hooks no role owns */
    handWritten: number;
}
/** a plan whose notices include those of health; `findings` are still only the drift */
export type CheckedPlan = Plan & Health;
