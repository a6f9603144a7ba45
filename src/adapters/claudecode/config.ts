import { RUNTIME_AUTHOR } from '../../domain/author';
import type { Agent, BrainConfig, WantedConfig } from '../../domain/BrainAdapter';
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
import { type Finding, joinPlanParts, type Notice, type PlanPart, PROBLEM_OF_KIND } from '../../domain/Plan';
import { isRecord } from '../../domain/values';
import { editJson, type JsonEdit } from '../../support/editJson';
import { errorAt, type JsonDocument, parseJsonDocument } from '../../support/JsonDocument';
import { noticeIfSwitchedOff, wantedRuntimeEntries } from '../shared/runtimeTable';
import { planHookTable } from '../table/editHookTable';
import { type ClaimedEntry, type HookTable, readHookTable, type WantedEntry } from '../table/HookTable';
import { claimEntry, SKIP_IN_POWERSHELL, skipPrefixOf } from './claimEntries';
import { refuseDispatcher, vetSettings } from './vetSettings';

// returns the agent's shell to the root after each command, and hooks run where the shell is
const ANCHOR = 'CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR';

/** keeps relative commands working after the agent's `cd`; a value that the user has set is respected */
const planAnchor = (
  document: JsonDocument,
): { findings?: Finding[]; notices?: Notice[]; edits?: JsonEdit[] } => {
  const { env = {} } = document.value;
  if (!isRecord(env)) throw errorAt({ document, path: ['env'], problem: 'must be an object' });
  if (/^(1|true|yes|on)$/i.test(String(env[ANCHOR]).trim())) return {};

  const path = ['env', ANCHOR];
  const where = { file: document.file, line: document.lineOf(path) };
  const problem = PROBLEM_OF_KIND.unanchored;
  if (ANCHOR in env)
    return { notices: [{ kind: 'config', message: `${ANCHOR} is off: ${problem}`, ...where }] };
  return {
    findings: [{ kind: 'unanchored', author: null, ...where, event: null, command: null, problem }],
    edits: [{ set: path, value: '1' }],
  };
};

export const CLAUDE_SETTINGS = '.claude/settings.json';

export const readClaudeSettings = (text: string | null): HookTable =>
  readHookTable({
    document: parseJsonDocument({ file: CLAUDE_SETTINGS, text }),
    layout: { base: ['hooks'], shape: 'grouped' },
  });

const wantedEntriesOf = (agent: Agent, config: WantedConfig): WantedEntry[] => {
  const prefix = skipPrefixOf(config.skippedBy);
  const forCopilot = config.skippedBy.includes('COPILOT_CLI') && { powershell: SKIP_IN_POWERSHELL };
  // the keys stand in rhachet's order, so that its pass and ours give the same bytes
  const entryOf = (command: string, timeout: number | undefined, author: string): WantedEntry['value'] => ({
    type: 'command',
    command: prefix + command,
    ...(timeout && { timeout }),
    author,
    ...forCopilot,
  });
  const commands = Object.entries(config.hooks).flatMap(([author, hooks]) =>
    hooks
      .filter(isCommand)
      .filter((hook) => isMeantFor(hook, agent))
      .map((hook): WantedEntry => {
        const { event, matcher } = slotOf(hook);
        const value = Object.assign(
          entryOf(hook.command, hook.timeout, author),
          optionsOf(hook, ENTRY_OPTIONS),
        );
        return {
          author,
          event,
          matcher: normalizeMatcher(matcher),
          command: hook.command,
          variant: variantOf(hook),
          value,
        };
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
  agent: Agent;
  table: HookTable;
  found: ClaimedEntry[];
  config: WantedConfig;
}): PlanPart => {
  const { table, found, config } = input;
  const { document } = table;
  const wanted = wantedEntriesOf(input.agent, config);
  refuseDispatcher({ table, wanted });
  const hooks = planHookTable({ table, found, wanted, config, writesStar: true });
  const problems = vetSettings({ table, isOurs: (entry) => hooks.isFixed(entry.value) });
  const anchor = wanted.length > 0 ? planAnchor(document) : {};

  const edits = [...(anchor.edits ?? []), ...hooks.edits];
  const changes =
    edits.length > 0
      ? [{ path: document.file, before: document.original, after: editJson({ document, edits }) }]
      : [];
  return joinPlanParts([
    hooks,
    anchor,
    { notices: [...problems, ...noticeIfSwitchedOff({ document })], changes },
  ]);
};

/** a claimed entry as a role would declare it */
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

/** role commands go straight into the settings, so they need nothing of ours installed */
export const claudeConfig = (agent: Agent): BrainConfig => ({
  files: [CLAUDE_SETTINGS],
  isDetected: (files) => files.has(CLAUDE_SETTINGS),
  open: (files) => {
    const table = readClaudeSettings(files.text(CLAUDE_SETTINGS));
    const found = table.entries.map(claimEntry).filter((entry) => entry !== null);
    return {
      owners: [...new Set(found.map(({ author }) => author))].filter((author) => author !== null),
      untagged: found.filter(({ author }) => author === null).map(asDeclaredCommand),
      readHooks: () => readHooks(found),
      plan: (config) => planSettings({ agent, table, found, config }),
    };
  },
});
