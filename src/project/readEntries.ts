import { posix } from 'node:path';
import { runtimeCallIn } from '../adapters/shared/runtimeTable';
import { readHookTable, type TableEntry } from '../adapters/table/HookTable';
import type { Agent } from '../domain/Agent';
import { momentOf } from '../domain/Agent';
import { eventOf } from '../domain/AgentWire';
import { isRhachetsOwnAuthor, isRoleAuthor } from '../domain/author';
import { certain, type HealthCode } from '../domain/Problem';
import { isRecord } from '../domain/values';
import { formatJsonPath, type JsonDocument, type JsonPath } from '../support/JsonDocument';
import { findRepoTop } from '../support/paths';
import type { Config, Hook } from './Hook';

type Parsed = Pick<Config, 'agent' | 'spec' | 'file'> & { document: JsonDocument };

/** A folder as the shell reader spells it. */
const toShellPath = (folder: string): string => posix.join('/', folder.replaceAll('\\', '/'));

/** Where an agent starts a project's hooks, and what it tells them of that. */
export const foldersOf = (agent: Agent, root: string): Hook['folders'] => {
  const cwd = toShellPath(root);
  return {
    root: cwd,
    cwd,
    top: toShellPath(findRepoTop(root) ?? root),
    variables: Object.fromEntries((agent.rootVariables ?? []).map((name) => [name, cwd])),
  };
};

const toHook = (
  entry: TableEntry,
  { agent, spec, file, document }: Parsed,
  folders: Hook['folders'],
): Hook => {
  const { event, matcher, group, value, path } = entry;
  const fields = isRecord(value.action) ? { ...value, ...value.action } : value;
  const text = [fields.bash, fields.linux, fields.command].find((each) => typeof each === 'string');
  const isOwned = (isRoleAuthor(value.author) && !isRhachetsOwnAuthor(value.author)) || runtimeCallIn(entry);
  const isCommand = (fields.type ?? 'command') === 'command' && fields.shell !== 'powershell';
  const isUngrouped = !group && (spec.shape ?? 'grouped') === 'grouped';
  return {
    agent,
    origin: isOwned ? 'owned' : 'hand-written',
    author: typeof value.author === 'string' ? value.author : null,
    file,
    line: () => document.lineOf(path),
    event,
    moment: momentOf(agent, event),
    matcher,
    name: text ?? String(fields.powershell ?? `(${fields.type ?? 'no command'})`),
    command: isCommand ? (text ?? null) : null,
    fields: group?.value.if ? { ...fields, if: group.value.if } : fields,
    skippedBecause: isUngrouped ? 'must be in a group, as in { "hooks": [ … ] }' : agent.vetEntry?.(entry),
    folders,
  };
};

type Fault = [code: HealthCode, path: JsonPath, message: string, fix: string];

const isWrapped = ({ spec, document }: Parsed): boolean =>
  spec.key === null && isRecord(document.value.hooks);

/** Why the agent runs no hook of a file that we can parse. */
const whyDiscarded = (parsed: Parsed): Fault[] => {
  const { agent, spec, document } = parsed;
  const faults: Fault[] = [];
  const stray = spec.topKeys && Object.keys(document.value).find((name) => !spec.topKeys?.includes(name));
  if (stray !== undefined)
    faults.push([
      'config-stray-key',
      [stray],
      `${agent.name} discards a file with the key "${stray}" at its top, so no hook in it runs`,
      'remove that key',
    ]);
  if (spec.rejectsBom && document.text.startsWith('\uFEFF'))
    faults.push([
      'config-bom',
      [],
      `${agent.name} cannot read a file that starts with a byte order mark, so no hook in it runs`,
      'save it as UTF-8 without BOM',
    ]);
  if (isWrapped(parsed))
    faults.push([
      'config-wrapped',
      ['hooks'],
      `${agent.name} looks for events at the top of this file, so no hook under "hooks" runs`,
      'move the events to the top',
    ]);
  return faults;
};

// JSON has no comments, so people set hooks aside under such a key.
const PARKED = /^[^a-z]|disabled/i;

/** The hooks of a parsed config, and whether its agent takes the file. */
export const readEntries = ({
  root,
  isBound,
  ...parsed
}: Parsed & { root: string; isBound?: boolean }): Config => {
  const { agent, spec, file, document } = parsed;
  const { key = 'hooks' } = spec;
  const base = isWrapped(parsed) ? ['hooks'] : key === null ? [] : [key];
  // A grouped table reads flat entries too, and Copilot takes both.
  const layout = { base, shape: spec.shape === 'list' ? 'list' : 'grouped' } as const;
  const { entries, malformed } = readHookTable({ document, layout });
  const folders = foldersOf(agent, root);
  const hooks = entries
    .filter(({ event, value }) => value.enabled !== false && !PARKED.test(event))
    .map((entry) => toHook(entry, parsed, folders));

  const skipping = malformed
    .filter(({ event }) => agent.vetEntry && eventOf(agent, event))
    .map(({ path, problem }): Fault => {
      const message = `${formatJsonPath(path)} ${problem}, so ${agent.name} skips it`;
      return ['entry-malformed', path, message, 'correct or remove it'];
    });
  const discarding = hooks.length > 0 || (isBound && file === agent.configFile) ? whyDiscarded(parsed) : [];
  const faults = [...skipping, ...discarding].map((fault) => {
    const [code, path, message, fix] = fault;
    const stops = discarding.includes(fault) ? hooks : [];
    return { ...certain(code, message, fix, { file, line: document.lineOf(path) }), agent, stops };
  });
  return { ...parsed, state: discarding.length > 0 ? 'discarded' : 'sound', hooks, faults };
};
