import {
  defaultIdOf,
  type HookDefinition,
  type HookHandler,
  type HooksConfig,
} from '../../domain/HookDefinition';
import { type HookEventOf, type HookEventType, type HookPhase, PHASE_OF_EVENT } from '../../domain/HookEvent';

/** Describes a hook step by step; `on` narrows the event that `do` and `filter` see. */
export class HookBuilder<T extends HookEventType = HookEventType> {
  private readonly draft: Partial<HookDefinition>;

  constructor(draft: Partial<HookDefinition>) {
    this.draft = draft;
  }

  id(id: string): this {
    return this.set({ id });
  }

  name(name: string): this {
    return this.set({ name });
  }

  description(description: string): this {
    return this.set({ description });
  }

  /** A lower number runs first. The default is 100. */
  priority(priority: number): this {
    return this.set({ priority });
  }

  enabled(enabled: boolean): this {
    return this.set({ enabled });
  }

  /** Sets the events to listen to, in place of any named before. They must all be of one phase. */
  on<E extends HookEventType>(...events: (E | readonly E[])[]): HookBuilder<E> {
    return this.set({ events: events.flat() as E[] }) as unknown as HookBuilder<E>;
  }

  filter(filter: (event: HookEventOf<T>) => boolean): this {
    return this.set({ filter });
  }

  do(handler: HookHandler<T>): this {
    return this.set({ handler } as Partial<HookDefinition>);
  }

  build(): HookDefinition {
    const { events = [], handler } = this.draft;
    const [first] = events;
    const id = this.draft.id ?? defaultIdOf(events);
    if (!first) throw new Error(`the hook "${id}" has no event: name one with .on()`);
    if (!handler) throw new Error(`the hook "${id}" has no handler: give one with .do()`);
    // An unknown event is left for the config's check, which can suggest the right one.
    const phase = this.draft.phase ?? PHASE_OF_EVENT[first] ?? 'before';
    return { name: id, ...this.draft, id, events, phase, handler };
  }

  private set(fields: Partial<HookDefinition>): this {
    Object.assign(this.draft, fields);
    return this;
  }
}

/** Starts a hook: `hook().on(event).do(handler)`, or `hook(phase, events, handler)`. */
export const hook: {
  (): HookBuilder;
  <T extends HookEventType>(phase: HookPhase, events: readonly T[], handler: HookHandler<T>): HookBuilder<T>;
} = (phase?: HookPhase, events: readonly HookEventType[] = [], handler?: HookHandler) =>
  new HookBuilder({ phase, handler }).on(events);

/** Gives a config file's default export its type. */
export const defineConfig = (config: HooksConfig): HooksConfig => config;
