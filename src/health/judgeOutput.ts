import type { Print } from '../code/Facts';
import { OUTPUT } from '../code/Value';
import { type AgentEvent, EVENTS } from '../domain/events';
import { likely, type Problem } from '../domain/Problem';
import {
  AFTER_TOOL,
  type Answer,
  contextFor,
  type Heard,
  lacksEventName,
  refusalFor,
  subjectAt,
} from './Heard';
import { howToRefuse, isMishap, refusesInJson, SAYS_IT_ADVISES } from './judgeRefusal';

// Claude Code takes context at more events than the runtime gives it at, but never at these.
const DEAF: AgentEvent[] = [
  'PreCompact',
  'PostCompact',
  'SessionEnd',
  'InstructionsLoaded',
  'TaskCompleted',
  'TeammateIdle',
];

const takesContext = ({ hook: { agent }, moment }: Heard): boolean =>
  Boolean(agent.events[moment]?.context) || (agent.id === 'claudecode' && !DEAF.includes(moment));

const hearsText = ({ dialect, moment, hook }: Heard): boolean =>
  dialect.hearsPlainText &&
  EVENTS[moment].stdoutIsContext &&
  (hook.agent.id === 'claudecode' || moment !== 'PreCompact');

/** Advises the way to reach the model from this event, with the answer to print where there is one. */
const howToTell = (heard: Heard): [fix: string, details: { corrected?: string }] => {
  if (hearsText(heard)) return ['print it to stdout as plain text', {}];
  if (EVENTS[heard.moment].blocks === 'ending' && heard.blocks)
    return [
      `to send the model back to work, refuse the stop${heard.dialect.followUp ? '' : '; to tell only the user, print {"systemMessage":"…"}'}`,
      { corrected: refusalFor(heard) },
    ];
  if (takesContext(heard)) return ['print it as context, in JSON', { corrected: contextFor(heard) }];
  return [
    `the model hears nothing at ${heard.hook.event}, so move it to ${/Compact/.test(heard.moment) ? 'SessionStart, with the matcher "compact"' : 'another event'}`,
    {},
  ];
};

const REFUSAL =
  /(decision|action|status|result|permission|behavior)=(deny|denied|block|blocked|reject|ask)$|\b(block|blocked|deny)=true$|\b(allow|allowed|approved?|ok|proceed)=false$/i;
const CONTEXT =
  /^(hookSpecificOutput\.)?(additional_?context|context|feedback|(?<=\.)systemMessage|(add|append|inject|system)_?(to_?)?(prompt|context)\w*|reminder|warning|message)$/i;

// A logger's record may have these keys too.
const LOG_KEY = /^(message|context)$/;

const ADVICE =
  /\b(remember|reminder|don.?t forget|consider|please|make sure|be sure|ensure|should|must|before (you|commit|push|finish|stop)\w*|recommend\w*|suggest\w*|tip|hint|warn(ing)?|caution|instead)\b|[⚠💡]|请|建议|注意|警告|推奨|ください|권장|주의|경고|하세요/iu;

const entriesOf = ({ values }: Answer): string[] => Array.from(values, (entry) => entry.join('='));

const tells = (heard: Heard, answer: Answer): boolean =>
  takesContext(heard) &&
  !lacksEventName(answer, heard.hook) &&
  heard.dialect.contexts.some((path) => answer.values.has(path));

const judgeAnswers = (heard: Heard): Problem | undefined => {
  const { hook, answers, refusingAnswers, refusingExits, dialect } = heard;
  const fault = (answer: Answer, what: string, ...[fix, details]: ReturnType<typeof howToTell>): Problem => {
    const isUnnamed = lacksEventName(answer, hook) && what.startsWith('hookSpecificOutput');
    const message = `${subjectAt(hook, answer.print.place)} answers with ${what}${isUnnamed ? ' and no hookEventName' : ''}, which ${heard.listener} ignores at ${hook.event}`;
    return likely('answer-ignored', message, fix, details);
  };
  // A script for several agents prints one form for each.
  if (heard.facts.isPartial || refusingAnswers.length > 0) return undefined;
  for (const answer of answers) {
    if (answer.print.isAfterError || refusingExits.some(({ last }) => last.includes(answer.print))) continue;
    const refusal = entriesOf(answer).find((entry) => REFUSAL.test(entry));
    if (refusal && refusingExits.length === 0 && (heard.blocks || AFTER_TOOL.test(heard.moment)))
      return fault(answer, refusal.replace('=', ': '), 'print the refusal in the form that it reads', {
        corrected:
          refusal.endsWith('=ask') && hook.agent.answers.includes('ask')
            ? refusalFor(heard).replace('"deny"', '"ask"')
            : refusalFor(heard),
      });
    const [path] =
      [...answer.values].find(
        ([key, value]) =>
          CONTEXT.test(key) &&
          value !== '' &&
          (!LOG_KEY.test(key) || ADVICE.test(value) || (key === 'context' && hearsText(heard))),
      ) ?? [];
    const isHeard = answers.some((each) => tells(heard, each)) || answer.values.has('systemMessage');
    const hasText =
      hearsText(heard) &&
      heard.facts.prints.some(
        (print) => print.to === 'stdout' && !answers.some((each) => each.print === print),
      );
    // A script for several events may name each in its answer.
    const isForOtherEvent =
      !takesContext(heard) &&
      (answer.values.get('hookSpecificOutput.hookEventName') ?? hook.event) !== hook.event &&
      hook.agent.id !== 'copilot';
    if (!path || isHeard || hasText || refusal || isForOtherEvent) continue;
    const advice =
      takesContext(heard) && !heard.moment.endsWith('Stop')
        ? ([
            'print the text under a key that the agent reads',
            { corrected: contextFor(heard) },
          ] as ReturnType<typeof howToTell>)
        : howToTell(heard);
    if (!dialect.contexts.includes(path) || !takesContext(heard) || lacksEventName(answer, hook))
      return fault(answer, path, ...advice);
  }
  return undefined;
};

