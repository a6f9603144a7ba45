import { posix } from 'node:path';
import { runtimeCallIn } from '../adapters/shared/runtimeTable';
import { readHookTable, type TableEntry } from '../adapters/table/HookTable';
import type { Agent } from '../domain/Agent';
import { momentOf } from '../domain/Agent';
import { isRhachetsOwnAuthor, isRoleAuthor } from '../domain/author';
import { isRecord } from '../domain/values';
import type { JsonPath } from '../support/JsonDocument';
import { findRepoTop } from '../support/paths';
import type { Config, Hook, Scope } from './Hook';
import { baseOf, PARKED, type Parsed, whyDiscarded, whyNoTable, whySkipped } from './tableFaults';

/** A folder as the shell reader spells it. */
const toShellPath = (folder: string): string => posix.join('/', folder.replaceAll('\\', '/'));

/** Where an agent starts the hooks of a project, or of one that is nested in it, and what it tells them of that. */
export const foldersOf = (agent: Agent, root: string, nested = '.'): Hook['folders'] => {
  const cwd = posix.join(toShellPath(root), nested);
  return {
    root: toShellPath(root),
    cwd,
    top: toShellPath(findRepoTop(root) ?? root),
    variables: Object.fromEntries((agent.rootVariables ?? []).map((name) => [name, cwd])),
  };
};

/** Gemini fills in these two names before a shell sees an extension's command. */
const withSlashes = (command: string | undefined, scope?: Scope): string | undefined =>
  scope ? command?.replace(/\$\{(\/|pathSeparator)\}/g, '/') : command;

const toHook = (
  entry: TableEntry,
  { agent, spec, file, document, scope }: Parsed,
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
    command: isCommand ? (withSlashes(text, scope) ?? null) : null,
    fields: group?.value.if ? { ...fields, if: group.value.if } : fields,
    entry,
    skippedBecause: isUngrouped ? 'must be in a group, as in { "hooks": [ … ] }' : agent.vetEntry?.(entry),
    folders,
    scope,
  };
};

/** The hooks of a parsed config, and whether its agent takes the file. `base` places a table inside another file. */
export const readEntries = ({
  folders,
  isBound,
  base: given,
  ...parsed
}: Parsed & { folders: Hook['folders']; isBound?: boolean; base?: JsonPath }): Config => {
  const { agent, spec, file, document } = parsed;
  const base = given ?? baseOf(parsed);
  // A grouped table reads flat entries too, and Copilot takes both.
  const layout = { base, shape: spec.shape === 'list' ? 'list' : 'grouped' } as const;
  const misshapen = whyNoTable(parsed, layout);
  const { entries, malformed } = misshapen
    ? { entries: [], malformed: [] }
    : readHookTable({ document, layout });
  const hooks = entries
    .filter(({ event, value }) => value.enabled !== false && !PARKED.test(event))
    .map((entry) => toHook(entry, parsed, folders));

  const isInUse = hooks.length > 0 || (isBound && file === agent.configFile);
  const discarding = misshapen ? [misshapen] : isInUse && !given ? whyDiscarded(parsed) : [];
  const faults = [
    ...malformed.flatMap((each) => {
      // A group whose matcher is malformed still has its entries.
      const stops = hooks.filter(({ entry }) => `${entry?.group?.path},matcher` === each.path.join());
      return whySkipped(parsed, each).map((problem) => ({ ...problem, agent, stops }));
    }),
    ...discarding.map((problem) => ({ ...problem, agent, stops: hooks })),
  ];
  return { ...parsed, state: discarding.length > 0 ? 'discarded' : 'sound', hooks, faults };
};
