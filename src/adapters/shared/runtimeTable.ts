import type { AgentFacts } from '../../domain/Agent';
import type { AgentConfig, ConfigFiles, OpenedConfig, WantedConfig } from '../../domain/AgentConfig';
import type { AgentWire } from '../../domain/AgentWire';
import { nativeNameOf } from '../../domain/AgentWire';
import { RUNTIME_AUTHOR } from '../../domain/author';
import { type AgentEvent, EVENTS } from '../../domain/events';
import { MCP_TOOLS } from '../../domain/HookEvent';
import type { PlanPart } from '../../domain/Plan';
import { notice, type Problem } from '../../domain/Problem';
import { editJson, type JsonEdit } from '../../support/editJson';
import { planHookTable, UNGROUPED } from '../table/editHookTable';
import {
  type ClaimedEntry,
  type HookTable,
  readHookTable,
  type TableEntry,
  type WantedEntry,
} from '../table/HookTable';
import { keepPlaces } from '../table/placeholders';
import { detectedByFiles, type HomeFile, homesOf } from './hookFiles';
import { keepWording } from './keepWording';
import {
  argumentsOf,
  entryFailsClosed,
  findRuntimeCall,
  fromRoot,
  type Locator,
  runtimeCallOf,
} from './runtimeCommand';

export interface EntryInput {
  command: string;
  seconds: number;
  event: AgentEvent;
  nativeEvent: string;
  /** A failure must block here, even one that keeps the runtime from starting. */
  failsClosed: boolean;
  /** A refusal would stop the work here, and `failMode` says that a failure must not. */
  failsOpen: boolean;
  /** No hook behind this entry ever refuses, as with the checkpoint. */
  neverBlocks: boolean;
}

/** How an agent's entries call the runtime. */
export interface EntrySpec {
  /** By default, the runtime is named from the project root. */
  locate?: Locator;
  /** Gives a matcher for these of the agent's own tools. Without it, every tool calls the runtime. */
  matcherOf?(tools: string[], event: AgentEvent): string;
  /** This pattern matches the agent's names for MCP tools. Without it, a hook on them needs every tool. */
  mcpTools?: string;
  entryOf(input: EntryInput): Record<string, unknown>;
}

/** This serves an agent that takes a matcher for a list of names, or anchors it by itself. */
export const asList = (tools: string[]): string => tools.join('|');

/** This serves an agent that takes a matcher for an unanchored regular expression. */
export const asAnchored = (tools: string[]): string => `^(${tools.join('|')})$`;

/** A JSON config that gets one entry per event, which calls the runtime. */
export interface RuntimeTableSpec extends EntrySpec {
  /** The agent skips an entry that has changed or moved, until the user approves it in this way. */
  approval?: string;
  /** Keys that the file must have, such as its version. */
  header?: Record<string, unknown>;
}

export const commandEntry: EntrySpec['entryOf'] = ({ command, seconds }) => ({
  type: 'command',
  command,
  timeout: seconds,
});

/** Makes a failure block in an agent that has no switch for it. sh and cmd.exe both read this. */
export const orExit2 = ({ command, failsClosed }: EntryInput): string =>
  failsClosed ? `${command} || exit 2` : command;

export const runtimeCallIn = ({ value }: TableEntry): string | null => {
  const command = value.command ?? (value.action as { command?: unknown } | undefined)?.command;
  return typeof command === 'string' ? findRuntimeCall(command) : null;
};

/** A matcher keeps a tool that no hook wants from starting a process. */
const nativeMatcherOf = (
  { tools: nativeTools }: AgentWire,
  spec: EntrySpec,
  event: AgentEvent,
  config: WantedConfig,
): string => {
  const wanted = config.runtimeTools?.[event] ?? [];
  const tools = Object.keys(nativeTools).filter((tool) =>
    nativeTools[tool]?.names.some((name) => wanted.includes(name)),
  );
  const matcher = spec.matcherOf?.(tools, event) ?? '*';
  if (!wanted.includes(MCP_TOOLS)) return tools.length > 0 ? matcher : '*';
  return spec.mcpTools && matcher !== '*' ? asAnchored([...tools, spec.mcpTools]) : '*';
};

