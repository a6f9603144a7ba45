import { defineAdapter } from '../shared/defineAdapter';
import { createDecoder, findExitCode } from '../shared/wire/createDecoder';
import { jsonReply } from '../shared/wire/replies';
import { asRecord, asText, mcpNameBy, toolNamesOf } from '../shared/wire/tools';
import { clineConfig } from './clineConfig';
import { clineTools } from './clineTools';

const decode = createDecoder({
  tools: clineTools,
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

export const cline = defineAdapter({
  id: 'cline',
  name: 'Cline',
  aliases: ['cline-cli'],
  versionTried: '3.0.76',
  trust: 'none; a block ends the whole run, and a headless run raises no prompt event',
  nativeEvents: {
    SessionStart: 'TaskStart',
    UserPromptSubmit: 'UserPromptSubmit',
    PreToolUse: 'PreToolUse',
    PostToolUse: 'PostToolUse',
    Stop: 'TaskComplete',
  },
  blockableEvents: ['PreToolUse'],
  contextEvents: ['PreToolUse', 'PostToolUse'],
  mcp: true,
  compaction: false,

  lateContext: { of: 'SessionStart', at: 'SessionStart', via: ['PostToolUse'], isAwaited: false },
  toolNames: toolNamesOf(clineTools),
  config: clineConfig,
  wire: {
    decode,
    encode: ({ verdict }) =>
      jsonReply(
        verdict.block
          ? { cancel: true, errorMessage: verdict.block }
          : { cancel: false, contextModification: verdict.context },
        verdict,
      ),
  },
});
