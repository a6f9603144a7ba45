import type { HookEventType } from './HookEvent';

/** This is one of Claude Code's permission rules, such as `Bash(git push:*)`. A hook's `if` is one too. */
export interface PermissionRule {
  text: string;
  /** It may hold wildcards, or name a whole MCP server. */
  tool: string;
  /** The pattern is matched against nothing, a command, a path, a URL's host, or one key of the input. */
  kind: 'tool' | 'command' | 'path' | 'domain' | 'input';
  pattern: string;
  key?: string;
}

const PATH_TOOLS = /^(Read|Edit|Write|MultiEdit|NotebookEdit|Glob|Grep)$/;
const NAMED_BY: Record<string, string> = { Agent: 'subagent_type', Skill: 'skill' };

/** Gives null for a text that is no rule, or whose pattern we cannot match. */
export const parseRule = (text: string): PermissionRule | null => {
  const [, name, pattern = ''] = /^([\w*-]+)(?:\((.*)\))?$/s.exec(text.trim()) ?? [];
  if (!name) return null;
  // `Task` is the older name of `Agent`.
  const tool = name === 'Task' ? 'Agent' : name;
  const rule = { text, tool, pattern };
  if (pattern === '' || pattern === '*') return { ...rule, kind: 'tool' };
  if (tool === 'Bash') return { ...rule, kind: 'command', pattern: pattern.replace(/\\([()])/g, '$1') };
  if (PATH_TOOLS.test(tool)) return { ...rule, kind: 'path' };
  const [, key = NAMED_BY[tool], value = pattern] = /^(\w+):(.*)$/s.exec(pattern) ?? [];
  if (tool === 'WebFetch' && key === 'domain') return { ...rule, kind: 'domain', pattern: value };
  if (tool === 'Skill')
    return { ...rule, kind: 'input', key: 'skill', pattern: pattern.replace(/[: ]\*$/, '') };
  return key && tool !== 'PowerShell' ? { ...rule, kind: 'input', key, pattern: value } : null;
};

/** Claude Code accepts a path rule for every file tool, but applies only those for `Read` and `Edit`. */
export const isConsulted = ({ kind, tool }: PermissionRule): boolean =>
  kind !== 'path' || tool === 'Read' || tool === 'Edit';

// Each program only reads, or moves to a folder. Teams deny it so that Claude Code uses this tool instead.
const TOOL_IN_PLACE_OF = new Map(
  Object.entries({
    Read: 'cat head tail less more nl wc sed cd',
    Grep: 'grep egrep fgrep rg',
    Glob: 'ls tree find',
  }).flatMap(([tool, programs]) => programs.split(' ').map((program) => [program, tool])),
);

/**
 * Gives the program that a rule denies as a whole, if an agent with these tools has no other way to do its
 * job. Such a rule would leave the agent unable to read. One that names arguments, as `Bash(cat .env)` does,
 * still holds.
 */
export const findNeededProgram = (text: string, toolNames: string[]): string | undefined => {
  const [, program = ''] = /^Bash\((\w+)(?:[: ]?\*)?\)$/.exec(text.trim()) ?? [];
  const tool = TOOL_IN_PLACE_OF.get(program);
  return tool && !toolNames.includes(tool) ? program : undefined;
};

/** Lists the handler events at which a deny rule can apply. */
export const eventsOfRule = ({ kind, tool }: PermissionRule): HookEventType[] => {
  if (tool === 'Bash') return ['shell:before'];
  if (kind !== 'path') return ['tool:before'];
  return [
    ...(tool === 'Read' ? (['file:read'] as const) : []),
    'file:write',
    'file:edit',
    'file:delete',
    'shell:before',
  ];
};