const entriesFor = (agent: AgentWire, spec: EntrySpec, config: WantedConfig): WantedEntry[] =>
  config.runtimeEvents.map((event) => {
    const nativeEvent = nativeNameOf(agent, event) as string;
    const failsClosed = entryFailsClosed(agent, event, config);
    const failsOpen = EVENTS[event].failsClosed && !failsClosed;
    const path = (spec.locate ?? fromRoot)(config.projectPath);
    const command = ['node', path, ...argumentsOf(agent, event, config)].join(' ');
    return {
      author: RUNTIME_AUTHOR,
      event: nativeEvent,
      matcher: nativeMatcherOf(agent, spec, event, config),
      command: runtimeCallOf(agent.id, nativeEvent),
      value: spec.entryOf({
        command,
        seconds: config.runtimeTimeout,
        event,
        nativeEvent,
        failsClosed,
        failsOpen,
        neverBlocks: config.openEvents?.includes(event) ?? false,
      }),
    };
  });

export const wantedRuntimeEntries = (
  agent: AgentWire,
  spec: EntrySpec,
  config: WantedConfig,
  found: ClaimedEntry[],
): WantedEntry[] => {
  const wanted = entriesFor(agent, spec, config);
  if (!config.lockedCalls) return wanted;
  const locked = entriesFor(agent, spec, { ...config, ...config.lockedCalls });
  return keepWording({ wanted, locked, found: found.filter(({ author }) => author === RUNTIME_AUTHOR) });
};

export const openRuntimeTable = (spec: HomeFile, files: ConfigFiles): HookTable =>
  readHookTable({ document: files.document(spec.file, spec), layout: spec });

export const planRuntimeTable = (input: {
  agent: AgentWire;
  spec: RuntimeTableSpec & HomeFile;
  table: HookTable;
  config: WantedConfig;
}): PlanPart => {
  const { agent, spec, table, config } = input;
  const { document } = table;
  const { file, header = {} } = spec;
  const found = table.entries.flatMap((entry): ClaimedEntry[] => {
    const command = runtimeCallIn(entry);
    const deadBecause = spec.shape === 'grouped' && !entry.group ? UNGROUPED : undefined;
    return command ? [{ ...entry, author: RUNTIME_AUTHOR, command, deadBecause }] : [];
  });
  // With no group around it, an entry holds its own matcher.
  const wanted = wantedRuntimeEntries(agent, spec, config, found).map((entry) =>
    spec.shape === 'grouped' || entry.matcher === '*'
      ? entry
      : { ...entry, value: { ...entry.value, matcher: entry.matcher } },
  );
  const isUsed = wanted.length > 0;
  const notices: Problem[] = [];

  const { findings, edits } = planHookTable({ table, found, wanted, config });
  if (findings.length === 0) return { findings, notices, changes: [] };
  if (spec.approval && isUsed && found.length > 0 && findings.some(({ kind }) => kind !== 'stale'))
    notices.push(
      notice('needs-approval', `${agent.name} skips a new or changed entry until ${spec.approval}`, { file }),
    );
  const headerEdits = Object.entries(isUsed ? header : {}).flatMap(([key, value]): JsonEdit[] =>
    key in document.value ? [] : [{ set: [key], value }],
  );
  const others = table.entries.filter((entry) => !runtimeCallIn(entry));
  const hookEdits = spec.approval ? keepPlaces({ table, edits, others }) : edits;
  const text = editJson({ document, edits: [...headerEdits, ...hookEdits] });
  const isEmptied = ['{}', JSON.stringify(header)].includes(text.replace(/\s/g, ''));
  const after = isEmptied && (spec.isOwnFile || !config.isKnownByFile) ? null : text;
  return { findings, notices, changes: [{ path: file, before: document.original, after }] };
};

/** No role owns anything in a config whose hooks all go through the lock file. */
export const withoutOwners = (plan: OpenedConfig['plan']): OpenedConfig => ({
  owners: [],
  readHooks: () => ({}),
  plan,
});

/** The config of an agent that takes our entries in one JSON file. */
export const runtimeTable =
  (entries: RuntimeTableSpec) =>
  (agent: AgentFacts): AgentConfig => {
    const spec = { ...entries, ...(homesOf(agent)[0] as HomeFile) };
    return {
      ...detectedByFiles(agent),
      open: (files) => {
        const table = openRuntimeTable(spec, files);
        return withoutOwners((config) => planRuntimeTable({ agent, spec, table, config }));
      },
    };
  };
