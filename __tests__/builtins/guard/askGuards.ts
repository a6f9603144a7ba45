import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createGuards } from '../../../src/builtins/guard/guards';
import type { HookDefinition, HookResult } from '../../../src/domain/HookDefinition';
import type { HookEvent, HookEventMetadata } from '../../../src/domain/HookEvent';
import type { GuardSettings } from '../../../src/domain/Settings';
import { HookEngine } from '../../../src/runtime/engine/HookEngine';
import { PRODUCT } from '../../harness/TestProject';

type Fields = { type: HookEvent['type']; metadata?: HookEventMetadata; [field: string]: unknown };
type Guards = GuardSettings | HookDefinition[];

/** the event is only ever judged, and nothing in it is run */
export const resultsOf = (fields: Fields, cwd: string, guards: Guards = {}): Promise<HookResult[]> => {
  const hooks = Array.isArray(guards) ? guards : createGuards(guards);
  const engine = new HookEngine({ hooks, settings: { cwd, failMode: 'closed' } });
  return engine.emit({ timestamp: 0, metadata: {}, cwd, ...fields } as HookEvent, { name: 'test' });
};

/** the reason for the refusal or the question, if there is one */
export const askGuards = async (fields: Fields, cwd: string, guards?: Guards): Promise<string | undefined> =>
  (await resultsOf(fields, cwd, guards)).find(({ blocked }) => blocked)?.reason;

export const shell = (command: string, metadata: HookEventMetadata = {}): Fields => ({
  type: 'shell:before',
  command,
  metadata,
});
export const write = (path: string, content = ''): Fields => ({ type: 'file:write', path, content });

/** one case for each line */
export const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

/** Reads the model-labelled commands in a folder of fixtures, which has a file for each subject. */
export const readLabelled = <Row>(name: string): Row[] => {
  const folder = join(PRODUCT, '__tests__/fixtures', name);
  return readdirSync(folder)
    .flatMap((file) => linesOf(readFileSync(join(folder, file), 'utf8')))
    .map((line) => JSON.parse(line));
};
