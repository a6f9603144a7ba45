import type { BrainWire, Reply, Verdict } from '../../domain/BrainWire';

const asLine = (text: string | null): string => (text ? `${text}\n` : '');

/** a JSON answer without its null keys, and nothing where none is left; a warning also goes to stderr */
export const jsonReply = (answer: Record<string, unknown>, verdict: Verdict): Reply => {
  // a null in a tool's input is the tool's own
  const isOurs = (holder: unknown): boolean => holder === answer || holder === answer.hookSpecificOutput;
  const json = JSON.stringify(answer, function (this: unknown, _key, value) {
    return value === null && isOurs(this) ? undefined : value;
  });
  return { stdout: json === '{}' ? '' : asLine(json), stderr: asLine(verdict.warning), exitCode: 0 };
};

/** exit 2 with the reason on stderr, which most agents take as a refusal */
export const refusal = (verdict: Verdict): Reply => ({
  stdout: '',
  stderr: asLine(verdict.block) + asLine(verdict.warning),
  exitCode: 2,
});

/** Claude Code's way to answer, which Codex, Gemini CLI, Qwen Code and Droid share */
export const encodeAsClaude =
  (nativeNames: Record<string, string | undefined> = {}): BrainWire['encode'] =>
  ({ event, verdict }) => {
    if (verdict.block) return refusal(verdict);
    const specific = {
      additionalContext: verdict.context,
      permissionDecision: verdict.ask ? 'ask' : verdict.allow && 'allow',
      permissionDecisionReason: verdict.ask,
      updatedInput: verdict.input,
    };
    const hookSpecificOutput = Object.values(specific).some(Boolean)
      ? { hookEventName: nativeNames[event] ?? event, ...specific }
      : null;
    return jsonReply({ systemMessage: verdict.warning, hookSpecificOutput }, verdict);
  };

/** the same with a refusal in JSON, for where an exit code would not reach the agent */
export const encodeWithExitZero: BrainWire['encode'] = (input) => {
  const { block, warning } = input.verdict;
  return block
    ? jsonReply({ decision: 'block', reason: block, systemMessage: warning }, input.verdict)
    : encodeAsClaude()(input);
};
