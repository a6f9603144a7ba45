import type { HookContext, HookDefinition } from '../../domain/HookDefinition';
import { eventsOfRule, type PermissionRule, parseRule } from '../../domain/PermissionRule';
import { findRule, matchesPath } from '../../shell/matchRule';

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
  // a file that may not be read may not be changed by a tool either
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

/** the built-in role `permissions`: Claude Code's deny rules, for the agents that do not read them */
export const createPermissionHooks = (texts: string[]): HookDefinition[] => {
  const rules = texts.flatMap((text) => parseRule(text) ?? []);
  return [
    {
      id: 'deny-rules',
      name: "Claude Code's deny rules",
      events: [...new Set(rules.flatMap(eventsOfRule))],
      phase: 'before',
      // before the guards, so that nothing is rescued for a command that is then denied
      priority: 0,
      handler: async (ctx, next) => {
        const rule = await findDenial(rules, ctx);
        if (!rule) return next();
        const reason = `Denied by this project's rule ${rule.text}. Do not work around it: ask the user. It is under permissions.deny in .claude/settings.json.`;
        ctx.results.push({ blocked: true, reason });
      },
    },
  ];
};
