import type { AgentCall } from '../../domain/BrainWire';
import { EVENTS } from '../../domain/events';
import type { HookEventType } from '../../domain/HookEvent';

const FILE_EVENT_OF_TOOL = new Map<string, HookEventType>([
  ['Read', 'file:read'],
  ['Write', 'file:write'],
  ['Edit', 'file:edit'],
  ['MultiEdit', 'file:edit'],
  ['NotebookEdit', 'file:edit'],
]);

const specificTypeOf = ({ payload, facts }: AgentCall): HookEventType | undefined => {
  const tool = payload.tool_name ?? '';
  const phase = payload.hook_event_name === 'PreToolUse' ? 'before' : 'after';
  // Claude Code has two more tools that run a command
  const isShell = (tool === 'Monitor' || tool === 'PowerShell') && payload.tool_input?.command;
  if (tool === 'Bash' || isShell) return `shell:${phase}`;
  if (tool.startsWith('mcp__')) return `mcp:${phase}`;
  if (phase === 'after' || !(payload.tool_input?.file_path ?? payload.tool_input?.notebook_path))
    return undefined;
  return facts.deleted ? 'file:delete' : FILE_EVENT_OF_TOOL.get(tool);
};

/** the general event of a call, and then the specific one, if it has any */
export const eventTypesOf = (call: AgentCall): HookEventType[] => {
  const specific = specificTypeOf(call);
  return EVENTS[call.payload.hook_event_name].raises.filter(
    (type, index) => index === 0 || type === specific,
  );
};
