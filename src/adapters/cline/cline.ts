import { defineAgent } from '../defineAgent';
import { createDecoder, FAILS_AFTER_TOOL, findExitCode, inPowerShell } from '../wire/decoder';
import { jsonReply } from '../wire/replies';
import {
  asCommandLine,
  asRecord,
  asText,
  mcpNameBy,
  patchTool,
  type ToolAction,
  type ToolMap,
  type ToolSpec,
  tool,
} from '../wire/tools';

/** a tool that takes a batch; it accepts a bare value, a list, or either under one of some keys */
const batchTool = (
  name: string,
  keys: string[],
  inputOf: (item: unknown) => Record<string, unknown>,
  asNativeInput?: ToolAction['asNativeInput'],
): ToolSpec => ({
  names: [name],
  translate: (input) => {
    const batch = keys.map((key) => asRecord(input)[key]).find((value) => value !== undefined) ?? input;
    return [batch].flat().map((item) => ({ tool: name, input: inputOf(item), asNativeInput }));
  },
});

const write = tool('Write', { path: 'file_path', new_text: 'content' });
const edit = tool('Edit', {
  path: 'file_path',
  old_text: 'old_string',
  new_text: 'new_string',
  diff: 'new_string',
});

const clineTools: ToolMap = {
  run_commands: batchTool(
    'Bash',
    ['commands'],
    (item) => ({ command: asCommandLine(item) }),
    ({ command }) => ({ commands: [command] }),
  ),
  read_files: batchTool('Read', ['files', 'file_paths', 'paths'], (item) => ({
    file_path: asRecord(item).path ?? item,
  })),
  search_codebase: batchTool('Grep', ['queries'], (pattern) => ({ pattern })),
  fetch_web_content: batchTool('WebFetch', ['requests'], asRecord),
  editor: {
    names: ['Write', 'Edit'],
    translate: (input) => {
      const { old_text, insert_line } = asRecord(input);
      return ((old_text ?? insert_line ?? null) === null ? write : edit).translate(input);
    },
  },
  apply_patch: patchTool,
  spawn_agent: tool('Agent', { task: 'prompt' }),
  // the VS Code extension's names
  execute_command: tool('Bash'),
  read_file: tool('Read', { path: 'file_path' }),
  write_to_file: write,
  replace_in_file: edit,
};

const raisedAt = { ...FAILS_AFTER_TOOL, SubagentStart: 'SessionStart', SubagentStop: 'Stop' } as const;

const decode = createDecoder({
  tools: clineTools,
  raisedAt,
  windowsShell: inPowerShell,
  reshape: (raw) => {
    const call = asRecord(raw.tool_call ?? raw.tool_result);
    // the VS Code extension sends only this form
    const summary = asRecord(raw.preToolUse ?? raw.postToolUse);
    return {
      session_id: asRecord(raw.sessionContext).rootSessionId ?? raw.taskId,
      // here every agent has an id, but only a subagent has a parent
      agent_id: raw.parent_agent_id ? raw.agent_id : undefined,
      agent_version: raw.clineVersion,
      source: raw.taskStart ? 'startup' : undefined,
      prompt: asRecord(raw.userPromptSubmit).prompt,
      last_assistant_message: asRecord(raw.turn).outputText,
      tool_name: call.name ?? summary.toolName,
      tool_input: call.input ?? summary.parameters,
      tool_response: call.output ?? summary.result,
      tool_failed:
        summary.success === false ||
        [call.output].flat().every((result) => asRecord(result).success === false) ||
        undefined,
      error: call.error ?? asRecord([call.output].flat()[0]).error,
      duration_ms: summary.executionTimeMs,
    };
  },
  mcpNameOf: mcpNameBy(/^(.+?)__(.+)$/),
  readShellResult: (response, { input }) => {
    const results = Array.isArray(response) ? response.map(asRecord) : [];
    const own = results.length === 1 ? results[0] : results.find(({ query }) => query === input.command);
    return {
      stdout: asText(own?.result ?? response),
      exitCode: own?.success === true ? 0 : findExitCode(own?.result, /^\[Command exited with code (\d+)\]/),
    };
  },
});

export const cline = defineAgent({
  id: 'cline',
  name: 'Cline',
  aliases: ['cline-cli'],
  versionTried: '3.0.76',
  trust: 'none; a block ends the whole run, and a headless run raises no prompt event',
  needsNoTrust: true,
  nativeEvents: {
    SessionStart: 'TaskStart',
    UserPromptSubmit: 'UserPromptSubmit',
    PreToolUse: 'PreToolUse',
    PostToolUse: 'PostToolUse',
    Stop: 'TaskComplete',
    SessionEnd: 'SessionShutdown',
    StopFailure: 'TaskError',
    Interrupt: 'TaskCancel',
  },
  raisedAt,
  answers: ['rewrite'],
  contextLimits: { PreToolUse: 50_000, PostToolUse: 50_000 },
  blockableEvents: ['PreToolUse'],
  contextEvents: ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'],
  mcp: true,
  compaction: false,
  lateContext: { of: 'SessionStart', at: 'SessionStart', via: ['PostToolUse'], isAwaited: false },
  tools: clineTools,
  wire: {
    decode,
    encode: ({ verdict }) => {
      const { block, context, input } = verdict;
      if (!block)
        return jsonReply({ cancel: false, contextModification: context, overrideInput: input }, verdict);
      // it ignores exit codes, but reads a line with this mark whatever else stands on stdout
      const reply = jsonReply({ cancel: true, errorMessage: block }, verdict);
      return { ...reply, stdout: `HOOK_CONTROL\t${reply.stdout}` };
    },
  },
});
