import type { AgentFacts } from '../../domain/Agent';
import type { AgentConfig, WantedConfig } from '../../domain/AgentConfig';
import type { AgentWire } from '../../domain/AgentWire';
import { failureBlocks } from '../../domain/AgentWire';
import { RUNTIME_AUTHOR } from '../../domain/author';
import {
  type DeclaredCommand,
  ENTRY_OPTIONS,
  type HooksByAuthor,
  isCommand,
  isMeantFor,
  optionsOf,
  variantOf,
} from '../../domain/DeclaredRole';
import { declarationAt, type Slot, slotOf } from '../../domain/events';
import { normalizeMatcher } from '../../domain/matcher';
import { joinPlanParts, type PlanPart } from '../../domain/Plan';
import { editJson } from '../../support/editJson';
import { parseJsonDocument } from '../../support/JsonDocument';
import { detectedByFiles } from '../shared/hookFiles';
import { RUN } from '../shared/runtimeCommand';
import { asList, type EntrySpec, wantedRuntimeEntries } from '../shared/runtimeTable';
import { planHookTable } from '../table/editHookTable';
import {
  type ClaimedEntry,
  type HookTable,
  readHookTable,
  type TableDialect,
  type TableLayout,
  valueAt,
  type WantedEntry,
} from '../table/HookTable';
import { planAnchor } from './anchor';
import { RHACHET_DIALECT, refuseDispatcher, withoutSelfInstalled } from './besideRhachet';
import { claimEntry } from './claimEntries';
import { withPluginSkip } from './enabledPlugin';
import { explainSkip, noticeUnskipped, type Skip, skipFor } from './otherReaders';
import { noticeRecentEvents } from './versions';
import { vetSettings } from './vetSettings';

export const CLAUDE_SETTINGS = '.claude/settings.json';

const LAYOUT: TableLayout = { base: ['hooks'], shape: 'grouped' };

export const readClaudeSettings = (text: string | null): HookTable =>
  readHookTable({ document: parseJsonDocument({ file: CLAUDE_SETTINGS, text }), layout: LAYOUT });

const commandEntryOf = (input: {
  hook: DeclaredCommand;
  author: string;
  skip: Skip;
  agent: AgentWire;
  failMode: WantedConfig['failMode'];
}): WantedEntry => {
  const { hook, author, skip } = input;
  const { command, timeout } = hook;
  const { event, matcher } = slotOf(hook);
  // The keys stand in rhachet's order, so that its pass and ours give the same bytes.
  const value: WantedEntry['value'] = { type: 'command', command: skip.prefix + withPluginSkip(command) };
  if (timeout) value.timeout = timeout;
  value.author = author;
  Object.assign(value, skip.keys, optionsOf(hook, ENTRY_OPTIONS));
  if (failureBlocks(input.agent, event, input) && !hook.async && !hook.asyncRewake)
    value.onFailure ??= 'block';
  return { author, event, matcher: normalizeMatcher(matcher), command, variant: variantOf(hook), value };
};

/** Gives the role commands that Claude Code runs itself, and their entries. */
const wantedCommandsOf = (
  agent: AgentWire,
  config: WantedConfig,
): { entries: WantedEntry[]; hooks: DeclaredCommand[] } => {
  const skipOf = skipFor(config);
  const { failMode } = config;
  const [entries, hooks]: [WantedEntry[], DeclaredCommand[]] = [[], []];
  for (const [author, list] of Object.entries(config.hooks))
    for (const hook of list) {
      if (!isCommand(hook) || !isMeantFor(hook, agent)) continue;
      entries.push(commandEntryOf({ hook, author, skip: skipOf(hook), agent, failMode }));
      hooks.push(hook);
    }
  return { entries, hooks };
};

