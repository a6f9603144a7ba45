import {
  type HookDefinition,
  type HookEvent,
  type HookEventType,
  type HookHandler,
  hook,
} from '../../../src/index';

export const AGENT = { name: 'codex' };

const base = { timestamp: 0, metadata: {} };
export const TOOL: HookEvent = { ...base, type: 'tool:before', toolName: 'Bash', input: {} };
export const SHELL: HookEvent = { ...base, type: 'shell:before', command: 'ls', cwd: '/app' };
export const AFTER: HookEvent = { ...base, type: 'shell:after', command: 'ls', cwd: '/app' };
export const writeOf = (path: string): HookEvent => ({ ...base, type: 'file:write', path, content: '' });

export const sleep = (ms: number): Promise<void> => new Promise((done) => setTimeout(done, ms));

export const on = (
  events: HookEventType | HookEventType[],
  id: string,
  handler: HookHandler,
  fields: Partial<HookDefinition> = {},
): HookDefinition => ({ ...hook().id(id).on(events).do(handler).build(), ...fields });

/** a handler that leaves its mark in the results, and goes on */
export const marking =
  (mark: string): HookHandler =>
  (ctx, next) => {
    ctx.results.push({ context: mark });
    return next();
  };

export const blocking: HookHandler = (ctx, next) => {
  ctx.results.push({ blocked: true, reason: 'no' });
  return next();
};

export const throwing = (): never => {
  throw new Error('boom');
};
