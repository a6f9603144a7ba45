import type { HookDefinition } from '../../src/domain/HookDefinition';
import type { HookEvent } from '../../src/domain/HookEvent';
import type { GuardSettings } from '../../src/domain/Settings';
import { createGuards } from '../../src/guards/guards';
import { HookEngine } from '../../src/runtime/engine/HookEngine';

type Fields = { type: HookEvent['type'] } & Record<string, string>;

/** the reason for the refusal, if there is one; the event is only ever judged, and nothing in it is run */
export const askGuards = async (
  fields: Fields,
  cwd: string,
  guards: GuardSettings | HookDefinition[] = {},
): Promise<string | undefined> => {
  const hooks = Array.isArray(guards) ? guards : createGuards(guards);
  const engine = new HookEngine({ hooks, settings: { cwd, failMode: 'closed' } });
  const event = { timestamp: 0, metadata: {}, cwd, ...fields } as HookEvent;
  return (await engine.isBlocked(event, { name: 'test' })).reason;
};

export const shell = (command: string): Fields => ({ type: 'shell:before', command });
export const write = (path: string, content = ''): Fields => ({ type: 'file:write', path, content });
