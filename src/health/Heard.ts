import { parse } from 'jsonc-parser';
import type { Exit, Facts, Place, Print } from '../code/Facts';
import { HOLE } from '../code/Value';
import type { Dialect } from '../domain/Dialect';
import { type AgentEvent, EVENTS } from '../domain/events';
import { isRecord } from '../domain/values';
import type { Hook } from '../project/Hook';
import { pathIn } from '../project/readHookCode';

/** A JSON object on stdout, as each of its values by its path. `?` stands for a key or a value that only a run would tell. */
export interface Answer {
  print: Print;
  values: Map<string, string>;
}

/** A hook's facts, held against what its agent hears at its event. */
export interface Heard {
  hook: Hook;
  moment: AgentEvent;
  dialect: Dialect;
  /** The name of the program that runs the hook. */
  listener: string;
  facts: Facts;
  /** The command and the texts of its files. */
  text: string;
  answers: Answer[];
  /** Some of what it does is unknown, so no rule may rest on the lack of an answer. */
  isOpen: boolean;
  /** A hook can refuse the action at this event, or send the agent back to work. */
  blocks: boolean;
  /** The exits that the agent takes for a refusal or, after a tool, for a complaint. */
  refusingExits: Exit[];
  refusingAnswers: Answer[];
}

export const AFTER_TOOL = /^PostToolUse/;

const flatten = (value: unknown, path: string): [string, string][] =>
  isRecord(value)
    ? Object.entries(value).flatMap(([key, inner]) =>
        flatten(inner, path + (path && '.') + (key === '0' ? '?' : key)),
      )
    : [[path, value === 0 || value === '0' ? '?' : String(value)]];

const toAnswer = (print: Print): Answer[] => {
  const text = print.text.trim();
  if (print.to !== 'stdout' || !/^\{\s*["}\0]/.test(text) || !text.endsWith('}')) return [];
  return [{ print, values: new Map(flatten(parse(text.replace(/\0+/g, '0').replace(/\s/g, ' ')), '')) }];
};

/** Tells whether a text that is no whole answer may still turn out as one. */
const mayBeAnswer = ({ to, text, check }: Print, hasSource: boolean): boolean =>
  to === 'stdout' && !check && ((hasSource && text.trim() === HOLE) || /^\s*(\{|"\w+"\s*:)/.test(text));

/** The answers that refuse at an event, each as a path and its value. */
export const refusalsAt = (moment: AgentEvent, { denials, followUp }: Dialect): string[] => {
  if (followUp) return [`${followUp}=…`, 'decision=block'];
  if (moment === 'PermissionRequest') return ['hookSpecificOutput.decision.behavior=deny', 'behavior=deny'];
  const elsewhere = denials.filter((denial) => !denial.includes('permissionDecision'));
  // Copilot in VS Code takes a nested decision.
  const nested = denials.includes('permissionDecision=deny') ? ['hookSpecificOutput.decision=block'] : [];
  return EVENTS[moment].matchedOn === 'tool_name' && !AFTER_TOOL.test(moment)
    ? denials
    : ['decision=block', ...elsewhere, ...nested];
};

export const lacksEventName = ({ values }: Answer, { agent }: Hook): boolean =>
  /^(claudecode|codex)$/.test(agent.id) &&
  [...values.keys()].some((path) => path.startsWith('hookSpecificOutput.')) &&
  !['hookEventName', '?'].some((key) => values.has(`hookSpecificOutput.${key}`));

export const hear = (input: Pick<Heard, 'hook' | 'moment' | 'dialect' | 'facts' | 'text'>): Heard => {
  const { hook, moment, dialect, facts } = input;
  const answers = facts.prints.flatMap(toAnswer);
  const blocks = Boolean(hook.agent.events[moment]?.blocks);
  const isBeforeTool = moment === 'PreToolUse' || moment === 'PermissionRequest';
  const refusingStatus =
    hook.fields.onFailure === 'block' ? 'any' : isBeforeTool ? dialect.refusingStatus : 'two';
  const countsStatus =
    (blocks || AFTER_TOOL.test(moment)) &&
    (isBeforeTool || dialect.reasonFrom !== 'json' || moment === 'PostToolUseFailure');
  const isRefusing = (code: number): boolean =>
    code === 2 || (refusingStatus !== 'two' && code > (refusingStatus === 'any' ? 0 : 1));
  const refuses = (answer: Answer): boolean =>
    answer.values.get('continue') === 'false' ||
    (dialect.followUp !== undefined && answer.values.has(dialect.followUp)) ||
    refusalsAt(moment, dialect).some((refusal) => {
      const [path = '', value] = refusal.split('=');
      const isNamed = !path.includes('.') || !lacksEventName(answer, hook);
      return (
        isNamed &&
        [value, '?', path.endsWith('permissionDecision') && 'ask'].includes(answer.values.get(path) ?? '')
      );
    });
  // An answer that we cannot see has to come from another program, a file, or words in the code.
  const hasSource =
    facts.handsOver ||
    /[dD]ecision|additionalContext|systemMessage|followup_message|\bcat .*\.json/.test(input.text);
  const whole = new Set(answers.map(({ print }) => print));
  const isUnclear = ({ values }: Answer): boolean =>
    values.has('?') || values.has('hookSpecificOutput') || values.has('hookSpecificOutput.?');
  return {
    ...input,
    listener: dialect.name ?? hook.agent.name,
    answers,
    blocks,
    isOpen:
      facts.isPartial ||
      facts.exits.some(({ code }) => code === null) ||
      facts.prints.some((print) => !whole.has(print) && mayBeAnswer(print, hasSource)) ||
      answers.some(isUnclear),
    refusingExits: facts.exits.filter(({ code }) => countsStatus && code !== null && isRefusing(code)),
    refusingAnswers: answers.filter(refuses),
  };
};

/** Names a line as the subject of a sentence. */
export const subjectAt = (hook: Hook, { file, line }: Place): string =>
  file ? `${pathIn(hook, file)}:${line}` : 'the command';

/** Gives a line with one change, or nothing where the pattern does not fit it. */
export const rewrite = ({ code }: Place, from: RegExp | string, to: string): { corrected?: string } => {
  const corrected = code.replace(from, to);
  return corrected === code || corrected.length > 400 ? {} : { corrected };
};

/** Writes an answer that has the given values, each by its path. */
export const answerWith = ({ event }: Hook, values: Record<string, string>): string => {
  const answer: Record<string, unknown> = {};
  for (const [path, value] of Object.entries(values)) {
    const keys = path.split('.');
    let inner = answer;
    for (const key of keys.slice(0, -1)) {
      inner[key] ??= key === 'hookSpecificOutput' ? { hookEventName: event } : {};
      inner = inner[key] as Record<string, unknown>;
    }
    inner[keys.at(-1) as string] = value;
  }
  return JSON.stringify(answer);
};

export const refusalFor = ({ hook, moment, dialect }: Heard): string => {
  const [path = '', value = ''] = refusalsAt(moment, dialect)[0]?.split('=') ?? [];
  const reason = path.endsWith('permissionDecision')
    ? `${path}Reason`
    : path.replace(/behavior$/, 'message').replace(/decision$/, 'reason');
  return answerWith(hook, { [path]: value, [reason]: '…' });
};

export const contextFor = ({ hook, dialect }: Heard): string =>
  answerWith(hook, { [dialect.contexts[0] as string]: '…' });
