import { claudeCode } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { authorOfBuiltinRole } from '../domain/author';
import type { DeclaredRole } from '../domain/DeclaredRole';
import { isInputError } from '../domain/errors';
import { eventsOfRule, isConsulted, parseRule } from '../domain/PermissionRule';
import { notice, type Problem } from '../domain/Problem';
import type { Snapshot } from '../domain/Snapshot';
import { ownCommand } from '../support/launcher';
import { countOf } from '../support/text';
import { isPersonalFile } from './isPersonalFile';
import type { Configs } from './readConfigs';

const AUTHOR = authorOfBuiltinRole('permissions');

interface Input {
  snapshot: Snapshot;
  configs: Configs;
  roles: DeclaredRole[];
  agents: Agent[];
}

/** Reads Claude Code's rules. A file that git ignores gives none: it is one person's, and the lock file is everyone's. */
const readRules = async ({ snapshot, configs }: Input): Promise<string[]> => {
  // Teams write `"// why"` between their rules.
  const rules = (configs.open(claudeCode).denyRules ?? []).filter((text) => !/^\s*(\/\/|#)/.test(text));
  const file = { root: snapshot.root, path: claudeCode.configFile };
  const mayBePersonal = rules.length > 0 && !snapshot.isTracked;
  if (mayBePersonal && (await isPersonalFile(file))) return [];
  return [...new Set(rules)];
};

/** The role's one hook holds the rules, so that they reach the runtime through the lock file. */
const withRules = (role: DeclaredRole, texts: string[]): DeclaredRole => {
  const parsed = texts.flatMap((text) => parseRule(text) ?? []);
  const rules = parsed.filter(isConsulted);
  // Such a rule does no harm where an `Edit` rule names the same path.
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
    except: [claudeCode.id],
    rules: rules.map(({ text }) => text),
  };
  return { ...role, hooks: rules.length > 0 ? [hook] : [], warnings };
};

/** Gives the role `permissions` its rules. Where it is not bound, this counts the rules that some agent does not follow. */
export const applyDenyRules = async (
  input: Input,
): Promise<{ roles: DeclaredRole[]; unenforced: number }> => {
  const { roles, agents } = input;
  if (roles.some(({ author }) => author === AUTHOR)) {
    const rules = await readRules(input);
    return {
      roles: roles.map((role) => (role.author === AUTHOR ? withRules(role, rules) : role)),
      unenforced: 0,
    };
  }
  if (agents.every(({ id }) => id === claudeCode.id)) return { roles, unenforced: 0 };
  try {
    return { roles, unenforced: (await readRules(input)).length };
  } catch (error) {
    // The file of an agent that is left alone stops nothing.
    if (isInputError(error)) return { roles, unenforced: 0 };
    throw error;
  }
};

export const noticeUnenforced = (count: number): Problem =>
  notice(
    'deny-rules-unenforced',
    `only Claude Code follows its ${countOf(count, 'deny rule')}. To have every bound agent follow them, run \`${ownCommand()} init --roles permissions --hooks\`.`,
  );
