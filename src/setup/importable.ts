import {
  type DeclaredCommand,
  type DeclaredRole,
  isCommand,
  optionsOf,
  variantOf,
} from '../domain/DeclaredRole';
import { slotOf } from '../domain/events';
import { normalizeMatcher } from '../domain/matcher';
import { findDisablers } from '../roles/disableHooks';
import { parseRole } from '../roles/parseRole';
import type { ProjectSettings } from '../roles/readSettings';
import type { HandWritten } from './listHandWritten';

export const asDeclaration = (hook: DeclaredCommand): object => ({
  command: hook.command,
  timeout: hook.timeout && `PT${hook.timeout}S`,
  filter: hook.filter,
  ...optionsOf(hook),
});

/** A hook that would make the role invalid stays where it is. */
export const vet = (entry: HandWritten): HandWritten => {
  if (!('hook' in entry)) return entry;
  const { hook, ...where } = entry;
  const { invalid } = parseRole({
    slug: 'role',
    hooks: { onBrain: { [hook.event]: [asDeclaration(hook)] } },
  });
  return invalid ? { ...where, why: `its ${invalid.message.replace(/^\S+\]\./, '')}` } : entry;
};

export const hooksOf = (entries: HandWritten[]): DeclaredCommand[] =>
  entries.flatMap((entry) => ('hook' in entry ? entry.hook : []));

/** An entry that has only lost its tag is not hand-written, and a copy of it would outlive the role's next upgrade. */
export const leaveToRoles = (entries: HandWritten[], roles: DeclaredRole[]): HandWritten[] => {
  const keyOf = (hook: DeclaredCommand): string =>
    `${slotOf(hook).event}\0${hook.command}\0${variantOf(hook)}`;
  const authors = new Map(
    roles.flatMap(({ author, hooks }) => hooks.filter(isCommand).map((hook) => [keyOf(hook), author])),
  );
  return entries.map(({ file, line, place, ...entry }) => {
    const author = 'hook' in entry && authors.get(keyOf(entry.hook));
    return { file, line, place, ...(author ? { why: `${author} declares that hook already` } : entry) };
  });
};

/** Once a role owned a disabled hook, it would count as not declared, and the next sync would remove it. */
export const leaveDisabled = (entry: HandWritten, { settings }: ProjectSettings): HandWritten => {
  const [pattern] = 'hook' in entry ? findDisablers(entry.hook, settings) : [];
  const { file, line, place } = entry;
  return pattern ? { file, line, place, why: `"${pattern}" in "disable" would turn it off` } : entry;
};

const sameHookKey = (hook: DeclaredCommand): string => {
  const { event, matcher } = slotOf(hook);
  return `${event}\0${normalizeMatcher(matcher)}\0${hook.command}\0${variantOf(hook)}`;
};

/** Of two entries for one hook, Claude Code runs the last. */
export const withoutRepeats = (hooks: DeclaredCommand[], known: DeclaredCommand[]): DeclaredCommand[] => {
  const byKey = new Map(hooks.map((hook) => [sameHookKey(hook), hook]));
  for (const hook of known) byKey.delete(sameHookKey(hook));
  return [...byKey.values()];
};
