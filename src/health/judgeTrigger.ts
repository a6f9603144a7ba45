import { distance } from 'fastest-levenshtein';
import { claudeCode, registry } from '../adapters/registry';
import type { Agent } from '../domain/Agent';
import { eventOf, nativeNameOf, nativeNamesOf } from '../domain/AgentWire';
import { type AgentEvent, EVENTS, isAgentEvent } from '../domain/events';
import { asSetting, certain, isCertain, likely, type Problem } from '../domain/Problem';
import type { Hook } from '../project/Hook';
import { suggest } from '../support/suggest';

const findWithin = (edits: number, word: string, known: readonly string[]): string | undefined =>
  known.find((name) => name.toLowerCase() === word.toLowerCase()) ??
  known.find((name) => word.length > 2 * edits && distance(name.toLowerCase(), word.toLowerCase()) <= edits);

/** Agents gain events, so an unknown one is surely dead only if it is a misspelling or another agent's word. */
const judgeEvent = (agent: Agent, event: string): Problem | null => {
  const known = [...nativeNamesOf(agent), ...Object.keys(agent.otherEvents)];
  if (known.includes(event)) return null;
  const [moment] = registry.list().flatMap((other) => eventOf(other, event) ?? []);
  const meant =
    findWithin(0, event, known) ?? (moment ? nativeNameOf(agent, moment) : findWithin(2, event, known));
  if (meant)
    return certain(
      'event-unknown',
      `never fires: ${agent.name} has no event "${event}"`,
      `rename it to "${meant}"`,
      { corrected: `"${meant}": [` },
    );
  return likely(
    'event-unknown',
    `never fires in the versions of ${agent.name} that we know, which have no event "${event}"${suggest({ word: event, known })}`,
    'move it to an event that the agent has',
  );
};

const toRegExp = (source: string): RegExp | null => {
  try {
    return new RegExp(source);
  } catch {
    return null;
  }
};

/** The names that a matcher can hit. */
interface Vocabulary {
  noun: string;
  known: readonly string[];
  /** The agent's own name for each word of another agent. */
  ownWords: Record<string, string>;
}

// These are the words of agents that we do not describe, such as Antigravity, Windsurf and Cline.
const FOREIGN_TOOLS: [RegExp, string][] = [
  [/^(run_command|execute_command|run_terminal_cmd|exec_command|shell(_command)?|terminal)$/i, 'Bash'],
  [/^(write_to_file|create_file)$/, 'Write'],
  [/^((multi_)?replace_file_content|replace_in_file|edit_file|str_replace\w*)$/, 'Edit'],
  [/^view_file$/, 'Read'],
];

/** Finds the name among `known` of the tool that some other agent calls `word`. */
const ownToolFor = (word: string, known: readonly string[]): string | undefined => {
  const tools = registry.list().flatMap((agent) => Object.entries(agent.tools));
  const kind =
    FOREIGN_TOOLS.find(([names]) => names.test(word))?.[1] ??
    tools.find(([name]) => name === word)?.[1].names[0];
  return kind && known.includes(kind)
    ? kind
    : known.find((own) => tools.some(([name, { names }]) => name === own && names[0] === kind));
};

/** Explains an alternative that matches nothing we know. It gives null where that may be an MCP tool or a newer one. */
const explainMiss = (part: string, { noun, known, ownWords }: Vocabulary): Problem | null => {
  if (/^mcp__[^_.*]+$/.test(part))
    return likely(
      'matcher-is-server',
      `"${part}" names an MCP server, and none of its tools`,
      `write "${part}__.*"`,
    );
  const ruleTool = /^(\w+)(\([^?].*\)|:[^?*].*|:\*.+)$/.exec(part)?.[1];
  if (ruleTool && [...known, ...Object.keys(ownWords)].includes(ruleTool))
    return certain(
      'matcher-is-rule',
      `"${part}" is a permission rule, but a matcher sees only the tool's name`,
      `match "${ownWords[ruleTool] ?? ruleTool}", and test the input in the script or, in Claude Code, with "if"`,
    );
  if (/mcp/i.test(part)) return null;
  const word = part.replace(/^[\^(]+|[$)]+$/g, '');
  if (/^[\w ]+ \w+$|==/.test(word))
    return certain(
      'matcher-invalid',
      `no ${noun} has a name like "${part}"`,
      'list the names with "|" between them',
    );
  // People wrap a name in `.*`, which changes nothing in a regex that is not anchored.
  const wrapped = /^(?:\.\*)?\(?(\w+)\)?(?:\.\*)?$/.exec(word)?.[1];
  if (noun === 'tool' && wrapped && wrapped !== word) {
    const own = ownWords[wrapped] ?? ownToolFor(wrapped, known);
    return own
      ? likely('matcher-unknown-name', `no tool that we know has "${wrapped}" in its name`, `write "${own}"`)
      : null;
  }
  if (!/^\w+$/.test(word)) return null;

  const meant = Object.hasOwn(ownWords, word) ? ownWords[word] : findWithin(1, word, known);
  if (meant) return certain('matcher-unknown-name', `there is no ${noun} "${word}"`, `write "${meant}"`);
  if (noun === 'tool' && isAgentEvent(word))
    return likely('matcher-unknown-name', `"${word}" is an event, and no tool`, `move the hook to ${word}`);
  const own = noun === 'tool' && ownToolFor(word, known);
  if (own)
    return likely('matcher-unknown-name', `"${word}" is another agent's name for a tool`, `write "${own}"`);
  const hint = suggest({ word, known });
  if (noun !== 'tool')
    return likely(
      'matcher-unknown-name',
      `there is no ${noun} "${word}"${hint}`,
      `match one of ${known.join(', ')}`,
    );
  return hint ? likely('matcher-unknown-name', `we know no tool "${word}"${hint}`, 'correct the name') : null;
};

