import { resolve } from 'node:path';
import type { AgentCall, BrainWire, CallFacts } from '../../domain/BrainWire';
import { type AgentEvent, EVENTS } from '../../domain/events';
import { asNumber, asRecord, asText, type ToolAction, type ToolMap } from './tools';

type Raw = Record<string, unknown>;

export interface DecoderSpec {
  tools: ToolMap;
  /** the keys that the agent names otherwise than Claude Code; null for a call that hooks should not see */
  reshape?(raw: Raw, event: AgentEvent): Raw | null;
  /** the `mcp__server__tool` name of a tool that is not the agent's own; undefined to keep its name */
  mcpNameOf?(name: string, raw: Raw): string | undefined;
  /** what the result of a shell call tells */
  readShellResult?(response: unknown, action: ToolAction): Pick<CallFacts, 'exitCode' | 'stdout' | 'stderr'>;
}

const MAIN_AGENT_EVENTS: AgentEvent[] = ['SessionStart', 'UserPromptSubmit', 'Stop', 'SessionEnd'];

const withAbsolutePaths = (input: Raw, cwd: string): Raw => {
  const absolute = { ...input };
  for (const key of ['file_path', 'notebook_path']) {
    const path = asText(input[key]);
    if (path) absolute[key] = resolve(cwd, path);
  }
  return absolute;
};

/** the number in a result's text, such as `Exit code 1` */
export const findExitCode = (text: unknown, pattern: RegExp): number | undefined => {
  const digits = pattern.exec(asText(text) ?? '')?.[1];
  return digits === undefined ? undefined : Number(digits);
};

/** for a shell result that is the output and then a trailer, whose group is the exit code */
export const readShellResultBy =
  (trailer: RegExp): DecoderSpec['readShellResult'] =>
  (response) => ({
    stdout: asText(response)?.replace(trailer, ''),
    exitCode: findExitCode(response, trailer),
  });

/** a decoder for any agent whose payload is, or can be reshaped into, Claude Code's */
export const createDecoder =
  (spec: DecoderSpec): BrainWire['decode'] =>
  ({ event, raw: native, cwd: hookCwd }) => {
    const reshaped = spec.reshape ? spec.reshape(native, event) : {};
    const raw = { ...native, ...reshaped };
    if (!reshaped || (raw.agent_id && MAIN_AGENT_EVENTS.includes(event))) return [];

    const cwd = resolve(hookCwd, asText(raw.cwd) ?? '.');
    const payload = { ...raw, hook_event_name: event, session_id: asText(raw.session_id), cwd };
    const [input, output] = [asNumber(raw.input_tokens), asNumber(raw.output_tokens)];
    const facts: CallFacts = {
      duration: asNumber(raw.duration_ms),
      model: asText(raw.model),
      version: asText(raw.agent_version) || undefined,
      tokens: (input ?? output) === undefined ? undefined : { input, output },
    };
    if (EVENTS[event].matchedOn !== 'tool_name') return [{ payload, facts }];

    const name = asText(raw.tool_name) ?? '';
    const known = Object.hasOwn(spec.tools, name) ? spec.tools[name] : undefined;
    const actions = known?.translate(raw.tool_input) ?? [
      { tool: spec.mcpNameOf?.(name, raw) ?? name, input: asRecord(raw.tool_input), asNativeInput: asRecord },
    ];
    return actions.map((action): AgentCall => {
      const actionCwd = resolve(cwd, asText(action.cwd) ?? '.');
      const hasShellResult = action.tool === 'Bash' && event.startsWith('PostToolUse');
      const shell = hasShellResult
        ? spec.readShellResult?.(raw.tool_response ?? raw.error, action)
        : undefined;
      const failed = event === 'PostToolUseFailure' || raw.tool_failed === true || Boolean(shell?.exitCode);
      return {
        payload: {
          ...payload,
          cwd: actionCwd,
          tool_name: action.tool,
          tool_input: withAbsolutePaths(action.input, actionCwd),
          ...(shell?.stdout !== undefined && {
            tool_response: { stdout: shell.stdout, stderr: shell.stderr ?? '' },
          }),
        },
        asNativeInput: actions.length === 1 ? action.asNativeInput : undefined,
        facts: { ...facts, ...shell, shell: action.tool === 'PowerShell' ? 'powershell' : action.shell, deleted: action.deleted, failed: failed || undefined },
      };
    });
  };
