import type { RoleSource } from './DeclaredRole';
import type { Problem } from './Problem';
import type { FileChange } from './Snapshot';

export interface PlanPart {
  /** The drift, which `sync` fixes. */
  findings: Problem[];
  notices: Problem[];
  changes: FileChange[];
}

export const joinPlanParts = (parts: Partial<PlanPart>[]): PlanPart => ({
  findings: ([] as Problem[]).concat(...parts.map((part) => part.findings ?? [])),
  notices: parts.flatMap((part) => part.notices ?? []),
  changes: parts.flatMap((part) => part.changes ?? []),
});

export interface PlannedRole {
  author: string;
  source: RoleSource;
  /** how many hooks it declares */
  hooks: number;
}

/** what is wrong, and the file texts that fix it; there is drift exactly when there are findings */
export interface Plan extends PlanPart {
  /** the notices that need no action, which `list` shows */
  remarks: Problem[];
  roles: PlannedRole[];
  brains: string[];
  /** the files that call the runtime once the plan is applied */
  callers: string[];
}

/** whether each hook can run, by what the repository holds */
export interface Health {
  broken: Problem[];
  notices: Problem[];
  /** how many hooks no role owns */
  handWritten: number;
}

/** a plan whose notices include those of health; `findings` are still only the drift */
export type CheckedPlan = Plan & Health;
