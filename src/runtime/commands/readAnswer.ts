import { isDeepStrictEqual } from 'node:util';
import { asRecord, asText } from '../../adapters/wire/tools';
import type { ClaudePayload } from '../../domain/AgentCall';
import { EVENTS } from '../../domain/events';
import { isRecord } from '../../domain/values';
import type { HookOutcome } from '../Firing';
import { type Ended, MOST_CHARACTERS } from './spawnCommand';

type Answer = Omit<HookOutcome, 'author' | 'name'>;

interface Asked {
  payload: ClaudePayload;
  /** Names the hook in a message. */
  label: string;
}

const parseObject = (text: string): Record<string, unknown> | null => {
  try {
    return text.startsWith('{') ? JSON.parse(text) : null;
  } catch {
    return null;
  }
};

/** A version manager's shim may print a line of its own before the answer. */
const findAnswer = (stdout: string): Record<string, unknown> | null => {
  const text = stdout.trim();
  const whole = parseObject(text);
  if (whole) return whole;
  const last = parseObject(text.slice(text.lastIndexOf('\n{') + 1));
  return last && ('decision' in last || 'hookSpecificOutput' in last) ? last : null;
};

/** `updatedInput` stands for the whole input. */
const changesIn = (updated: unknown, { tool_input: input = {} }: ClaudePayload): Answer['rewrite'] => {
  if (!isRecord(updated)) return undefined;
  const keys = Object.keys({ ...input, ...updated }).filter(
    (key) => !isDeepStrictEqual(input[key], updated[key]),
  );
  return keys.length > 0 ? Object.fromEntries(keys.map((key) => [key, updated[key]])) : undefined;
};

/** Claude Code reads these keys at the top of an answer. */
const ANSWER_KEYS =
  /^(continue|stopReason|suppressOutput|systemMessage|decision|reason|hookSpecificOutput|async|asyncTimeout|terminalSequence)$/;

/** A hook that serves several agents may give each its own way to say "go on", and that loses nothing. */
const isConsent = (value: unknown): boolean => !value || value === 'allow' || value === 'approve';

/** Names the part of an answer that Claude Code does not read. */
const findUnread = (json: Record<string, unknown>): string | undefined => {
  const { permissionDecision } = asRecord(json.hookSpecificOutput);
  if (!isConsent(json.decision) && json.decision !== 'block') return `"decision": "${json.decision}"`;
  if (!isConsent(permissionDecision) && !/^(deny|ask|defer)$/.test(String(permissionDecision)))
    return `"permissionDecision": "${permissionDecision}"`;
  const key = Object.keys(json).find((name) => !ANSWER_KEYS.test(name) && !isConsent(json[name]));
  return key && `"${key}" at the top of its JSON`;
};

const readJsonAnswer = (json: Record<string, unknown>, { payload, label }: Asked): Answer => {
  const event = payload.hook_event_name;
  const given = asRecord(json.hookSpecificOutput);
  const isForThisEvent = given.hookEventName === event;
  const specific = isForThisEvent ? given : {};
  // A permission request has its answer in a form of its own.
  const request = asRecord(specific.decision);
  const decision =
    specific.permissionDecision ?? request.behavior ?? (json.decision === 'approve' && 'allow');
  const reason = [specific.permissionDecisionReason, request.message, json.reason, json.stopReason]
    .map(asText)
    .find(Boolean);
  const halts = json.continue === false;
  const refuses =
    json.decision === 'block' || decision === 'deny' || (halts && EVENTS[event].blocks !== 'ending');
  return {
    block: refuses ? (reason ?? `${label} refused it`) : undefined,
    ask: decision === 'ask' ? (reason ?? `${label} wants the user's approval`) : undefined,
    allow: decision === 'allow' || undefined,
    rewrite: changesIn(specific.updatedInput ?? request.updatedInput, payload),
    halts,
    warning:
      Object.keys(given).length > 0 && !isForThisEvent
        ? `${label} gave a hookSpecificOutput without "hookEventName": "${event}", which is ignored, as in Claude Code`
        : undefined,
    message: asText(json.systemMessage),
    context: asText(specific.additionalContext),
  };
};

/** Picks the one line that says most. Node names an error before its stack, and Python after it. */
const gistOf = (stderr: string): string => {
  const lines = stderr.slice(-4000).split(/\r?\n/);
  return (lines.findLast((line) => /^[\w.]*(Error|Exception)\b/.test(line)) ?? lines.at(-1) ?? '')
    .trim()
    .slice(0, 300);
};

/** Reads a command's exit code and output as Claude Code does. */
export const readAnswer = (ended: Ended, asked: Asked): Answer => {
  const { exitCode, failure, stdout, isCut } = ended;
  const { label } = asked;
  const { stdoutIsContext, blocks } = EVENTS[asked.payload.hook_event_name];
  const stderr = ended.stderr.trim();
  if (failure) return { failure: `${label} ${failure}` };
  if (isCut && exitCode !== 2 && (stdoutIsContext || stdout.trimStart().startsWith('{'))) {
    const problem = `${label} answered with more than the limit of ${MOST_CHARACTERS / 1e6} million characters`;
    // What cannot be read may be a refusal.
    return blocks === 'action' ? { block: problem } : { failure: problem };
  }
  const json = findAnswer(stdout);
  const answer: Answer = json ? readJsonAnswer(json, asked) : {};
  const unread = json ? findUnread(json) : !stdoutIsContext && /^\s*\{\s*"/.test(stdout) && 'broken JSON';
  if (unread && !(answer.block || answer.ask || answer.context || answer.rewrite))
    answer.ignored = `${label} answered with ${unread}, which is ignored, as in Claude Code`;
  if (exitCode === 0) return json || !stdoutIsContext ? answer : { context: stdout.trim() };
  if (exitCode === 2) return { block: stderr || answer.block || `${label} refused it` };
  // A refusal holds even if the command then crashes.
  if (answer.block) return answer;
  return { failure: `${label} failed with exit code ${exitCode}${stderr && `: ${gistOf(stderr)}`}` };
};
