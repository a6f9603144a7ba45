import type { RoleSource } from './DeclaredRole';
import type { PlanPart } from './Finding';
export interface PlannedRole {
    author: string;
    source: RoleSource;
    /** how many hooks it declares */
    hooks: number;
}
/** what is wrong, and the file texts that mend it; there is drift exactly when there are findings */
export interface Plan extends PlanPart {
    roles: PlannedRole[];
    brains: string[];
}
