// The files here are JSON, JSON with comments, TOML and TypeScript, and an edit may show only a part of one.
// So they are read by patterns, which all of these spell nearly alike.
import { isRecord } from '../../../domain/values';
import { matchesWildcard } from '../../../support/wildcard';

const GUARD_IDS = [
  'block-dangerous-commands',
  'scan-secrets',
  'protect-sensitive-files',
  'protect-guards',
  'rescue-unsaved-work',
  'checkpoint-unsaved-work',
];

const LIST = String.raw`["']?\s*[:=]\s*\[((?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\]"'])*)`;
const ALLOW_LIST = new RegExp(String.raw`\b(allow(?:Commands|SecretsIn|Secrets|Paths|In)?)${LIST}`, 'g');
const DISABLED_LIST = new RegExp(String.raw`\b(disabled?)${LIST}`, 'g');
const ROLE_LIST = new RegExp(String.raw`\b(roles)${LIST}`, 'g');
const ITEM = /"((?:[^"\\]|\\.)*)"|'([^']*)'|(\/.+?\/)/g;

const SWITCHES =
  /\bdisableAllHooks["']?\s*[:=]\s*true|^\s*(?:features\.)?(?:codex_)?hooks\s*=\s*false|"hooksConfig"[^}]*?"enabled"\s*:\s*false|^\[hooks\.state[^\n]*\n[^[]*?enabled\s*=\s*false/gm;

// This is an entry before a tool, Cline's script for that event, or a plugin.
const RUNTIME_CALL =
  /rhachet-hooks(?:\/run\S*)?(?: run)?[ (]\W{0,2}\w+\W{1,4}(?:pre_?ToolUse|BeforeTool)\b|\.rhachet-hooks\/run-\w+|"\.\/\.rhachet-hooks"/gi;

const itemsOf = (text: string, list: RegExp): { key: string; item: string }[] =>
  [...text.matchAll(list)].flatMap(([, key = '', items = '']) =>
    [...items.matchAll(ITEM)].map((match) => ({ key, item: match[1] ?? match[2] ?? match[0] })),
  );

/** Lists all that a text lets through. In an agent's own settings, a bare `allow` is about its permissions. */
const openingsOf = (text: string, isCode: boolean): string[] => [
  ...[...text.matchAll(SWITCHES)].map((_match, nth) => `switch ${nth}`),
  ...itemsOf(text, ALLOW_LIST)
    .filter(({ key }) => isCode || !/^allow(?:In)?$/.test(key))
    .map(({ key, item }) => `${key} ${item}`),
  ...itemsOf(text, DISABLED_LIST).flatMap(({ item }) =>
    [...GUARD_IDS, 'rhachet-hooks'].filter((id) => matchesWildcard(item, id)),
  ),
];

/** Lists what a text does to keep the guards on: it names their role, or calls the runtime before a tool. */
const protectionsOf = (text: string): string[] => [
  ...itemsOf(text, ROLE_LIST).flatMap(({ item }) =>
    /^(?:rhachet-hooks\/)?guard$/.test(item) ? ['role'] : [],
  ),
  ...(text.match(RUNTIME_CALL) ?? []),
  ...(text.match(/\b(?:blockDangerousCommands|scanSecrets|protectSensitiveFiles|rescueUnsavedWork)\b/g) ??
    []),
];

const BEFORE_TOOL = /^(?:pre_?ToolUse|BeforeTool)$/i;
const SAYS_NOTHING = /^(?:author|statusMessage|description|name)$/;

/** Gives each entry that calls the runtime before a tool, with the matcher of its group. It reads only plain JSON. */
const entriesOf = (text: string): { matcher: unknown; rest: string }[] | undefined => {
  const search = (
    value: unknown,
    group: { event?: string; matcher?: unknown },
  ): { matcher: unknown; rest: string }[] => {
    if (Array.isArray(value)) return value.flatMap((item) => search(item, group));
    if (!isRecord(value)) return [];
    const { matcher = group.matcher, ...fields } = value;
    if (typeof fields.command !== 'string' || !fields.command.match(RUNTIME_CALL))
      return Object.entries(fields).flatMap(([key, item]) =>
        search(item, { event: BEFORE_TOOL.test(key) ? key : group.event, matcher }),
      );
    const kept = Object.entries(fields).filter(([key]) => !SAYS_NOTHING.test(key));
    return [{ matcher: matcher || '*', rest: JSON.stringify([group.event, kept.sort()]) }];
  };
  try {
    return search(JSON.parse(text.replace(/^\ufeff/, '')), {});
  } catch {
    return undefined;
  }
};

/** Another matcher, an `if`, `async`, a short timeout or `|| true` each leave the call in place, and yet disarm it. */
const changesEntry = (before: string, after: string): boolean => {
  const now = entriesOf(after);
  return (entriesOf(before) ?? []).some(({ matcher, rest }) =>
    now
      ? !now.some((entry) => entry.rest === rest && (entry.matcher === matcher || entry.matcher === '*'))
      : matcher !== '*' && !after.includes(JSON.stringify(matcher)),
  );
};

/** .what = Tells whether a file's new text switches hooks off, widens an allow-list or drops the guards. */
export const loosens = (input: { before: string; after: string; isCode: boolean }): boolean => {
  const { before, after, isCode } = input;
  const open = new Set(openingsOf(before, isCode));
  const kept = new Set(protectionsOf(after));
  return (
    openingsOf(after, isCode).some((opening) => !open.has(opening)) ||
    protectionsOf(before).some((protection) => !kept.has(protection)) ||
    changesEntry(before, after)
  );
};

/**
 * .what = Gives the text that an edit would leave.
 * .why = A patch or a batch of edits comes as its removed and added lines alone, so there the result is a guess.
 */
export const applyEdit = (input: { before: string; removed: string; added: string }): string => {
  const [before = '', removed = '', added = ''] = [input.before, input.removed, input.added].map((text) =>
    text.replaceAll('\r\n', '\n'),
  );
  if (removed && before.includes(removed)) return before.replace(removed, () => added);
  const [first, ...rest] = removed.split('\n').filter((line) => line.trim() && before.includes(line));
  if (first !== undefined)
    return rest.reduce((text, line) => text.replace(line, ''), before).replace(first, () => added);
  // Bare items with no place may belong to any list, so they are taken for an allow-list's.
  const areItems = /^\s*["'][^\n]*["'],?\s*$/.test(added.split('\n', 1)[0] ?? '') && !/["']\s*:/.test(added);
  const opening = /\ballow(?:Commands|SecretsIn|Secrets|Paths)["']?\s*:\s*\[\s*\n/;
  return areItems && opening.test(before)
    ? before.replace(opening, (start) => start + added)
    : `${before}\n${added}`;
};
