import { type HookDefinition, type HookHandler, type HooksConfig } from '../../domain/HookDefinition';
import { type HookEventOf, type HookEventType, type HookPhase } from '../../domain/HookEvent';
/** Describes a hook step by step; `on` narrows the event that `do` and `filter` see. */
export declare class HookBuilder<T extends HookEventType = HookEventType> {
    private readonly draft;
    constructor(draft: Partial<HookDefinition>);
    id(id: string): this;
    name(name: string): this;
    description(description: string): this;
    /** A lower number runs first. The default is 100. */
    priority(priority: number): this;
    enabled(enabled: boolean): this;
    /** Sets the events to listen to, in place of any named before. They must all be of one phase. */
    on<E extends HookEventType>(...events: (E | readonly E[])[]): HookBuilder<E>;
    filter(filter: (event: HookEventOf<T>) => boolean): this;
    do(handler: HookHandler<T>): this;
    build(): HookDefinition;
    private set;
}
/** Starts a hook: `hook().on(event).do(handler)`, or `hook(phase, events, handler)`. */
export declare const hook: {
    (): HookBuilder;
    <T extends HookEventType>(phase: HookPhase, events: readonly T[], handler: HookHandler<T>): HookBuilder<T>;
};
/** Gives a config file's default export its type. */
export declare const defineConfig: (config: HooksConfig) => HooksConfig;
