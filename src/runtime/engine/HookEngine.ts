import {
  dedupeHooks,
  flattenConfig,
  type HookContext,
  type HookDefinition,
  type HookResult,
  type HooksConfig,
  type ToolInfo,
} from '../../domain/HookDefinition';
import { type HookEvent, type HookEventType, PHASE_OF_EVENT } from '../../domain/HookEvent';
import { isBeforeEvent } from './eventTypes';
import { type FullSettings, isBlock, runChain, type Step, withDefaults } from './runChain';

const isGeneral = ({ ctx }: Step): boolean => ctx.event.type.startsWith('tool:');

/** Holds hooks, and runs those that listen to an event. */
export class HookEngine {
  private hooks: HookDefinition[];
  private readonly settings: FullSettings;

  constructor(config: HooksConfig = {}) {
    const { hooks, settings } = flattenConfig(config);
    this.hooks = hooks;
    this.settings = withDefaults(settings);
  }

  /** Adds a hook, or replaces the one with the same id. */
  register(hook: HookDefinition): void {
    this.registerAll([hook]);
  }

  registerAll(hooks: readonly HookDefinition[]): void {
    this.hooks = dedupeHooks([...this.hooks, ...hooks]);
  }

  unregister(id: string): void {
    this.hooks = this.hooks.filter((hook) => hook.id !== id);
  }

  /** Gives all hooks, or those on one event, in the order of registration. */
  getHooks(type?: HookEventType): HookDefinition[] {
    return this.hooks.filter((hook) => !type || hook.events.includes(type));
  }

  getSettings(): FullSettings {
    return { ...this.settings };
  }

  emit(event: HookEvent, tool: ToolInfo): Promise<HookResult[]> {
    return this.emitAll([event], tool);
  }

  /**
   * .what = runs the events of one native call, such as `tool:before` and a `file:write` for each file, as one chain
   * .why = priority then holds across them, so no guard waits behind a slow hook on the general event
   */
  emitAll(events: readonly HookEvent[], tool: ToolInfo): Promise<HookResult[]> {
    const results: HookResult[] = [];
    const shared = { tool, cwd: this.settings.cwd, state: new Map(), results, startedAt: Date.now() };
    const steps = events.flatMap((event) => this.stepsOn({ ...shared, event }));
    for (const general of steps.filter(isGeneral))
      general.supersededBy = steps.filter((step) => step.hook === general.hook && !isGeneral(step));
    return runChain({ steps, results }, this.settings);
  }

  async isBlocked(event: HookEvent, tool: ToolInfo): Promise<{ blocked: boolean; reason?: string }> {
    if (!isBeforeEvent(event)) return { blocked: false };
    const block = (await this.emit(event, tool)).find(isBlock);
    return block ? { blocked: true, reason: block.reason } : { blocked: false };
  }

  private stepsOn(ctx: HookContext): Step[] {
    return this.getHooks(ctx.event.type)
      .filter((hook) => hook.phase === PHASE_OF_EVENT[ctx.event.type])
      .map((hook) => ({ hook, ctx }));
  }
}
