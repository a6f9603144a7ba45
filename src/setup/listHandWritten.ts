import { claimEntry } from '../adapters/claudecode/claimEntries';
import { claudeCode } from '../adapters/registry';
import { alteringGroupKeysOf, alteringKeysOf } from '../adapters/table/compareEntry';
import type { Agent } from '../domain/Agent';
import { authorOfRoleFile, isRoleAuthor } from '../domain/author';
import { type DeclaredCommand, ENTRY_OPTIONS } from '../domain/DeclaredRole';
import { InputError } from '../domain/errors';
import { once } from '../domain/values';
import { asDeclared } from '../project/asDeclared';
import type { Config, Hook } from '../project/Hook';
import type { Project } from '../project/Project';
import { jobOf } from '../project/sameJob';
import { formatJsonPath } from '../support/JsonDocument';
import { carryOver } from './carryOver';

/** A hook that no role owns, either as a declaration or with the reason why it cannot become one. */
export type HandWritten = { file: string; line: number | null; place: string } & (
  | { hook: DeclaredCommand }
  | { why: string }
);

const DECLARABLE_KEYS = ['type', 'command', 'timeout', ...ENTRY_OPTIONS];

/** These keys matter only to Codex, which keeps its own entry. */
const CODEX_KEYS = ['commandWindows', 'command_windows', 'additionalContextLimit'];

const express = (hook: Hook): DeclaredCommand | string => {
  const { agent, entry, author } = hook;
  const declared = asDeclared(hook);
  if (typeof declared === 'string' || !entry) return declared;
  if (author !== null) return `it belongs to ${author}`;
  // A sync would remove such a key from an owned entry.
  const known = agent === claudeCode ? DECLARABLE_KEYS : [...DECLARABLE_KEYS, ...CODEX_KEYS];
  const [key] = alteringKeysOf(entry.value, Object.fromEntries(known.map((name) => [name, true])));
  if (key) return `a declaration has no "${key}"`;
  const [groupKey] = alteringGroupKeysOf(entry);
  return groupKey ? `its group has "${groupKey}", which a declaration cannot give it` : declared;
};

/** An older rhachet wrote its tag into the matcher. */
const isUnowned = ({ origin, author, entry, agent }: Hook): boolean =>
  origin === 'hand-written' &&
  !isRoleAuthor(author) &&
  !(agent === claudeCode && entry && claimEntry(entry)?.author);

/** The agents that copy the layout of Claude Code's table and the names of its events also copy its payload. */
const isInClaudesForm = ({ agent }: Hook): boolean =>
  agent.events.PreToolUse?.name === 'PreToolUse' &&
  agent.files.some(({ isHome, shape = 'grouped' }) => isHome && shape === 'grouped');

const refuseUnread = (configs: Config[]): void => {
  const [fault] = configs.flatMap(({ agent, document, faults }) =>
    agent === claudeCode && !document ? faults : [],
  );
  if (fault) throw new InputError(fault.message, { ...fault, code: 'invalid', fix: fault.fix ?? undefined });
};

/**
 * .what = Sorts the hand-written hooks of every agent into those that a role can declare, and those that stay.
 * .why = A team with hooks for Claude Code has chosen what runs there, so it gains another agent's only on request.
 */
export const listHandWritten = async (project: Project, from?: Agent[]): Promise<HandWritten[]> => {
  const configs = (await project.listConfigs()).filter(({ scope, spec }) => !scope && !spec.isPersonal);
  refuseUnread(configs);
  if (configs.every(({ state }) => state === 'absent'))
    throw new InputError("this folder has no agent's config, so there is nothing to import", {
      fix: "name the project's folder with --cwd",
    });
  const ofClaude = configs.flatMap(({ agent, hooks }) => (agent === claudeCode ? hooks : []));
  const hasOwn = ofClaude.some((hook) => isUnowned(hook) || hook.author?.startsWith(authorOfRoleFile('')));
  const isTaken = (agent: Agent): boolean => from?.includes(agent) ?? (agent === claudeCode || !hasOwn);

  // Teams call one script from each agent, and one declaration is enough for it.
  const done = once(() => new Set(ofClaude.map(jobOf)));
  const entries: HandWritten[] = [];
  for (const { agent, file, state, hooks, document, faults } of configs) {
    const unowned = hooks.filter(isUnowned);
    if (!document && faults[0])
      entries.push({ file, line: faults[0].line, place: '', why: faults[0].message });
    const sort = async (hook: Hook): Promise<DeclaredCommand | string> => {
      if (!isInClaudesForm(hook))
        return `it is written for ${agent.name}, whose hooks have another form than Claude Code's`;
      if (state === 'discarded') return faults.at(-1)?.message ?? `${agent.name} discards this file`;
      const declared = express(hook);
      const carried =
        typeof declared === 'string' || agent === claudeCode
          ? declared
          : await carryOver({ hook, declared, project });
      return typeof carried === 'string' || isTaken(agent)
        ? carried
        : `only \`import --from ${agent.id}\` takes it`;
    };
    const jobs: string[] = [];
    for (const hook of unowned) {
      if (agent !== claudeCode && done().has(jobOf(hook))) continue;
      const sorted = await sort(hook);
      const where = { file, line: hook.line(), place: formatJsonPath(hook.entry?.path ?? []) };
      entries.push(typeof sorted === 'string' ? { ...where, why: sorted } : { ...where, hook: sorted });
      if (agent !== claudeCode && typeof sorted !== 'string') jobs.push(jobOf(hook));
    }
    for (const job of jobs) done().add(job);
  }
  return entries;
};
