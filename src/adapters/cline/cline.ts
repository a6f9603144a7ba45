import type { AgentSpec } from '../defineAgent';
import { findExitCode, inPowerShell } from '../wire/decoder';
import { defineWire, THROUGH_AFTER_TOOL } from '../wire/defineWire';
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
import { clineConfig, FOLDERS } from './config';

/** A tool that takes a batch accepts a bare value or a list, either as its input or under one of the `keys`. */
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

const tools: ToolMap = {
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
  // The VS Code extension has these names.
  execute_command: tool('Bash'),
  read_file: tool('Read', { path: 'file_path' }),
  write_to_file: write,
  replace_in_file: edit,
};

export const wire = defineWire({
  id: 'cline',
  name: 'Cline',
  events: {
    SessionStart: { name: 'TaskStart', late: { via: ['PostToolUse'], isUnawaited: true } },
    UserPromptSubmit: {},
    PreToolUse: { blocks: true, context: true, contextLimit: 50_000 },
    PostToolUse: { context: true, contextLimit: 50_000 },
    Stop: { name: 'TaskComplete' },
    SessionEnd: { name: 'SessionShutdown' },
    StopFailure: { name: 'TaskError' },
    Interrupt: { name: 'TaskCancel' },
    PostToolUseFailure: { ...THROUGH_AFTER_TOOL, context: true },
    SubagentStart: { name: null, through: 'SessionStart' },
    SubagentStop: { name: null, through: 'Stop' },
  },
  answers: ['rewrite'],
  compaction: false,
  tools,
  windowsShell: inPowerShell,
  reshape: (raw) => {
    const call = asRecord(raw.tool_call ?? raw.tool_result);
    // The VS Code extension sends only this form.
    const summary = asRecord(raw.preToolUse ?? raw.postToolUse);
    return {
      session_id: asRecord(raw.sessionContext).rootSessionId ?? raw.taskId,
      // In Cline every agent has an id, but only a subagent has a parent.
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
  encode: ({ verdict }) => {
    const { block, context, input } = verdict;
    if (!block)
      return jsonReply({ cancel: false, contextModification: context, overrideInput: input }, verdict);
    // Cline ignores exit codes, but reads a line with this mark whatever else stands on stdout.
    const reply = jsonReply({ cancel: true, errorMessage: block }, verdict);
    return { ...reply, stdout: `HOOK_CONTROL\t${reply.stdout}` };
  },
});

export const describe = (): AgentSpec => ({
  aliases: ['cline-cli'],
  program: 'cline',
  versionTried: '3.0.76',
  trust: 'none; a block ends the whole run, and a headless run raises no prompt event',
  needsNoTrust: true,
  scripts: {
    folders: FOLDERS,
    names: /^(Task[A-Z]\w+|P(re|ost)ToolUse|UserPromptSubmit|PreCompact|SessionShutdown)(\.\w+)?$/,
  },
  config: clineConfig,
});
