import type { WantedConfig } from '../../../domain/BrainConfig';
import type { Finding } from '../../../domain/Finding';
import type { JsonEdit } from '../../../domain/json/editJson';
import { once } from '../../../domain/once';
import { describeDrift } from './describeDrift';
import { editHookTable, listPathOf } from './editHookTable';
import type { ClaimedEntry, HookTable, WantedEntry } from './HookTable';
import { pairEntries } from './pairEntries';

/** compares the entries that may be ours with those that are wanted, in any agent's JSON config */
export const planHookTable = (input: {
  table: HookTable;
  found: ClaimedEntry[];
  wanted: WantedEntry[];
  config: WantedConfig;
  writesStar?: boolean;
}): { findings: Finding[]; edits: JsonEdit[]; isMended: (entry: object) => boolean } => {
  const { table, config, writesStar = false } = input;
  const isFree = (entry: ClaimedEntry | WantedEntry): boolean =>
    entry.author === null || !config.isHeld(entry as WantedEntry);
  const wanted = input.wanted.filter(isFree);
  const pairing = pairEntries({ found: input.found.filter(isFree), wanted });
  const findings = describeDrift({
    pairing,
    document: table.document,
    placeOf: ({ event }) => event,
    pathOf: (event) => listPathOf(table, event),
    isActive: (author) => Object.hasOwn(config.hooks, author),
  });
  const ours = once(
    () => new Set<object>([...pairing.pairs, ...pairing.surplus].map(({ found }) => found.value)),
  );
  return {
    findings,
    edits: findings.length > 0 ? editHookTable({ table, pairing, wanted, writesStar }) : [],
    isMended: (entry) => ours().has(entry),
  };
};

export const UNGROUPED = 'stands directly in the event\'s list, outside any "hooks" list, so it never fires';
