import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { AgentCall, ClaudePayload } from '../../domain/AgentCall';
import { EVENTS } from '../../domain/events';
import { type HookEventType, TOOLS_OF_EVENT } from '../../domain/HookEvent';

/** A search reads the file that its `path` names, or the one that a `glob` such as `.env*` spells out. */
const searchedPathOf = ({ cwd, tool_input: { path, glob } = {} }: ClaudePayload): unknown => {
  const name = typeof glob === 'string' && glob.replaceAll('**/', '').replace(/\*$/, '');
  if (!name || /[*?[{!]|\/$/.test(name)) return path;
  const start = resolve(cwd, typeof path === 'string' ? path : '.');
  // A glob narrows the search of a folder only.
  return existsSync(start) && statSync(start).isFile() ? path : resolve(start, name);
};

/** The file that a call reads or changes. */
export const pathOf = ({ payload }: AgentCall): unknown =>
  payload.tool_name === 'Grep'
    ? searchedPathOf(payload)
    : (payload.tool_input?.file_path ?? payload.tool_input?.notebook_path);

const isAbout = (type: HookEventType, call: AgentCall): boolean => {
  const { tool_name: tool = '', tool_input: input } = call.payload;
  if (type.startsWith('mcp:')) return tool.startsWith('mcp__');
  if (!TOOLS_OF_EVENT[type]?.includes(tool)) return false;
  if (type.startsWith('shell:')) return tool === 'Bash' || Boolean(input?.command);
  return Boolean(pathOf(call)) && (type === 'file:delete') === Boolean(call.facts.deleted);
};

/** Gives the general event of a call, and then the specific one, if it has any. */
export const eventTypesOf = (call: AgentCall): HookEventType[] =>
  EVENTS[call.payload.hook_event_name].raises.filter((type, index) => index === 0 || isAbout(type, call));
