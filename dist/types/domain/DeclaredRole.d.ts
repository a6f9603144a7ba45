import type { BrainHook } from './BrainHook';
import type { HookEventType } from './HookEvent';
/** a valid declaration as plain data, cheap to cache and compare; the timeout is in seconds */
export type DeclaredCommand = Omit<BrainHook, 'author' | 'timeout'> & {
    timeout: number;
};
/** a hook written as a function, known here only by its id and events */
export interface DeclaredHandler {
    handler: string;
    events: HookEventType[];
}
export type DeclaredHook = DeclaredCommand | DeclaredHandler;
export declare const isCommand: (hook: DeclaredHook) => hook is DeclaredCommand;
export declare const isHandler: (hook: DeclaredHook) => hook is DeclaredHandler;
/** within one author, what makes two declarations the same `BrainHook` */
export declare const identityOf: ({ event, command }: Pick<DeclaredCommand, 'event' | 'command'>) => string;
export type HooksByAuthor = Record<string, DeclaredHook[]>;
export type RoleSource = {
    kind: 'package';
    name: string;
    version: string;
    /** absolute, with symlinks resolved */
    folder: string;
    /** the package lives outside node_modules, as with `link:.` */
    isLinked: boolean;
} | {
    kind: 'file' | 'config';
    path: string;
} | {
    kind: 'builtin';
};
export interface DeclaredRole {
    author: string;
    slug: string;
    source: RoleSource;
    hooks: DeclaredHook[];
    /** what it declares that has no effect */
    warnings: string[];
    /** absolute paths of the files that were read to load it */
    loadedFrom: string[];
}
export declare const describeSource: (source: RoleSource) => string;
