import { declarationAt, slotOf } from '../../domain/AgentEvent';
import { RUNTIME_AUTHOR } from '../../domain/author';
import type { BrainConfig, WantedConfig } from '../../domain/BrainConfig';
import { type DeclaredCommand, type HooksByAuthor, isCommand } from '../../domain/DeclaredRole';
import { joinPlanParts, type PlanPart } from '../../domain/Finding';
import { editJson } from '../../domain/json/editJson';
import { parseJsonDocument } from '../../domain/json/JsonDocument';
import { normalizeMatcher } from '../../domain/matcher';
import type { AgentIdentity } from '../shared/defineAdapter';
import { noticeIfSwitchedOff } from '../shared/noticeIfSwitchedOff';
import { wantedRuntimeEntries } from '../shared/runtimeTable';
import type { ClaimedEntry, HookTable, WantedEntry } from '../shared/table/HookTable';
import { planHookTable } from '../shared/table/planHookTable';
import { readHookTable } from '../shared/table/readHookTable';
import { claimEntry, YIELD_IN_POWERSHELL, yieldPrefixOf } from './claimEntries';
import { planAnchor } from './planAnchor';
import { refuseDispatcher, vetSettings } from './vetSettings';

export const CLAUDE_SETTINGS = '.claude/settings.json';

/** Claude Code's own limit for a command that has none */
const CLAUDE_DEFAULT_TIMEOUT = 600;

export const readClaudeSettings = (text: string | null): HookTable =>
  readHookTable({
    document: parseJsonDocument({ file: CLAUDE_SETTINGS, text }),
    layout: { base: ['hooks'], shape: 'grouped' },
  });

const wantedEntriesOf = (agent: AgentIdentity, config: WantedConfig): WantedEntry[] => {
  const prefix = yieldPrefixOf(config.yieldsTo);
  const forCopilot = config.yieldsTo.includes('COPILOT_CLI') && { powershell: YIELD_IN_POWERSHELL };
  // the keys stand in rhachet's order, so that its pass and ours give the same bytes
  const entryOf = (command: string, timeout: number, author: string): WantedEntry['value'] => ({
    type: 'command',
    command: prefix + command,
    timeout,
    author,
    ...forCopilot,
  });
  const commands = Object.entries(config.hooks).flatMap(([author, hooks]) =>
    hooks.filter(isCommand).map((hook): WantedEntry => {
      const { event, matcher } = slotOf(hook);
      const value = entryOf(hook.command, hook.timeout, author);
      return { author, event, matcher: normalizeMatcher(matcher), command: hook.command, value };
    }),
  );
  const calls = wantedRuntimeEntries({
    agent,
    events: config.runtimeEvents,
    valueOf: (command) => entryOf(command, config.runtimeTimeout, RUNTIME_AUTHOR),
  });
  return commands.concat(calls);
};

const planSettings = (input: {
  agent: AgentIdentity;
  table: HookTable;
  found: ClaimedEntry[];
  config: WantedConfig;
}): PlanPart => {
  const { table, found, config } = input;
  const { document } = table;
  const wanted = wantedEntriesOf(input.agent, config);
  refuseDispatcher({ table, wanted });
  const hooks = planHookTable({ table, found, wanted, config, writesStar: true });
  const flaws = vetSettings({ table, isOurs: (entry) => hooks.isMended(entry.value) });
  const anchor = wanted.length > 0 ? planAnchor(document) : {};

  const edits = [...(anchor.edits ?? []), ...hooks.edits];
  const changes =
    edits.length > 0
      ? [{ path: document.file, before: document.original, after: editJson({ document, edits }) }]
      : [];
  return joinPlanParts([
    hooks,
    anchor,
    { notices: [...flaws, ...noticeIfSwitchedOff({ document })], changes },
  ]);
};

/** an entry's command as a role would declare it; null under an event that no declaration can express */
export const asDeclaredCommand = (entry: ClaimedEntry): DeclaredCommand | null => {
  const { timeout } = entry.value;
  const declaration = declarationAt(entry);
  const seconds = typeof timeout === 'number' && timeout > 0 ? timeout : CLAUDE_DEFAULT_TIMEOUT;
  return declaration && { ...declaration, command: entry.command, timeout: seconds };
};

const readHooks = (found: ClaimedEntry[]): HooksByAuthor => {
  const hooks: HooksByAuthor = {};
  for (const entry of found) {
    const hook = asDeclaredCommand(entry);
    if (!hook || entry.author === null || entry.author === RUNTIME_AUTHOR) continue;
    hooks[entry.author] ??= [];
    hooks[entry.author]?.push(hook);
  }
  return hooks;
};

/** role commands go straight into the settings, so they need nothing of ours installed */
export const claudeConfig = (agent: AgentIdentity): BrainConfig => ({
  files: [CLAUDE_SETTINGS],
  isDetected: (files) => files.has(CLAUDE_SETTINGS),
  open: (files) => {
    const table = readClaudeSettings(files.text(CLAUDE_SETTINGS));
    const found = table.entries.map(claimEntry).filter((entry) => entry !== null);
    return {
      owners: [...new Set(found.map(({ author }) => author))].filter((author) => author !== null),
      untagged: found
        .filter(({ author }) => author === null)
        .flatMap((entry) => asDeclaredCommand(entry) ?? []),
      readHooks: () => readHooks(found),
      plan: (config) => planSettings({ agent, table, found, config }),
    };
  },
});