const wantedCallsOf = (agent: AgentWire, config: WantedConfig, found: ClaimedEntry[]): WantedEntry[] => {
  const { prefix, keys } = skipFor(config)({});
  const spec: EntrySpec = {
    // Hooks follow the agent's `cd`, so the path starts at the project. PowerShell gets the variable only with braces.
    locate: () => `"\${CLAUDE_PROJECT_DIR}/${RUN}"`,
    // A skill runs nothing but shell commands.
    matcherOf: (tools, event) => (event === 'PreSkillShellCommand' ? '*' : asList(tools)),
    mcpTools: 'mcp__.*',
    entryOf: ({ command, seconds, failsClosed }) => ({
      type: 'command',
      command: prefix + command,
      timeout: seconds,
      author: RUNTIME_AUTHOR,
      ...keys,
      ...(failsClosed && { onFailure: 'block' }),
    }),
  };
  return wantedRuntimeEntries(agent, spec, config, found);
};

const dialectOf = ({ skippedBy: readers }: WantedConfig): TableDialect => ({
  ...RHACHET_DIALECT,
  explain: (pair, keys) => {
    const { found, wanted } = pair;
    if (found.event === 'PostCompact' && wanted.event === 'SessionStart')
      return 'runs at PostCompact, whose output never reaches the model';
    if (keys[0] === 'onFailure' && wanted.value.onFailure === 'block')
      return 'lacks "onFailure": "block", so if it fails, the action goes on unguarded';
    return explainSkip({ pair, keys, readers });
  },
});

const planSettings = (input: {
  agent: AgentWire;
  table: HookTable;
  found: ClaimedEntry[];
  config: WantedConfig;
}): PlanPart => {
  const { table, config } = input;
  const { document } = table;
  const commands = wantedCommandsOf(input.agent, config);
  const wanted = commands.entries.concat(wantedCallsOf(input.agent, config, input.found));
  refuseDispatcher({ table, wanted });
  const isActive = (author: string): boolean => Object.hasOwn(config.hooks, author);
  const found = withoutSelfInstalled({ found: input.found, wanted, isActive });
  const hooks = planHookTable({ table, found, wanted, config, dialect: dialectOf(config) });
  vetSettings({ table, isOurs: (entry) => hooks.isFixed(entry.value) });
  const anchor = planAnchor({
    document,
    hooks: commands.hooks,
    // An earlier release saw fewer such commands, and a project that it left in sync must pass.
    isOnlyAdvised: config.isOlderFormat && hooks.findings.length === 0,
  });

  const edits = [...(anchor.edits ?? []), ...hooks.edits];
  const changes =
    edits.length > 0
      ? [{ path: document.file, before: document.original, after: editJson({ document, edits }) }]
      : [];
  return joinPlanParts([
    hooks,
    anchor,
    {
      notices: [
        ...noticeUnskipped({ hooks: commands.hooks, readers: config.skippedBy }),
        ...noticeRecentEvents({ document, wanted }),
      ],
      changes,
    },
  ]);
};

/** Turns a claimed entry into what a role would declare. */
export const asDeclaredCommand = (entry: ClaimedEntry): DeclaredCommand => {
  const { timeout } = entry.value;
  return {
    ...declarationAt(entry as Slot),
    command: entry.command,
    ...(typeof timeout === 'number' && timeout > 0 && { timeout }),
    ...optionsOf(entry.value, ENTRY_OPTIONS),
  };
};

const readHooks = (found: ClaimedEntry[]): HooksByAuthor => {
  const hooks: HooksByAuthor = {};
  for (const entry of found) {
    const hook = asDeclaredCommand(entry);
    if (entry.author === null || entry.author === RUNTIME_AUTHOR) continue;
    hooks[entry.author] ??= [];
    hooks[entry.author]?.push(hook);
  }
  return hooks;
};

/** Role commands go straight into the settings, so they need nothing of ours installed. */
export const claudeConfig = (agent: AgentFacts): AgentConfig => ({
  ...detectedByFiles(agent),
  open: (files) => {
    const table = readHookTable({ document: files.document(CLAUDE_SETTINGS), layout: LAYOUT });
    const found = table.entries.map(claimEntry).filter((entry) => entry !== null);
    return {
      owners: [...new Set(found.map(({ author }) => author))].filter((author) => author !== null),
      untagged: found.filter(({ author }) => author === null).map(asDeclaredCommand),
      denyRules: [valueAt(table.document, ['permissions', 'deny'])]
        .flat()
        .filter((rule) => typeof rule === 'string'),
      readHooks: () => readHooks(found),
      plan: (config) => planSettings({ agent, table, found, config }),
    };
  },
});