const BOOT_WORDS = { PostCompact: 'compact', PreCompact: 'compact', SessionStart: '*' };

const vocabularyOf = (agent: Agent, moment: AgentEvent): Vocabulary | null => {
  const { matchedOn, values } = EVENTS[moment];
  const { matcherTools: tools, toolFor } = agent;
  if (matchedOn === 'tool_name') return tools ? { noun: 'tool', known: tools, ownWords: toolFor } : null;
  // Only Claude Code's values are known.
  if (!values || !matchedOn || agent.id !== claudeCode.id) return null;
  return { noun: matchedOn, known: values, ownWords: moment === 'SessionStart' ? BOOT_WORDS : {} };
};

const judgeMatcher = (matcher: string, { separators }: Agent, vocabulary: Vocabulary): Problem | null => {
  const { known } = vocabulary;
  const isList = separators !== undefined && new RegExp(`^[\\w ${separators}-]+$`).test(matcher);
  // A bar inside brackets belongs to one alternative, and does not split the matcher.
  const parts = isList
    ? matcher
        .split(new RegExp(`[${separators}]`))
        .map((part) => part.trim())
        .filter(Boolean)
    : matcher.split(/\|(?![^([]*[)\]])/);
  const hits = (part: string): boolean =>
    isList ? known.includes(part) : known.some((name) => toRegExp(part)?.test(name));
  const misses = parts.filter((part) => !hits(part)).flatMap((part) => explainMiss(part, vocabulary) ?? []);
  const [miss] = misses;

  const neverFires = (problem: Problem, isSure: boolean): Problem => ({
    ...problem,
    kind: isSure ? 'broken' : 'suspect',
    message: `never fires: ${problem.message}`,
  });

  if (!isList && !toRegExp(matcher)) {
    const message = `"${matcher}" is no valid regular expression`;
    return neverFires(
      miss ?? certain('matcher-invalid', message, 'correct it; any text is written ".*"'),
      true,
    );
  }
  // Each name that has a right form is replaced by it.
  const right = parts.map((part) =>
    hits(part) ? part : (/^write "(.*)"$/.exec(explainMiss(part, vocabulary)?.fix ?? '')?.[1] ?? part),
  );
  const corrected =
    right.join() === parts.join() ? {} : { corrected: asSetting('matcher', [...new Set(right)].join('|')) };
  if (miss && misses.length === parts.length && !hits(matcher))
    return neverFires({ ...miss, ...corrected }, misses.every(isCertain));
  // A list that serves several agents may name another agent's tool beside this one's, and then nothing is lost.
  const lost = misses.find(({ fix }) => !parts.some((part) => fix === `write "${part}"`));
  return lost
    ? { ...lost, ...corrected, kind: 'suspect', message: `fires only in part: ${lost.message}` }
    : null;
};

/** Judges whether a hook's event, matcher and condition ever fire. Nothing is certain for an agent that we know only from its docs. */
export const judgeTrigger = ({ agent, event, matcher, fields }: Hook): Problem | null => {
  const moment = eventOf(agent, event);
  if (moment && fields.if && agent.id === claudeCode.id && EVENTS[moment].matchedOn !== 'tool_name')
    return certain(
      'condition-without-tool',
      `never fires: "if" tests a tool call, and ${event} has none`,
      'remove "if"',
    );
  const rules =
    typeof fields.if === 'string' && agent.id === claudeCode.id
      ? fields.if.split(/(?<=\))\s*(?:\|\|?|,)\s*(?=[A-Z]\w*(?:\(|$))/)
      : [];
  if (rules.length > 1)
    return certain(
      'condition-invalid',
      'never fires: "if" takes one rule, and this is a list of them',
      'write one entry for each rule',
      { corrected: asSetting('if', rules[0]) },
    );
  const vocabulary = moment && matcher !== '*' ? vocabularyOf(agent, moment) : null;
  const issue = judgeEvent(agent, event) ?? (vocabulary && judgeMatcher(matcher, agent, vocabulary));
  return issue && agent.versionTried === null ? { ...issue, kind: 'suspect' } : issue;
};
