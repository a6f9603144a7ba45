import type { AuditSettings } from './AuditSettings';
import type { GuardSettings } from './GuardSettings';
export type FailMode = 'open' | 'closed';
/** the data under `"rhachet-hooks"` in package.json */
export interface Settings {
    roles?: string[];
    brains?: string[];
    prune?: boolean;
    failMode?: FailMode;
    guard?: GuardSettings;
    audit?: boolean | AuditSettings;
}