/** Claude Code reads an answer only where stdout holds nothing else. */
const judgeSpoiltAnswer = (heard: Heard): Problem | undefined => {
  const { hook, answers, refusingAnswers, refusingExits } = heard;
  const spoilt = answers.find(
    (answer) =>
      answer.print.isAfterText &&
      !refusingExits.some(({ last }) => last.includes(answer.print)) &&
      (refusingAnswers.includes(answer) || (tells(heard, answer) && !hearsText(heard))),
  );
  if (!spoilt || hook.agent.id !== 'claudecode') return undefined;
  const isOwnText = heard.facts.prints.some(({ to, isAfterText }) => to === 'stdout' && !isAfterText);
  return likely(
    'answer-ignored',
    `${subjectAt(hook, spoilt.print.place)} answers in JSON after ${isOwnText ? 'other text' : "rhachet's banner"} on stdout, so ${heard.listener} takes it all for plain text`,
    'print nothing else to stdout',
  );
};

/** A report that a program has changed may have been escaped, so only one that is passed on whole counts. */
const judgeRawReport = ({ hook, answers, refusingExits }: Heard): Problem | undefined => {
  const raw = answers.find(({ print }) => print.check && print.text.includes(OUTPUT));
  return raw && refusingExits.length === 0
    ? likely(
        'answer-ignored',
        `${subjectAt(hook, raw.print.place)} puts the report of \`${raw.print.check}\` into JSON unescaped, so a second line or a quote in it spoils the answer`,
        'build the answer with `jq -n --arg`',
      )
    : undefined;
};

const PROGRESS =
  /^\W*(running|checking|starting|formatt|loading|done|finished)|\b(complete[ds]?|passed|success\w*|ended|started|saved|logged|triggered|fired|executed)\b/i;

/** A hook that changes nothing exists for what it prints. Of any other, only what reads like advice counts. */
const findAdvice = ({ facts, hook }: Heard, prints: Print[]): Print | undefined => {
  const worded = prints.filter(
    ({ text, isAfterError }) =>
      !isAfterError && /\p{L}{2}/u.test(text) && !isMishap(text) && !/^\s*\{/.test(text),
  );
  const advice = worded.find(({ text }) => ADVICE.test(text));
  if (
    advice ||
    facts.hasEffects ||
    /(\b|_)(log(ger)?|audit|debug|trace|notify)\.\w+\b(?!.*\/)/.test(hook.name)
  )
    return advice;
  return worded.find(({ text, isConditional }) => {
    // Chinese and Japanese have no blanks, and a word has about two characters.
    const words = text
      .replace(/[\u3040-\u30ff\u4e00-\u9fff]{1,2}/g, ' x ')
      .trim()
      .split(/\s+/).length;
    return words > 9 || (!PROGRESS.test(text) && (isConditional || words > 5));
  });
};

const judgeUnheard = (heard: Heard): Problem | undefined => {
  const { hook, facts, moment, answers } = heard;
  const isSilent = answers.every(({ values }) =>
    [...values.keys()].every((key) => /^(continue|suppressOutput|)$/.test(key)),
  );
  if (heard.isOpen || !isSilent || heard.refusingExits.length > 0) return undefined;
  // These events are for side effects, and what is printed at them is a log.
  if (
    /^(SessionEnd|Notification|StopFailure|Setup|Worktree\w+|FileChanged|CwdChanged|ConfigChange|Interrupt)$/.test(
      moment,
    )
  )
    return undefined;
  const prints = facts.prints.filter(({ to }) => to !== 'nowhere');
  if (hearsText(heard) && prints.some(({ to }) => to === 'stdout')) return undefined;
  if (facts.exits.some(({ code, last }) => code && last.some(({ text }) => SAYS_IT_ADVISES.test(text))))
    return undefined;

  const report = prints.find(({ check }) => check);
  if (report && (heard.blocks || AFTER_TOOL.test(moment)))
    return likely(
      'check-unheard',
      `${subjectAt(hook, report.place)} reports what \`${report.check}\` finds, but the hook never refuses, so the model does not hear of a failure`,
      `when the check fails, ${howToRefuse(heard)}`,
      {
        corrected: refusesInJson(heard) ? refusalFor(heard) : `${report.check} >&2 || exit 2`,
      },
    );
  const advice = findAdvice(heard, prints);
  if (!advice) return undefined;
  const message = `${subjectAt(hook, advice.place)} prints to ${advice.to}, which ${heard.listener} does not show to the model at ${hook.event}`;
  const [fix, details] = howToTell(heard);
  const toStdout = advice.place.code
    .replace(/\s*1?>&2|,\s*file=sys\.stderr/, '')
    .replace('console.error', 'console.log');
  return likely(
    'output-unheard',
    message,
    fix,
    hearsText(heard) && toStdout !== advice.place.code ? { corrected: toStdout } : details,
  );
};

/** .what = Finds an answer that the agent ignores, or advice and reports that never reach the model. */
export const judgeOutput = (heard: Heard): Problem[] => {
  const problem =
    judgeSpoiltAnswer(heard) ?? judgeAnswers(heard) ?? judgeRawReport(heard) ?? judgeUnheard(heard);
  return problem ? [problem] : [];
};
