import { claudeCode } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { describeSlot, isAgentEvent } from '../domain/events';
import { type Problem, undeclared } from '../domain/Problem';
import { callsRuntime } from '../project/callsRuntime';
import { type Hook, USERS_PROJECT } from '../project/Hook';
import { ownCommand } from '../support/launcher';
import type { Examination } from './examineHooks';

/** An entry that only claims to be ours is drift where `sync` looks: in a bound agent's calls, and in Claude Code's commands. */
const isKeptBySync = (hook: Hook, bound: Agent[]): boolean =>
  (callsRuntime(hook) && bound.includes(hook.agent)) ||
  (hook.file === claudeCode.configFile &&
    isAgentEvent(hook.event) &&
    (hook.fields.type ?? 'command') === 'command');

const describeFix = (): string =>
  `remove it or, if the team wants it, declare it in a role, as \`${ownCommand()} import\` does`;

/** Under `strict`, finds each hook that can fire in this repository and that no role declares. */
export const findUndeclared = ({ hooks, entries, files, bound }: Examination): Problem[] => [
  ...[
    // A plugin's hooks fire only in the projects that install it.
    ...hooks.filter(({ origin, folders }) => origin === 'hand-written' && folders.cwd !== USERS_PROJECT),
    ...entries.filter((hook) => hook.origin === 'owned' && !isKeptBySync(hook, bound)),
  ].map((hook) =>
    undeclared('no role declares it, and "strict" allows no other hook', {
      fix: describeFix(),
      file: hook.file,
      line: hook.line(),
      author: hook.author,
      event: describeSlot(hook),
      command: hook.name,
    }),
  ),
  ...files
    .filter(({ state, faults }) => state === 'unreadable' && faults.length > 0)
    .map(({ file }) =>
      undeclared('its hooks cannot be read, so under "strict" they count as not declared', {
        fix: 'correct the file',
        file,
      }),
    ),
];
