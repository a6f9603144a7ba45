import { isRoleAuthor } from '../../domain/author';
import type { DeclaredCommand } from '../../domain/DeclaredRole';
import { slotOf } from '../../domain/events';
import { formatJsonPath } from '../../support/JsonDocument';
import type { TableEntry } from '../table/HookTable';
import { claimEntry } from './claimEntries';
import { asDeclaredCommand, readClaudeSettings } from './config';
import { problemOf } from './vetSettings';

/** a hook that no role owns: as a declaration, or why none can stand for it */
export type HandWritten = { line: number | null; place: string } & (
  | { hook: DeclaredCommand }
  | { why: string }
);

const express = (entry: TableEntry): DeclaredCommand | string => {
  const { event, matcher, value } = entry;
  const fault = problemOf(entry);
  if (fault) return `it does not fire now, as it ${fault}`;
  if (value.type !== 'command') return `its type is "${value.type}", and a role declares only commands`;
  if (value.author !== undefined) return `it belongs to ${value.author}`;
  if (entry.group?.value.if) return 'its group has an "if", which belongs on the hook itself';

  const claimed = claimEntry(entry);
  const hook = claimed && asDeclaredCommand(claimed);
  // the way back must lead to the same place, or the hook would fire at other moments afterwards
  const slot = hook && slotOf(hook);
  const isFaithful = slot?.event === event && slot.matcher === claimed?.matcher;
  return hook && isFaithful
    ? hook
    : `a role cannot declare a hook for ${event}${matcher === '*' ? '' : ` "${matcher}"`}`;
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
