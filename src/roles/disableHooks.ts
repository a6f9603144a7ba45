import { type DeclaredHook, type DeclaredRole, isCommand } from '../domain/DeclaredRole';
import { notice, type Problem } from '../domain/Problem';
import { withoutOpening } from '../domain/pluginCommand';
import type { Settings } from '../domain/Settings';
import { matchesWildcard } from '../support/wildcard';
import { locateSetting, type ProjectSettings } from './readSettings';

/** A pattern may spell a command as the entry has it, or as reports show it: with its `args`, or without a plugin's opening. */
const namesOf = (hook: DeclaredHook): string[] => {
  if (!isCommand(hook)) return [hook.handler];
  return [hook.command, [withoutOpening(hook.command), ...(hook.args ?? [])].join(' ')];
};

/** Lists the patterns of the `disable` setting that match a hook. */
export const findDisablers = (hook: DeclaredHook, { disable = [] }: Settings): string[] =>
  disable.filter((pattern) => namesOf(hook).some((name) => matchesWildcard(pattern, name)));

/** Takes out the hooks that `disable` matches, and gives a notice for each pattern. */
export const disableHooks = (
  input: ProjectSettings & { roles: DeclaredRole[] },
): { roles: DeclaredRole[]; notices: Problem[] } => {
  const { settings, settingsAt } = input;
  const { disable = [] } = settings;
  if (disable.length === 0) return { roles: input.roles, notices: [] };

  const matched = new Map(disable.map((pattern) => [pattern, new Set<string>()]));
  const roles = input.roles.map((role) => {
    const hooks = role.hooks.filter((hook) => {
      const patterns = findDisablers(hook, settings);
      for (const pattern of patterns) matched.get(pattern)?.add(namesOf(hook).at(-1) as string);
      return patterns.length === 0;
    });
    return { ...role, hooks, disabled: role.hooks.length - hooks.length };
  });
  const notices = [...matched].map(([pattern, names]): Problem => {
    if (names.size > 0)
      return notice('hook-disabled', `turned off by "${pattern}": ${[...names].join(', ')}`);
    return notice(
      'disable-unmatched',
      `"${pattern}" in "disable" matches no hook of a bound role. It must cover a whole command or handler id, with * for any text.`,
      locateSetting(settingsAt, ['disable', disable.indexOf(pattern)]),
    );
  });
  return { roles, notices };
};
