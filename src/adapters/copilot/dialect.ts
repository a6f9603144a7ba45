import type { Dialect } from '../../domain/Dialect';
import { NESTED_CONTEXT, NESTED_DENIAL } from '../wire/dialects';
import { vscodeTools } from './vscodeTools';

const [BASH, WRITE, EDIT, READ] = ['command description', 'path file_text', 'path old_str new_str', 'path'];

// VS Code's documentation has the last three names in its examples.
const VSCODE_TOOL = new RegExp(
  `["'](${Object.keys(vscodeTools).join('|')}|runTerminalCommand|editFiles|createFile)["']`,
);
const OWN_TOOL = /["'](bash|create|edit|view)["']|\btoolArgs\b/i;

/** VS Code reads the same files. This is taken from its source, and holds for an event in either spelling. */
const VSCODE: Dialect = {
  name: 'VS Code',
  renames: {},
  toolKeys: {},
  hearsPlainText: false,
  refusingStatus: 'two',
  reasonFrom: 'stderr',
  denials: [NESTED_DENIAL, 'hookSpecificOutput.decision=block'],
  contexts: [NESTED_CONTEXT, 'additionalContext'],
};

/** An event with a small first letter has the CLI's own keys and answers. Under a capital, VS Code's answers count too. */
export const dialectAt = (event: string, code: string): Dialect => {
  // A script that names only VS Code's tools is written for VS Code.
  if (VSCODE_TOOL.test(code) && !OWN_TOOL.test(code)) return VSCODE;
  const isOwn = /^[a-z]/.test(event);
  return {
    renames: isOwn
      ? {
          session_id: 'sessionId',
          transcript_path: 'transcriptPath',
          hook_event_name: null,
          tool_name: 'toolName',
          tool_input: event === 'permissionRequest' ? 'toolInput' : 'toolArgs',
          tool_response: 'toolResult',
          agent_type: 'agentName',
          last_assistant_message: null,
        }
      : {
          tool_response: 'tool_result tool_response',
          agent_type: 'agent_name agent_type',
          ...(event === 'PermissionRequest' && { tool_name: 'toolName', tool_input: 'toolInput' }),
        },
    toolKeys: isOwn
      ? { bash: BASH, create: WRITE, edit: EDIT, view: READ }
      : { Bash: BASH, Write: WRITE, Edit: EDIT, Read: READ },
    hearsPlainText: false,
    refusingStatus: 'any',
    reasonFrom: 'json',
    denials: ['permissionDecision=deny', ...(isOwn ? [] : [NESTED_DENIAL])],
    contexts: ['additionalContext', ...(isOwn ? [] : [NESTED_CONTEXT])],
  };
};
