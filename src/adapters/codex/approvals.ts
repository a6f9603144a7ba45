import { join } from 'node:path';
import type { Machine } from '../../domain/Agent';
import { isOlderVersion } from '../../domain/values';
import { findRepoTop } from '../../support/paths';
import { countOf } from '../../support/text';
import { asRecord } from '../wire/tools';

const WITHOUT_MATCHER = ['UserPromptSubmit', 'Stop', 'Interrupt'];
const WITH_CONTEXT = ['PreToolUse', 'PostToolUse', 'SessionStart', 'UserPromptSubmit', 'SubagentStart'];

/** The hashes below were compared with those of this version. An older one may leave the newer keys out. */
const HASHES_ALL_KEYS = '0.177.4';

interface Entry {
  event: string;
  matcher: unknown;
  hook: Record<string, unknown>;
}

const snakeCaseOf = (event: string): string => event.replace(/\B[A-Z]/g, '_$&').toLowerCase();

/** Gives the text that Codex hashes: the entry with its defaults filled in, as JSON with sorted keys. */
const identityOf = ({ event, matcher, hook }: Entry): string => {
  const [usual, longest] = event === 'SessionEnd' || event === 'Interrupt' ? [1, 3] : [600, Infinity];
  const limit = hook.additionalContextLimit;
  const normalized = {
    additionalContextLimit: WITH_CONTEXT.includes(event) && limit !== 2500 ? limit : undefined,
    async: hook.async ?? false,
    command: (process.platform === 'win32' && hook.commandWindows) || hook.command,
    onFailure: hook.onFailure,
    statusMessage: hook.statusMessage ?? undefined,
    timeout: Math.min(Math.max(Number(hook.timeout ?? usual), 1), longest),
    type: 'command',
  };
  return JSON.stringify({
    event_name: snakeCaseOf(event),
    hooks: [normalized],
    matcher: WITHOUT_MATCHER.includes(event) ? undefined : (matcher ?? undefined),
  });
};

const isApproved = (
  entry: Entry,
  approval: Record<string, unknown>,
  { sha256, version }: Machine,
): boolean => {
  if (!approval.trusted_hash || approval.enabled === false) return false;
  // Only a command's hash is known, so any approval counts for another type of hook.
  if (entry.hook.type !== 'command') return true;
  const { additionalContextLimit, onFailure, ...plain } = entry.hook;
  const isOlder = version && isOlderVersion(version, HASHES_ALL_KEYS);
  return [entry.hook, ...(isOlder ? [plain, { ...plain, additionalContextLimit }] : [])].some(
    (hook) => approval.trusted_hash === `sha256:${sha256(identityOf({ ...entry, hook }))}`,
  );
};

/** Says what the user must still approve. Codex stores each approval under the hook's position, with its hash. */
export const readApprovals = (machine: Machine): string | null => {
  const { root, mainRoot, read } = machine;
  const { projects, hooks } = read('~/.codex/config.toml');
  // It records trust for the top of the main checkout, and approvals for that checkout's file.
  const folders = [root, findRepoTop(mainRoot) ?? mainRoot];
  if (!folders.some((folder) => asRecord(asRecord(projects)[folder]).trust_level === 'trusted'))
    return 'start it here, trust the project, and approve each entry in /hooks';

  const approvals = asRecord(asRecord(hooks).state);
  const file = join(mainRoot, '.codex/hooks.json');
  const skipped = Object.entries(asRecord(read(file).hooks)).flatMap(([event, groups]) =>
    Object.entries(Array.isArray(groups) ? groups : []).flatMap(([at, group]) =>
      Object.entries(asRecord(group).hooks ?? []).flatMap(([index, hook]) => {
        const approval = asRecord(approvals[`${file}:${snakeCaseOf(event)}:${at}:${index}`]);
        return isApproved({ event, matcher: group.matcher, hook: asRecord(hook) }, approval, machine)
          ? []
          : event;
      }),
    ),
  );
  if (skipped.length === 0) return null;
  const events = [...new Set(skipped)].join(', ');
  return `approve ${countOf(skipped.length, 'hook')} in /hooks, under ${events}; it skips a new, changed or moved hook in silence`;
};
