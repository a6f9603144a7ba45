import type { Reply, Verdict } from '../../domain/AgentCall';
import type { AgentWire } from '../../domain/AgentWire';

type Answer = Record<string, unknown>;
type Encoding = Parameters<AgentWire['encode']>[0];

const asLine = (text: string | null): string => (text ? `${text}\n` : '');

/** Only the top level is cleaned, as a null inside a tool's input is the tool's own. */
const withoutNulls = (answer: Answer): Answer =>
  Object.fromEntries(Object.entries(answer).filter(([, value]) => value !== null && value !== undefined));

/** Answers in JSON without the null keys, or with nothing where no key is left. A warning also goes to stderr. */
export const jsonReply = (answer: Answer, verdict: Verdict): Reply => {
  const json = JSON.stringify(withoutNulls(answer));
  return { stdout: json === '{}' ? '' : asLine(json), stderr: asLine(verdict.warning), exitCode: 0 };
};

/**
 * .what = a refusal in two forms: exit 2 with the reason on stderr, and the agent's JSON
 * .why = UIs show the JSON best, but a line that a version manager's shim prints before it voids it
 */
export const refusal = (answer: Answer, verdict: Verdict): Reply => ({
  stdout: jsonReply(answer, verdict).stdout,
  stderr: asLine(verdict.block) + asLine(verdict.warning),
  exitCode: 2,
});

/** PowerShell, which sets this variable, turns exit 2 into 1, so under it a refusal must be JSON alone. */
export const losesExitCode = (): boolean => Boolean(process.env.PSModulePath);

/** Gives Claude Code's `hookSpecificOutput`, or null where it would say nothing. */
export const specificOutput = (hookEventName: string, fields: Answer): Answer | null => {
  const given = withoutNulls(fields);
  return Object.keys(given).length > 0 ? { hookEventName, ...given } : null;
};

/** Gives the answer before a tool, by Claude Code's keys. */
export const permissionOf = ({ block, ask, allow }: Verdict): Answer => {
  const reason = block ?? ask;
  if (reason) return { permissionDecision: block ? 'deny' : 'ask', permissionDecisionReason: reason };
  return allow ? { permissionDecision: 'allow' } : {};
};

/** Gives the answer to a permission request, by Claude Code's keys. */
export const behaviorOf = ({ block, allow }: Verdict): Answer | null => {
  if (block) return { behavior: 'deny', message: block };
  return allow ? { behavior: 'allow' } : null;
};

/** Gives the JSON that Claude Code reads. */
export const claudeAnswerOf = ({ event, verdict }: Encoding): Answer => {
  const { block, context, input, warning: systemMessage } = verdict;
  const nest = (fields: Answer): Answer => ({
    systemMessage,
    hookSpecificOutput: specificOutput(event, fields),
  });
  if (event === 'PermissionRequest') return nest({ decision: behaviorOf(verdict) });
  if (event === 'PreToolUse' || event === 'PreSkillShellCommand')
    return nest({ ...permissionOf(verdict), updatedInput: input, additionalContext: block ? null : context });
  return block ? { decision: 'block', reason: block, systemMessage } : nest({ additionalContext: context });
};

/** Answers as Claude Code expects, which suits several other agents too. */
export const encodeAsClaude: AgentWire['encode'] = (input) =>
  (input.verdict.block ? refusal : jsonReply)(claudeAnswerOf(input), input.verdict);
