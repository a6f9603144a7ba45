import { registry } from '../adapters/registry';
import { authorOfBuiltinRole } from '../domain/author';
import type { BrainAdapter } from '../domain/BrainAdapter';
import type { DeclaredRole } from '../domain/DeclaredRole';
import { isInputError } from '../domain/errors';
import { eventsOfRule, isConsulted, parseRule } from '../domain/PermissionRule';
import type { Notice } from '../domain/Plan';
import { countOf } from '../support/text';
import type { Configs } from './readConfigs';

const AUTHOR = authorOfBuiltinRole('permissions');

/** the agents whose own configs hold the rules, and so enforce them by themselves */
const listSources = (): BrainAdapter[] =>
  registry.list().filter(({ runsCommandsItself }) => runsCommandsItself);

// teams write `"// why"` between their rules
const readRules = (configs: Configs): string[] =>
  listSources()
    .flatMap((adapter) => configs.open(adapter).denyRules ?? [])
    .filter((text) => !/^\s*(\/\/|#)/.test(text));

/** how many deny rules some bound agent would not follow, for want of the role `permissions` */
export const countUnenforced = (input: {
  roles: DeclaredRole[];
  brains: BrainAdapter[];
  configs: Configs;
}): number => {
  if (
    input.roles.some(({ author }) => author === AUTHOR) ||
    input.brains.every((brain) => listSources().includes(brain))
  )
    return 0;
  try {
    return readRules(input.configs).length;
  } catch (error) {
    // the file of an agent that is left alone stops nothing
    if (isInputError(error)) return 0;
    throw error;
  }
};

export const noticeUnenforced = (input: Parameters<typeof countUnenforced>[0]): Notice[] => {
  const count = input.roles.length > 0 ? countUnenforced(input) : 0;
  const message = `only Claude Code follows its ${countOf(count, 'deny rule')}. To have every bound agent follow them, run \`rhachet-hooks init --hooks\`, which names the role "permissions".`;
  return count > 0 ? [{ kind: 'skipped', message }] : [];
};

/** gives the role `permissions` its one hook, with the rules in it, so that they reach the runtime through the lock file */
export const withDenyRules = (role: DeclaredRole, configs: Configs): DeclaredRole => {
  if (role.author !== AUTHOR) return role;
  const texts = [...new Set(readRules(configs))];
  const parsed = texts.flatMap((text) => parseRule(text) ?? []);
  const rules = parsed.filter(isConsulted);
  // beside the same path under `Edit`, nothing is lost
  const ignored = parsed.filter((rule) => !isConsulted(rule) && !texts.includes(`Edit(${rule.pattern})`));
  const warnings = [
    ...texts
      .filter((text) => !parseRule(text))
      .map(
        (text) =>
          `the rule ${text} cannot be carried to other agents, as its pattern is of no kind that we match`,
      ),
    ...ignored.map(
      ({ text }) =>
        `the rule ${text} denies nothing, in Claude Code either: only Read(…) and Edit(…) take a path`,
    ),
  ];
  const hook = {
    handler: 'deny-rules',
    events: [...new Set(rules.flatMap(eventsOfRule))].sort(),
    except: listSources().map(({ id }) => id),
    rules: rules.map(({ text }) => text),
  };
  return { ...role, hooks: rules.length > 0 ? [hook] : [], warnings };
};
