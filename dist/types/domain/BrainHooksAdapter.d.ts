import type { BrainHook } from './BrainHook';
export type BrainHookUnique = Pick<BrainHook, 'author' | 'event' | 'command'>;
/** reads and writes one brain's hooks; each call is idempotent */
export interface BrainHooksDao {
    get: {
        one(query: {
            by: {
                unique: BrainHookUnique;
            };
        }): Promise<BrainHook | null>;
        all(query?: {
            by?: Partial<BrainHookUnique>;
        }): Promise<BrainHook[]>;
    };
    set: {
        /** keeps and returns a hook that is there, whatever its timeout and filter */
        findsert(query: {
            hook: BrainHook;
        }): Promise<BrainHook>;
        upsert(query: {
            hook: BrainHook;
        }): Promise<BrainHook>;
    };
    del(query: {
        by: {
            unique: BrainHookUnique;
        };
    }): Promise<void>;
}
/** what `getBrainHooks` of a supplier package gives */
export interface BrainHooksAdapter {
    slug: string;
    dao: BrainHooksDao;
}
