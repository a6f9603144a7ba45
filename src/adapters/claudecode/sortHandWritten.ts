import { isRoleAuthor } from '../../domain/author';
import { type DeclaredCommand, ENTRY_OPTIONS } from '../../domain/DeclaredRole';
import { AGENT_EVENTS, isAgentEvent } from '../../domain/events';
import { formatJsonPath } from '../../support/JsonDocument';
import { suggest } from '../../support/suggest';
import { alteringGroupKeysOf, alteringKeysOf } from '../table/compareEntry';
import type { TableEntry } from '../table/HookTable';
import { claimEntry } from './claimEntries';
import { asDeclaredCommand, readClaudeSettings } from './config';
import { problemOf } from './vetSettings';

/** A hook that no role owns, either as a declaration or with the reason why it cannot become one. */
export type HandWritten = { line: number | null; place: string } & (
  | { hook: DeclaredCommand }
  | { why: string }
);

const DECLARABLE_KEYS = Object.fromEntries(
  ['type', 'command', 'timeout', ...ENTRY_OPTIONS].map((key) => [key, true]),
);

const express = (entry: TableEntry): DeclaredCommand | string => {
  const { event, matcher, value } = entry;
  const problem = problemOf(entry);
  if (problem) return `it does not fire now, as it ${problem}`;
  if (value.type !== 'command') return `its type is "${value.type}", and a role declares only commands`;
  if (value.author !== undefined) return `it belongs to ${value.author}`;
  if (!isAgentEvent(event))
    return `Claude Code has no event "${event}"${suggest({ word: event, known: AGENT_EVENTS })}`;
  // A sync would remove such a key from an owned entry.
  const [key] = alteringKeysOf(value, DECLARABLE_KEYS);
  if (key) return `a declaration has no "${key}"`;
  const [groupKey] = alteringGroupKeysOf(entry);
  if (groupKey) return `its group has "${groupKey}", which a declaration cannot give it`;

  const claimed = claimEntry(entry);
  return claimed && !claimed.deadBecause
    ? asDeclaredCommand(claimed)
    : `it never fires under the matcher "${matcher}"`;
};

export const sortHandWritten = (settingsText: string | null): HandWritten[] => {
  const { document, entries } = readClaudeSettings(settingsText);
  return entries
    .filter((entry) => !isRoleAuthor(entry.value.author) && !claimEntry(entry)?.author)
    .map((entry) => {
      const expressed = express(entry);
      const where = { line: document.lineOf(entry.path), place: formatJsonPath(entry.path) };
      return typeof expressed === 'string' ? { ...where, why: expressed } : { ...where, hook: expressed };
    });
};
