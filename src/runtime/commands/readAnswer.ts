import { asRecord, asText } from '../../adapters/wire/tools';
import type { AgentEvent } from '../../domain/events';
import type { HookOutcome } from '../Firing';
import type { Ended } from './spawnCommand';

type Answer = Pick<HookOutcome, 'block' | 'context' | 'warning' | 'message' | 'failure' | 'halts'>;

/** where Claude Code gives plain stdout to the model */
const PRINTING_EVENTS: AgentEvent[] = ['SessionStart', 'UserPromptSubmit', 'PreCompact'];

const parseObject = (stdout: string): Record<string, unknown> | null => {
  try {
    return stdout.trimStart().startsWith('{') ? JSON.parse(stdout.trim()) : null;
  } catch {
    return null;
  }
};

const readJsonAnswer = (input: {
  json: Record<string, unknown>;
  event: AgentEvent;
  label: string;
}): Answer => {
  const { json, event, label } = input;
  const given = asRecord(json.hookSpecificOutput);
  const isForThisEvent = given.hookEventName === event;
  const specific = isForThisEvent ? given : {};
  const reason =
    asText(specific.permissionDecisionReason) ||
    asText(json.reason) ||
    asText(json.stopReason) ||
    `${label} refused it`;
  const halts = json.continue === false;

  let block: string | undefined;
  if (json.decision === 'block' || specific.permissionDecision === 'deny' || (halts && event !== 'Stop'))
    block = reason;
  // few agents can put a hook's question to the user, and none can when headless
  else if (specific.permissionDecision === 'ask') block = `This needs the user's approval first: ${reason}`;

  let warning: string | undefined;
  if (Object.keys(given).length > 0 && !isForThisEvent)
    warning = `${label} gave a hookSpecificOutput without "hookEventName": "${event}", which is ignored, as in Claude Code`;
  else if (specific.updatedInput && !block)
    warning = `${label} gave an updatedInput, which only Claude Code applies`;
  return {
    block,
    warning,
    halts,
    message: asText(json.systemMessage),
    context: asText(specific.additionalContext),
  };
};

/** a command's exit code and output, as Claude Code reads them */
export const readAnswer = (input: { ended: Ended; event: AgentEvent; label: string }): Answer => {
  const { event, label } = input;
  const { exitCode, failure, stdout } = input.ended;
  const stderr = input.ended.stderr.trim();
  if (failure) return { failure: `${label} ${failure}` };

  const json = parseObject(stdout);
  const answer = json ? readJsonAnswer({ json, event, label }) : {};
  if (exitCode === 0) return json || !PRINTING_EVENTS.includes(event) ? answer : { context: stdout.trim() };
  if (exitCode === 2) return { block: stderr || answer.block || `${label} refused it` };
  // a refusal holds even if the command then crashes
  if (answer.block) return answer;
  return { failure: `${label} failed with exit code ${exitCode}${stderr && `: ${stderr.slice(-1000)}`}` };
};
