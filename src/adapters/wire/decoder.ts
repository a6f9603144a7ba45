import { resolve } from 'node:path';
import type { AgentCall, CallFacts } from '../../domain/AgentCall';
import type { AgentWire } from '../../domain/AgentWire';
import { type AgentEvent, EVENTS } from '../../domain/events';
import { asNumber, asRecord, asText, type ToolAction, type ToolMap } from './tools';

type Raw = Record<string, unknown>;

export interface DecoderSpec {
  tools: ToolMap;
  events: AgentWire['events'];
  /** Tells what the shell tool runs on Windows, or undefined for a POSIX shell. */
  windowsShell?(): CallFacts['shell'];
  /** Gives the keys that the agent names otherwise than Claude Code, or null for a call that hooks should not see. */
  reshape?(raw: Raw, event: AgentEvent): Raw | null;
  /** Gives the `mcp__server__tool` name of a tool that is not the agent's own, or undefined to keep its name. */
  mcpNameOf?(name: string, raw: Raw): string | undefined;
  /** Reads the result of a shell call. */
  readShellResult?(
    response: unknown,
    action: ToolAction,
    raw: Raw,
  ): Pick<CallFacts, 'exitCode' | 'stdout' | 'stderr'>;
}

export const inPowerShell = (): CallFacts['shell'] => 'powershell';

/** In Claude Code only the main agent raises these events. Some have a counterpart for a subagent. */
const MAIN_AGENT_EVENTS: Partial<Record<AgentEvent, AgentEvent | null>> = {
  SessionStart: 'SubagentStart',
  UserPromptSubmit: null,
  Stop: 'SubagentStop',
  SessionEnd: null,
};

/** Gives null for a subagent's event that Claude Code would not raise, or that has an entry of its own. */
const eventFor = ({ events }: DecoderSpec, entry: AgentEvent, raw: Raw): AgentEvent | null => {
  const counterpart = MAIN_AGENT_EVENTS[entry];
  if (!raw.agent_id || counterpart === undefined) return entry;
  return counterpart && events[counterpart]?.through === entry ? counterpart : null;
};

/** Fills in the value that a matcher is held against, where the agent gives none or one that Claude Code lacks. */
const matchedValueOf = (event: AgentEvent, raw: Raw): Raw => {
  const isKnown = (key: string): boolean => Boolean(EVENTS[event].values?.includes(String(raw[key])));
  if (event === 'SessionEnd' && !isKnown('reason')) return { reason: 'other' };
  return EVENTS[event].matchedOn === 'trigger' && !raw.trigger ? { trigger: 'auto' } : {};
};

const withAbsolutePaths = (input: Raw, cwd: string): Raw => {
  const absolute = { ...input };
  for (const key of ['file_path', 'notebook_path']) {
    const path = asText(input[key]);
    if (path) absolute[key] = resolve(cwd, path);
  }
  return absolute;
};

/** Finds the number in a result's text, such as `Exit code 1`. */
export const findExitCode = (text: unknown, pattern: RegExp): number | undefined => {
  const digits = pattern.exec(asText(text) ?? '')?.[1];
  return digits === undefined ? undefined : Number(digits);
};

/** Reads a shell result that is the output and then a trailer, whose first group is the exit code. */
export const readShellResultBy =
  (trailer: RegExp): DecoderSpec['readShellResult'] =>
  (response) => ({
    stdout: asText(response)?.replace(trailer, ''),
    exitCode: findExitCode(response, trailer),
  });

const shellOf = (spec: DecoderSpec, { tool, shell }: ToolAction): CallFacts['shell'] => {
  if (tool === 'PowerShell') return 'powershell';
  return shell ?? (tool === 'Bash' && process.platform === 'win32' ? spec.windowsShell?.() : undefined);
};

/** Words a tool's failure as Claude Code does. */
const errorOf = (raw: Raw, { exitCode, stdout, stderr }: CallFacts): string =>
  exitCode
    ? [`Exit code ${exitCode}`, stdout, stderr].filter(Boolean).join('\n')
    : (asText(raw.error) ?? asText(raw.tool_response) ?? JSON.stringify(raw.tool_response ?? ''));

const toolCallOf = (spec: DecoderSpec, { payload, facts }: AgentCall, action: ToolAction): AgentCall => {
  const event = payload.hook_event_name;
  const cwd = resolve(payload.cwd, asText(action.cwd) ?? '.');
  const hasShellResult = action.tool === 'Bash' && event.startsWith('PostToolUse');
  const result =
    (hasShellResult && spec.readShellResult?.(payload.tool_response ?? payload.error, action, payload)) || {};
  const failed = event === 'PostToolUseFailure' || payload.tool_failed === true || Boolean(result.exitCode);
  const isFailure = failed && spec.events.PostToolUseFailure?.through === event;
  return {
    payload: {
      ...payload,
      cwd,
      tool_name: action.tool,
      tool_input: withAbsolutePaths(action.input, cwd),
      ...(result.stdout !== undefined && {
        tool_response: { stdout: result.stdout, stderr: result.stderr ?? '' },
      }),
      ...(isFailure && { hook_event_name: 'PostToolUseFailure', error: errorOf(payload, result) }),
    },
    facts: {
      ...facts,
      ...result,
      shell: shellOf(spec, action),
      deleted: action.deleted,
      failed: failed || undefined,
    },
  };
};

/** Makes a decoder for any agent whose payload is, or can be reshaped into, Claude Code's. */
export const createDecoder =
  (spec: DecoderSpec): AgentWire['decode'] =>
  ({ event: entry, raw: native, cwd: hookCwd }) => {
    const reshaped = spec.reshape ? spec.reshape(native, entry) : {};
    const raw = { ...native, ...reshaped };
    const event = reshaped && eventFor(spec, entry, raw);
    if (!event) return [];

    const payload = {
      ...raw,
      ...matchedValueOf(event, raw),
      hook_event_name: event,
      session_id: asText(raw.session_id),
      cwd: resolve(hookCwd, asText(raw.cwd) ?? '.'),
    };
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
    // At a permission request, few agents take a rewrite, and the guards have already judged the call.
    const takesRewrite = actions.length === 1 && event !== 'PermissionRequest';
    return actions.map((action) => ({
      ...toolCallOf(spec, { payload, facts }, action),
      asNativeInput: takesRewrite ? action.asNativeInput : undefined,
    }));
  };
