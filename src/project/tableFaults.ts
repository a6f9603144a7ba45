import { type HookTable, type TableLayout, valueAt } from '../adapters/table/HookTable';
import { type Agent, knowsEvent } from '../domain/Agent';
import { eventOf, nativeNameOf } from '../domain/AgentWire';
import { asSetting, certain, certainIf, type Problem } from '../domain/Problem';
import { isRecord } from '../domain/values';
import { formatJsonPath, type JsonDocument, type JsonPath } from '../support/JsonDocument';
import type { Config } from './Hook';

export type Parsed = Pick<Config, 'agent' | 'spec' | 'file' | 'scope'> & { document: JsonDocument };

// JSON has no comments, so people set hooks aside under such a key.
export const PARKED = /^[^a-z]|disabled/i;

const placeOf = ({ file, document }: Parsed, path: JsonPath) => ({ file, line: document.lineOf(path) });

const isWrapped = ({ spec, document }: Parsed): boolean =>
  spec.key === null && isRecord(document.value.hooks);

/** Where a config has its events. */
export const baseOf = (parsed: Parsed): JsonPath => {
  const { key = 'hooks' } = parsed.spec;
  return isWrapped(parsed) ? ['hooks'] : key === null ? [] : [key];
};

/** A table with one hook in the agent's own form, to show beside one that has another form. */
export const exampleOf = (agent: Agent, command = '<command>'): string => {
  const entry = { type: 'command', command };
  const isFlat = agent.files.some(({ shape }) => shape === 'flat');
  const event = nativeNameOf(agent, 'PostToolUse') ?? '<event>';
  return asSetting('hooks', { [event]: [isFlat ? entry : { matcher: '*', hooks: [entry] }] });
};

const namesCommand = (value: unknown): boolean =>
  /"(commands?|script|run)":/.test(JSON.stringify(value ?? null));

/** Why an agent finds no table at all in a file that names commands. */
export const whyNoTable = (parsed: Parsed, { base, shape }: TableLayout): Problem | null => {
  const { agent, document, scope } = parsed;
  const table = valueAt(document, base);
  const fail = (message: string, path: JsonPath): Problem =>
    certainIf(agent.versionTried !== null)(
      'config-wrapped',
      `${message}, so no hook in it runs`,
      'write the table in this form',
      {
        ...placeOf(parsed, path),
        corrected: exampleOf(agent),
      },
    );
  if (shape !== 'list' && Array.isArray(table) && namesCommand(table))
    return fail(
      `${agent.name} takes "hooks" as an object with a list for each event, and here it is a list`,
      base,
    );
  const event = Object.keys(document.value).find((key) => knowsEvent(agent, key));
  return scope && table === undefined && event && namesCommand(document.value[event])
    ? fail(`${agent.name} looks for events under "hooks", and this file has them at its top`, [event])
    : null;
};

/** Why an agent passes over a part of a table. Beside events, a table may hold settings, which name no command. */
export const whySkipped = (
  parsed: Parsed,
  { event, path, problem }: HookTable['malformed'][number],
): Problem[] => {
  const { agent, document } = parsed;
  const place = placeOf(parsed, path);
  if (knowsEvent(agent, event)) {
    const message = `${formatJsonPath(path)} ${problem}, so ${agent.name} skips it`;
    return agent.vetEntry && eventOf(agent, event)
      ? [certain('entry-malformed', message, 'correct or remove it', place)]
      : [];
  }
  const value = valueAt(document, path);
  const isMoment = typeof value === 'string' && /^(pre|post|before|after|on)/i.test(event);
  // No agent loads more hooks from a path that stands in its table.
  const isPointer =
    typeof value === 'string' && /^\S*\/\S*$/.test(value) && /file|path|dir|hooks/i.test(event);
  const isMeantAsHook = namesCommand(value) || isMoment || isPointer;
  if (PARKED.test(event) || !isMeantAsHook) return [];
  return [
    certainIf(agent.versionTried !== null)(
      'event-unknown',
      `never fires: "${event}" is no event of ${agent.name}, and what it holds is no list of hooks`,
      'choose one of its events, and write the hook in this form',
      { ...place, corrected: exampleOf(agent, isMoment ? value : undefined) },
    ),
  ];
};

/** Why the agent runs no hook of a file that we can parse. */
export const whyDiscarded = (parsed: Parsed): Problem[] => {
  const { agent, spec, document } = parsed;
  const stray = spec.topKeys && Object.keys(document.value).find((name) => !spec.topKeys?.includes(name));
  return [
    stray !== undefined &&
      certain(
        'config-stray-key',
        `${agent.name} discards a file with the key "${stray}" at its top, so no hook in it runs`,
        'remove that key',
        placeOf(parsed, [stray]),
      ),
    spec.rejectsBom &&
      document.text.startsWith('\uFEFF') &&
      certain(
        'config-bom',
        `${agent.name} cannot read a file that starts with a byte order mark, so no hook in it runs`,
        'save it as UTF-8 without BOM',
        placeOf(parsed, []),
      ),
    isWrapped(parsed) &&
      certain(
        'config-wrapped',
        `${agent.name} looks for events at the top of this file, so no hook under "hooks" runs`,
        'move the events to the top',
        placeOf(parsed, ['hooks']),
      ),
  ].filter((problem) => typeof problem === 'object');
};
