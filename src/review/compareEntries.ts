import { describeSlot } from '../domain/events';
import { normalizeMatcher } from '../domain/matcher';
import { withoutOpening } from '../domain/pluginCommand';
import type { EntryChange, ReviewedHook } from '../domain/Review';
import { groupBy } from '../domain/values';
import type { Hook } from '../project/Hook';
import { jobOf } from '../project/sameJob';
import type { Binding } from './listBindings';

/** One hook in all its agents, and what became of its entries. */
export interface Row {
  kind: EntryChange['kind'] | 'same';
  /** They are the head's, or the base's for a hook that was removed. */
  bindings: Binding[];
  /** The base's, for a hook that is in both. */
  earlier: Binding[];
  fields: EntryChange['fields'];
}

// These keys are compared in another form, or change nothing that runs.
const UNCOMPARED =
  /^(command|handler|events?|filter|matcher|except|author|statusMessage|description|comment)$/;

/** Everything that decides when and how a hook runs. */
const formOf = (hook: Hook): Record<string, unknown> => ({
  command: hook.name,
  event: hook.event,
  matcher: normalizeMatcher(hook.matcher),
  ...(typeof hook.fields.command === 'string' &&
    hook.fields.command !== hook.name && { otherCommand: hook.fields.command }),
  ...Object.fromEntries(
    Object.entries(hook.fields).filter(
      ([key, value]) =>
        !UNCOMPARED.test(key) && value !== hook.name && !(key === 'type' && value === 'command'),
    ),
  ),
});

const differencesOf = (before: Record<string, unknown>, after: Record<string, unknown>): Row['fields'] =>
  Object.keys({ ...before, ...after })
    .map((name) => ({ name, before: before[name] ?? null, after: after[name] ?? null }))
    .filter((field) => JSON.stringify(field.before) !== JSON.stringify(field.after));

const scopeOf = ({ scope }: Hook): string | null => (scope ? `${scope.kind} ${scope.name}` : null);

/** An entry of the base and one of the head are the same hook under the first of these keys that they share. */
const PAIRING_KEYS: ((hook: Hook) => unknown)[] = [
  (hook) => Object.entries(formOf(hook)).sort(),
  ({ name, event, fields }) => [name, event, fields.args],
  jobOf,
  ({ name }) => name,
];

type Pair = { before?: Binding; after?: Binding };

const pairUp = (base: Binding[], head: Binding[]): Pair[] => {
  const unpaired = new Set(base);
  const pairs: Pair[] = head.map((after) => ({ after }));
  for (const pairingKey of PAIRING_KEYS) {
    const open = pairs.filter(({ before }) => !before);
    if (open.length === 0 || unpaired.size === 0) break;
    const keyOf = ({ agent, hook }: Binding): string =>
      JSON.stringify([agent.id, scopeOf(hook), pairingKey(hook)]);
    const candidates = groupBy(unpaired, keyOf);
    for (const pair of open) {
      pair.before = candidates.get(keyOf(pair.after as Binding))?.shift();
      if (pair.before) unpaired.delete(pair.before);
    }
  }
  return [...pairs, ...Array.from(unpaired, (before) => ({ before }))];
};

const toRow = ({ before, after }: Pair): Row => {
  if (!after) return { kind: 'removed', bindings: [before as Binding], earlier: [], fields: [] };
  const form = formOf(after.hook);
  const { command, event, matcher } = form;
  const fields = differencesOf(before ? formOf(before.hook) : { command, event, matcher }, form);
  return {
    kind: !before ? 'added' : fields.length > 0 ? 'changed' : 'same',
    bindings: [after],
    earlier: before ? [before] : [],
    fields,
  };
};

const uniqueBy = <T>(items: T[]): T[] => [
  ...new Map(items.map((each) => [JSON.stringify(each), each])).values(),
];

const agentsOf = (bindings: Binding[]): string => uniqueBy(bindings.map(({ agent }) => agent.id)).join(', ');

/** A hook that some agents gain or lose, while others keep it, is one hook that has changed. */
const joinRows = (rows: Row[]): Row => {
  const kinds = new Set(rows.map(({ kind }) => kind));
  if (kinds.size === 1)
    return {
      kind: (rows[0] as Row).kind,
      bindings: rows.flatMap(({ bindings }) => bindings),
      earlier: rows.flatMap(({ earlier }) => earlier),
      fields: uniqueBy(rows.flatMap(({ fields }) => fields)),
    };
  const bindings = rows.flatMap((row) => (row.kind === 'removed' ? [] : row.bindings));
  const earlier = rows.flatMap((row) => (row.kind === 'removed' ? row.bindings : row.earlier));
  const kept = rows.flatMap((row) =>
    row.earlier.length > 0 ? row.bindings.map(({ hook }) => formOf(hook)) : [],
  );
  const isNews = ({ name, after }: Row['fields'][number]): boolean =>
    !kept.some((form) => JSON.stringify(form[name]) === JSON.stringify(after));
  return {
    kind: 'changed',
    bindings,
    earlier,
    fields: [
      ...differencesOf({ agents: agentsOf(earlier) }, { agents: agentsOf(bindings) }),
      ...uniqueBy(rows.flatMap((row) => (row.kind === 'added' ? row.fields.filter(isNews) : row.fields))),
    ],
  };
};

/**
 * .what = Pairs the entries of two readings, and joins those of one hook in several agents.
 * .why = Entries are compared exactly, agent by agent, before they are joined, so no likeness can hide an edit.
 */
export const compareEntries = ({ base, head }: { base: Binding[]; head: Binding[] }): Row[] => {
  const seen = new Map<string, number>();
  const hookKeyOf = ({ bindings }: Row): string => {
    const { hook, agent } = bindings[0] as Binding;
    const key = `${scopeOf(hook)} ${hook.author ? `${hook.author} ${hook.event} ${hook.name}` : jobOf(hook)}`;
    // Two such entries in one agent are two hooks.
    const count = seen.get(`${agent.id} ${key}`) ?? 0;
    seen.set(`${agent.id} ${key}`, count + 1);
    return `${count} ${key}`;
  };
  // The entries that are on both sides come first, so that a second copy in one agent is the one that stands alone.
  const rows = pairUp(base, head)
    .map(toRow)
    .sort((a, b) => b.earlier.length - a.earlier.length);
  return Array.from(groupBy(rows, hookKeyOf).values(), joinRows);
};

export const describeRow = ({ bindings }: Row): ReviewedHook => {
  const { hook } = bindings[0] as Binding;
  return {
    command: withoutOpening(hook.name),
    otherCommands: uniqueBy(bindings.map((each) => withoutOpening(each.hook.name))).slice(1),
    events: uniqueBy(
      bindings.map(({ hook }) =>
        describeSlot({ event: hook.event, matcher: normalizeMatcher(hook.matcher) }),
      ),
    ),
    agents: uniqueBy(bindings.map(({ agent }) => agent.id)),
    author: hook.author,
    scope: scopeOf(hook),
    file: hook.file,
    line: hook.line(),
  };
};
