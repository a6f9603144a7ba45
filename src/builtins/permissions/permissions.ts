import type { HookContext, HookDefinition } from '../../domain/HookDefinition';
import { eventsOfRule, findNeededProgram, type PermissionRule, parseRule } from '../../domain/PermissionRule';
import { findRule, matchesPath } from '../../shell/matchRule';

// These two can also change files, and an agent that needs them for reading is still denied that.
const CHANGES_FILES: Record<string, RegExp> = {
  sed: /^sed( .*)? (-[a-zA-Z]*i|--in-place)/s,
  find: /^find( .*)? -(delete|exec|ok|fprint|fls)/s,
};

/** The rules that hold for this call, in an agent with these tools. */
const rulesInForce = async (rules: PermissionRule[], { event }: HookContext, toolNames: string[]) => {
  if (event.type !== 'shell:before') return rules;
  const programs = rules.map(({ text }) => findNeededProgram(text, toolNames));
  const mayChange = programs.some((name) => name && CHANGES_FILES[name] && event.command.includes(name));
  const { spellings } = mayChange
    ? (await import('../../shell/listCommands')).listCommands(event.command, { seesPaths: true })
    : { spellings: [] };
  return rules.filter((_rule, index) => {
    const program = programs[index];
    return !program || spellings.some((spelling) => CHANGES_FILES[program]?.test(spelling));
  });
};

const findDenial = async (
  rules: PermissionRule[],
  { event, cwd: root }: HookContext,
): Promise<PermissionRule | undefined> => {
  const ofPaths = rules.filter(({ kind }) => kind === 'path');
  const onPath = (path: string, ...tools: string[]): PermissionRule | undefined =>
    ofPaths.find((rule) => tools.includes(rule.tool) && matchesPath(rule, path, root, 'deny'));
  const onTool = (tool: string, input: Record<string, unknown> = {}): Promise<PermissionRule | undefined> =>
    findRule(
      rules.filter(({ kind }) => kind !== 'path'),
      { tool, input, root },
      'deny',
    );

  if (event.type === 'tool:before') return onTool(event.toolName, event.input);
  if (event.type === 'file:read') return onPath(event.path, 'Read') ?? onTool('Read');
  // A tool may not change a file that may not be read.
  if (event.type === 'file:write') return onPath(event.path, 'Edit', 'Read') ?? onTool('Write');
  if (event.type === 'file:edit' || event.type === 'file:delete')
    return onPath(event.path, 'Edit', 'Read') ?? onTool('Edit');
  if (event.type !== 'shell:before') return undefined;

  const denial = await onTool('Bash', { command: event.command });
  if (denial || ofPaths.length === 0) return denial;
  const { read, changed } = (await import('../../shell/listFiles')).listFiles({
    ...event,
    root,
    language: event.metadata.shell,
  });
  return [...read.map((path) => onPath(path, 'Read')), ...changed.map((path) => onPath(path, 'Edit'))].find(
    Boolean,
  );
};

/** The built-in role `permissions` enforces Claude Code's deny rules in the agents that do not read them. */
export const createPermissionHooks = (texts: string[], toolNames: string[]): HookDefinition[] => {
  const rules = texts.flatMap((text) => parseRule(text) ?? []);
  return [
    {
      id: 'deny-rules',
      name: "Claude Code's deny rules",
      events: [...new Set(rules.flatMap(eventsOfRule))],
      phase: 'before',
      // It runs before the guards, so that nothing is rescued for a command that is then denied.
      priority: 0,
      handler: async (ctx, next) => {
        const rule = await findDenial(await rulesInForce(rules, ctx, toolNames), ctx);
        if (!rule) return next();
        const reason = `Denied by this project's rule ${rule.text}. Do not work around it: ask the user. It is under permissions.deny in .claude/settings.json.`;
        ctx.results.push({ blocked: true, reason });
      },
    },
  ];
};
