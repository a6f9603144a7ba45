import type { AgentCall } from '../../domain/BrainWire';
import { EVENTS } from '../../domain/events';
import { type HookEventType, TOOLS_OF_EVENT } from '../../domain/HookEvent';

/** the file of a call; `Grep` reads the one that it searches */
export const pathOf = ({ payload: { tool_name, tool_input = {} } }: AgentCall): unknown =>
  tool_name === 'Grep' ? tool_input.path : (tool_input.file_path ?? tool_input.notebook_path);

const isAbout = (type: HookEventType, call: AgentCall): boolean => {
  const { tool_name: tool = '', tool_input: input } = call.payload;
  if (type.startsWith('mcp:')) return tool.startsWith('mcp__');
  if (!TOOLS_OF_EVENT[type]?.includes(tool)) return false;
  if (type.startsWith('shell:')) return tool === 'Bash' || Boolean(input?.command);
  return Boolean(pathOf(call)) && (type === 'file:delete') === Boolean(call.facts.deleted);
};

/** the general event of a call, and then the specific one, if it has any */
export const eventTypesOf = (call: AgentCall): HookEventType[] =>
  EVENTS[call.payload.hook_event_name].raises.filter((type, index) => index === 0 || isAbout(type, call));
