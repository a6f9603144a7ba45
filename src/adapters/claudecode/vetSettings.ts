import { errorAt, type JsonPath } from '../../support/JsonDocument';
import type { HookTable, TableEntry } from '../table/HookTable';

// One invalid entry under these events makes Claude Code discard the whole file. Elsewhere it skips just that entry.
const STRICT_EVENTS = ['PreToolUse', 'PermissionRequest'];

const REQUIRED_KEY_OF_TYPE: Record<string, string> = {
  command: 'command',
  prompt: 'prompt',
  agent: 'prompt',
  http: 'url',
};

/** A type that we do not know may be a newer one, but beside a `command` it is a typing error. */
export const hasMistypedType = ({ type, command }: Record<string, unknown>): boolean =>
  typeof command === 'string' && !Object.hasOwn(REQUIRED_KEY_OF_TYPE, String(type));

export const problemOf = ({ group, value }: TableEntry): string | null => {
  if (!group) return 'must be a group, as in { "hooks": [ … ] }';
  if (typeof value.type !== 'string') return 'must have a "type"';
  if (hasMistypedType(value)) return `must have the "type" "command", not ${JSON.stringify(value.type)}`;
  const required = Object.hasOwn(REQUIRED_KEY_OF_TYPE, value.type) && REQUIRED_KEY_OF_TYPE[value.type];
  if (required && typeof value[required] !== 'string') return `must have a "${required}" string`;
  const { timeout = 1 } = value;
  return typeof timeout === 'number' && timeout > 0 ? null : 'must have a "timeout" that is a number above 0';
};

/**
 * Throws for an entry that spoils the file and that we do not fix. An entry that is merely skipped is left to
 * `check`.
 */
export const vetSettings = (input: { table: HookTable; isOurs: (entry: TableEntry) => boolean }): void => {
  const { document, entries, malformed } = input.table;
  const problems: { event: string; path: JsonPath; problem: string }[] = [...malformed];
  for (const entry of entries) {
    const problem = problemOf(entry);
    if (problem && !input.isOurs(entry)) problems.push({ ...entry, problem });
  }
  const fatal = problems.find(({ event }) => STRICT_EVENTS.includes(event));
  if (fatal)
    throw errorAt({
      document,
      path: fatal.path,
      problem: `${fatal.problem}; as it is, Claude Code discards the whole file, with every hook and permission in it`,
      fix: 'correct or remove that entry, which no role owns',
    });
};
