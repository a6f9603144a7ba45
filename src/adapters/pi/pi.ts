import { ancestorsOf } from '../../support/paths';
import type { AgentSpec } from '../defineAgent';
import { pluginList } from '../shared/planPluginList';
import { RUN } from '../shared/runtimeCommand';
import { defineWire, THROUGH_AFTER_TOOL } from '../wire/defineWire';
import {
  asNumber,
  asRecord,
  asText,
  inShell,
  shellTool,
  type ToolMap,
  type ToolSpec,
  tool,
} from '../wire/tools';
import { withPlainPath } from '../wire/withPlainPath';

/** pi makes several replacements in one file, and each is an `Edit`. */
const editTool: ToolSpec = {
  names: ['Edit'],
  translate: (input) => {
    const { path, edits } = asRecord(input);
    const replacements = Array.isArray(edits) && edits.length > 0 ? edits.map(asRecord) : [{}];
    return replacements.map(({ oldText, newText }: Record<string, unknown>) => ({
      tool: 'Edit',
      input: { file_path: path, old_string: oldText, new_string: newText },
      asNativeInput: ({ file_path, old_string, new_string }) => ({
        path: file_path,
        edits: [{ oldText: old_string, newText: new_string }],
      }),
    }));
  },
};

const tools: ToolMap = {
  bash: shellTool(),
  powershell: inShell('powershell', shellTool()),
  read: withPlainPath(tool('Read', { path: 'file_path' })),
  write: withPlainPath(tool('Write', { path: 'file_path' })),
  edit: withPlainPath(editTool),
  grep: withPlainPath(tool('Grep')),
  find: tool('Glob'),
};

export const wire = defineWire({
  id: 'pi',
  name: 'pi',
  events: {
    SessionStart: { name: 'session_start', context: true },
    UserPromptSubmit: { name: 'input', blocks: true, context: true },
    PreToolUse: { name: 'tool_call', blocks: true, context: true },
    PostToolUse: { name: 'tool_result', context: true },
    PreCompact: { name: 'session_before_compact', blocks: true },
    PostCompact: { name: 'session_compact' },
    Stop: { name: 'agent_before_settle', blocks: true },
    StopFailure: { name: 'agent_before_settle:error' },
    Interrupt: { name: 'agent_settled' },
    SessionEnd: { name: 'session_shutdown' },
    PostToolUseFailure: { ...THROUGH_AFTER_TOOL, context: true },
  },
  // pi has no approvals to skip; the plugin asks in its UI, and refuses where there is none.
  answers: ['ask', 'rewrite'],
  compaction: true,
  tools,
  readShellResult: (response) => {
    const { output, exit_code } = asRecord(response);
    return { stdout: asText(output), exitCode: asNumber(exit_code) };
  },
});

export const describe = (): AgentSpec => ({
  aliases: ['pi-coding-agent'],
  program: 'pi',
  versionTried: '1.11.0',
  trust: 'trust the project, or pass --approve; start it at the project root',
  readTrust: ({ root, read }) => {
    const decisions = read('~/.pi/agent/trust.json');
    const nearest = ancestorsOf(root)
      .map((folder) => decisions[folder])
      .find((decision) => typeof decision === 'boolean');
    const isTrusted = nearest ?? read('~/.pi/agent/settings.json').defaultProjectTrust === 'always';
    return isTrusted ? null : 'start it here, and run /trust; until then a headless run needs --approve';
  },
  scripts: { folders: ['.pi/extensions'], names: /\.[jt]s$/ },
  needsRootStart: true,
  config: pluginList({
    settings: ['.pi/settings.json'],
    keys: ['extensions'],
    plugin: `../${RUN}-pi`,
  }),
});
