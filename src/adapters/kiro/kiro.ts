import type { AgentSpec } from '../defineAgent';
import { ifPresent } from '../shared/runtimeCommand';
import { asList, orExit2, runtimeTable } from '../shared/runtimeTable';
import { readShellResultBy } from '../wire/decoder';
import { defineWire, THROUGH_AFTER_TOOL } from '../wire/defineWire';
import { jsonReply, refusal } from '../wire/replies';
import {
  asRecord,
  deletionOf,
  inShell,
  mcpNameBy,
  processTool,
  shellTool,
  type ToolMap,
  tool,
} from '../wire/tools';

const shell = shellTool('cwd');

const tools: ToolMap = {
  execute_bash: shell,
  execute_pwsh: inShell('powershell', shell),
  execute_cmd: inShell('cmd', shell),
  control_bash_process: processTool('control_bash_process', shell),
  control_pwsh_process: inShell('powershell', processTool('control_pwsh_process', shell)),
  fs_write: tool('Write', { path: 'file_path', text: 'content', file_text: 'content' }),
  fs_append: tool('Edit', { path: 'file_path', text: 'new_string' }),
  str_replace: tool('Edit', { path: 'file_path', oldStr: 'old_string', newStr: 'new_string' }),
  delete_file: {
    names: ['Edit'],
    translate: (input) => [deletionOf(asRecord(input).targetFile ?? asRecord(input).path)],
  },
  smart_relocate: {
    names: ['Write', 'Edit'],
    translate: (input) => [
      deletionOf(asRecord(input).sourcePath),
      { tool: 'Write', input: { file_path: asRecord(input).destinationPath, content: '' } },
    ],
  },
  read_file: tool('Read', { path: 'file_path' }),
  read_code: tool('Read', { path: 'file_path' }),
  read_files: {
    names: ['Read'],
    translate: (input) =>
      [asRecord(input).paths].flat().map((file_path) => ({ tool: 'Read', input: { file_path } })),
  },
  grep_search: tool('Grep', { query: 'pattern', includePattern: 'glob' }),
  web_fetch: tool('WebFetch'),
  remote_web_search: tool('WebSearch'),
};

export const wire = defineWire({
  id: 'kiro',
  name: 'Kiro',
  events: {
    SessionStart: { context: true },
    UserPromptSubmit: { context: true },
    PreToolUse: { blocks: true },
    PostToolUse: {},
    Stop: { blocks: true },
    SessionEnd: {},
    PostToolUseFailure: THROUGH_AFTER_TOOL,
  },
  answers: [],
  compaction: false,
  tools,
  reshape: (raw, event) => ({
    tool_failed: asRecord(raw.tool_response).success === false || undefined,
    source: event === 'SessionStart' ? 'startup' : undefined,
    last_assistant_message: raw.assistant_response,
  }),
  mcpNameOf: mcpNameBy(/^@(.+?)\/(.+)$/),
  readShellResult: readShellResultBy(/\n{0,2}Exit Code: (-?\d+)\s{0,2}$/),
  encode: ({ event, verdict }) => {
    const { block: reason, context, warning } = verdict;
    if (reason && event === 'Stop') return jsonReply({ decision: 'block', reason }, verdict);
    if (reason) return refusal({}, verdict);
    // In the IDE any exit code but 0 refuses the tool, so a warning goes to the model.
    return { ...jsonReply({}, verdict), stdout: context ?? warning ?? '' };
  },
});

export const describe = (): AgentSpec => ({
  aliases: ['kiro-cli'],
  program: 'kiro-cli',
  versionTried: null,
  trust: 'trust the workspace',
  files: [{ path: '.kiro/hooks/*.json', isHome: true, shape: 'list' }],
  otherEvents:
    'PreCompact PostCompact PreTaskExec PostTaskExec PostFileCreate PostFileSave PostFileDelete Manual'.split(
      ' ',
    ),
  timeoutUnit: 'seconds',
  config: runtimeTable({
    header: { version: 'v1' },
    matcherOf: asList,
    entryOf: (input) => ({
      name: `rhachet-hooks ${input.nativeEvent}`,
      trigger: input.nativeEvent,
      action: {
        type: 'command',
        // Its IDE takes any failure for a refusal.
        command: input.failsOpen ? ifPresent(input.command) : orExit2(input),
      },
      timeout: input.seconds,
    }),
  }),
});
