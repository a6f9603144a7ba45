import { defineAdapter, sameNames } from '../shared/defineAdapter';
import { runtimeTable } from '../shared/runtimeTable';
import { createDecoder } from '../shared/wire/createDecoder';
import { jsonReply, refusal } from '../shared/wire/replies';
import { deletionOf } from '../shared/wire/splitPatch';
import { asRecord, mcpToolName, shellTool, type ToolMap, tool, toolNamesOf } from '../shared/wire/tools';

const tools: ToolMap = {
  execute_bash: shellTool('cwd'),
  execute_pwsh: shellTool('cwd'),
  fs_write: tool('Write', { path: 'file_path', text: 'content', file_text: 'content' }),
  fs_append: tool('Edit', { path: 'file_path', text: 'new_string' }),
  str_replace: tool('Edit', { path: 'file_path', oldStr: 'old_string', newStr: 'new_string' }),
  delete_file: {
    names: ['Edit'],
    translate: (input) => [deletionOf(asRecord(input).targetFile ?? asRecord(input).path)],
  },
  read_file: tool('Read', { path: 'file_path' }),
};

export const kiro = defineAdapter({
  id: 'kiro',
  name: 'Kiro',
  aliases: ['kiro-cli'],
  versionTried: null,
  trust: 'trust the workspace',
  nativeEvents: sameNames(
    'SessionStart',
    'UserPromptSubmit',
    'PreToolUse',
    'PostToolUse',
    'Stop',
    'SessionEnd',
  ),
  blockableEvents: ['PreToolUse'],
  contextEvents: ['SessionStart', 'UserPromptSubmit'],
  mcp: true,
  compaction: false,
  toolNames: toolNamesOf(tools),
  config: runtimeTable({
    file: '.kiro/hooks/rhachet-hooks.json',
    isOwnFile: true,
    signFolder: { path: '.kiro/hooks', holds: /\.json$/ },
    header: { version: 'v1' },
    base: ['hooks'],
    shape: 'list',
    entryOf: ({ command, seconds, nativeEvent }) => ({
      name: `rhachet-hooks ${nativeEvent}`,
      trigger: nativeEvent,
      action: { type: 'command', command },
      timeout: seconds,
    }),
  }),
  wire: {
    decode: createDecoder({
      tools,
      reshape: (raw, event) => ({
        source: event === 'SessionStart' ? 'startup' : undefined,
        last_assistant_message: raw.assistant_response,
      }),
      mcpNameOf: (name) => {
        const [, server, method] = /^@(.+?)\/(.+)$/.exec(name) ?? [];
        return server && mcpToolName({ server, method });
      },
    }),
    encode: ({ verdict }) => {
      if (verdict.block) return refusal(verdict);
      // it shows stderr only for an exit code other than 0, and takes context only with 0
      const exitCode = verdict.warning && !verdict.context ? 1 : 0;
      return { ...jsonReply({}, verdict), stdout: verdict.context ?? '', exitCode };
    },
  },
});
