import { type HookDefinition, type HookResult, type HooksConfig, type ToolInfo } from '../../domain/HookDefinition';
import { type HookEvent, type HookEventType } from '../../domain/HookEvent';
import { type FullSettings } from './runChain';
/** Holds hooks, and runs those that listen to an event. */
export declare class HookEngine {
    private hooks;
    private readonly settings;
    constructor(config?: HooksConfig);
    /** Adds a hook, or replaces the one with the same id. */
    register(hook: HookDefinition): void;
    registerAll(hooks: readonly HookDefinition[]): void;
    unregister(id: string): void;
    /** Gives all hooks, or those on one event, in the order of registration. */
    getHooks(type?: HookEventType): HookDefinition[];
    getSettings(): FullSettings;
    emit(event: HookEvent, tool: ToolInfo): Promise<HookResult[]>;
    /**
     * .what = runs the events of one native call, such as `tool:before` and a `file:write` for each file, as one chain
     * .why = priority then holds across them, so no guard waits behind a slow hook on the general event
     */
    emitAll(events: readonly HookEvent[], tool: ToolInfo): Promise<HookResult[]>;
    isBlocked(event: HookEvent, tool: ToolInfo): Promise<{
        blocked: boolean;
        reason?: string;
    }>;
    private stepsOn;
}
