import type { Exit, Print } from '../code/Facts';
import { nativeNameOf } from '../domain/AgentWire';
import { EVENTS } from '../domain/events';
import { asSetting, likely, type Problem } from '../domain/Problem';
import { AFTER_TOOL, type Heard, refusalFor, rewrite, subjectAt } from './Heard';

const MISHAP =
  /not (found|installed|available|set|configured)|is required|requires|usage|\bskip|invalid (json|input)|(pars|read|decod)(e|ing)\b.*\b(input|json|stdin)|failed to|(can ?not|could ?n.t|could not|unable to) (find|read|parse|cd|create|determine|locate|load)|no (input|stdin|file)|hook (error|failed)|install |\[debug|ensure .* exists/i;
const SAYS_IT_BLOCKS = /(?<!non.|not |n't )\b(block(ed|ing)|denied|refus(ed|ing)|not allowed|forbidden)\b/i;
const SAYS_IT_FAILS = /\b(fail(ed|s|ing|ures?)?|errors?|must|fix|violations?)\b|[❌✗🚫⛔]/iu;
/** A hook that says this, and fails, means to show its report to the user alone. */
export const SAYS_IT_ADVISES = /\badvisory\b|\bnon.?blocking\b/i;

/** Tells whether a hook complains of its own set-up, and so passes no verdict. */
export const isMishap = (text: string): boolean => MISHAP.test(text) && !SAYS_IT_BLOCKS.test(text);

const STATUS = /\b(exit |exit\(|exitCode = |return |Exit\()\d+/;
const KEPT_STATUS = /^exit ("?\$\{?\w+\}?"?)$/;

/** The prints that stand right before an exit, and so give its reason. */
const reasonsOf = ({ last, place }: Exit): Print[] =>
  last.filter(
    (print) =>
      print.check || (print.place.file === place.file && Math.abs(place.line - print.place.line) < 15),
  );

const said = (exit: Exit): string =>
  reasonsOf(exit)
    .map(({ text }) => text)
    .join(' ');
const canRefuse = ({ refusingExits, refusingAnswers }: Heard): boolean =>
  refusingExits.length + refusingAnswers.length > 0;

export const refusesInJson = ({ dialect }: Heard): boolean =>
  dialect.reasonFrom === 'json' || dialect.followUp !== undefined;

/** Advises the way to refuse that this agent hears here. */
export const howToRefuse = (heard: Heard): string =>
  refusesInJson(heard) ? `print ${refusalFor(heard)}, and exit 0` : 'write the reason to stderr, and exit 2';

const outcomeAt = ({ moment }: Heard): string =>
  AFTER_TOOL.test(moment)
    ? 'the model is not told'
    : EVENTS[moment].blocks === 'ending'
      ? 'the agent stops all the same'
      : 'the action goes on';

const judgeBackground = (heard: Heard): Problem | undefined =>
  heard.hook.fields.async === true && !heard.hook.fields.asyncRewake && heard.blocks && canRefuse(heard)
    ? likely(
        'cannot-refuse',
        `it runs in the background, so when it refuses, ${outcomeAt(heard)}`,
        'remove "async"',
        { corrected: asSetting('async', false) },
      )
    : undefined;

/** A hook that judges only the command or the path, and says that it blocks, is a guard at the wrong event. */
const judgeLateGuard = (heard: Heard): Problem | undefined => {
  const { hook, moment, facts, refusingExits } = heard;
  const judgesCall =
    facts.reads.length > 0 &&
    facts.reads.every(({ path }) => /^(tool_name|tool_input(\.(command|file_path))?)$/.test(path.join('.')));
  if (moment !== 'PostToolUse' || !judgesCall || heard.isOpen || facts.hasEffects || facts.looksAround)
    return undefined;
  const saysItBlocks = facts.prints.some(({ text }) => SAYS_IT_BLOCKS.test(text));
  const exit = refusingExits.find(({ isAfterError }) => saysItBlocks && !isAfterError);
  return (
    exit &&
    likely(
      'cannot-refuse',
      `${subjectAt(hook, exit.place)} says that it blocks the call, but at ${hook.event} the tool has already run`,
      `move the hook to ${nativeNameOf(hook.agent, 'PreToolUse')}`,
    )
  );
};

/** A script exits with 2, and a pipe or a later command puts its own status in place of that. */
const judgeLostStatus = (heard: Heard): Problem | undefined => {
  const { hook, facts, dialect } = heard;
  const lost = facts.refusals.find((exit) => exit.depth < 2 && !exit.isAfterError && !isMishap(said(exit)));
  if (
    !lost ||
    heard.isOpen ||
    canRefuse(heard) ||
    (dialect.reasonFrom === 'json' && heard.moment !== 'PreToolUse') ||
    facts.exits.some(({ code }) => code === 2)
  )
    return undefined;
  const command = { file: null, line: 1, code: hook.name };
  return likely(
    'status-lost',
    `${subjectAt(hook, lost.place)} exits with 2, but a pipe, a subshell or a later command replaces that status, so ${outcomeAt(heard)}`,
    'let that status be the status of the whole command',
    lost.place.file
      ? rewrite(
          command,
          /(\s+2>(&1|\s*\/dev\/null))?\s*(\|\|\s*(true|:|exit 0|echo .*)|\|\s*(tail|head|tee|cat)\b[^|;&]*|;\s*(exit 0|true))\s*$/,
          '',
        )
      : {},
  );
};

const judgeWrongStatus = (heard: Heard): Problem | undefined => {
  const { hook, facts, moment, refusingExits } = heard;
  const isOnlyWay = !heard.isOpen && !canRefuse(heard);
  const isGuard = EVENTS[moment].blocks === 'action';
  const meansToRefuse = (exit: Exit): boolean => {
    const text = said(exit);
    if (
      !exit.code ||
      exit.isAfterError ||
      exit.depth > 1 ||
      refusingExits.includes(exit) ||
      SAYS_IT_ADVISES.test(text)
    )
      return false;
    // An error that nothing catches ends the program with 1.
    if (!STATUS.test(exit.place.code) && !KEPT_STATUS.test(exit.place.code))
      return isGuard && /\b(raise|throw) /.test(exit.place.code) && SAYS_IT_BLOCKS.test(exit.place.code);
    if (SAYS_IT_BLOCKS.test(text) && heard.refusingAnswers.every(({ print }) => !exit.last.includes(print)))
      return true;
    if (
      !isOnlyWay ||
      exit.last.some((print) => isMishap(print.text)) ||
      /\b(cd|source|command -v|which) /.test(exit.place.code)
    )
      return false;
    return (
      (isGuard && exit.isConditional && (facts.takesInput || text !== '')) ||
      SAYS_IT_FAILS.test(text) ||
      reasonsOf(exit).some(({ check }) => check)
    );
  };
  const exit = facts.exits.find(meansToRefuse);
  return (
    exit &&
    likely(
      'cannot-refuse',
      `${subjectAt(hook, exit.place)} exits with ${exit.code}, which ${heard.listener} takes for a failure of the hook, so ${outcomeAt(heard)}`,
      howToRefuse(heard),
      refusesInJson(heard)
        ? { corrected: refusalFor(heard) }
        : {
            ...rewrite(exit.place, STATUS, '$12'),
            ...rewrite(exit.place, KEPT_STATUS, '[ $1 = 0 ] || exit 2'),
          },
    )
  );
};

const toStderr = ({ place }: Print): { corrected?: string } => {
  if (/\bconsole\.log|\bstdout\.write/.test(place.code))
    return rewrite(
      place,
      /console\.log|stdout(?=\.write)/,
      place.code.includes('console.log') ? 'console.error' : 'stderr',
    );
  if (/^print\(.*\)$/.test(place.code)) return rewrite(place, /\)$/, ', file=sys.stderr)');
  if (/ 2>&1(?! *\|)/.test(place.code) && !place.code.includes('$(')) return rewrite(place, ' 2>&1', ' >&2');
  return rewrite(
    place,
    /\b((?:echo|printf)(?: -\w)?(?: +(?:"(?:[^"\\]|\\.)*"|'[^']*'))+|cat <<-?\s*\S+)(?= *([;}&]|$))/,
    '$1 >&2',
  );
};

const judgeLostReason = (heard: Heard): Problem | undefined => {
  const { hook, dialect, facts } = heard;
  if (facts.isPartial || heard.refusingAnswers.length > 0 || dialect.reasonFrom === 'either')
    return undefined;
  const exits = heard.refusingExits.filter((exit) => !exit.isAfterError && !isMishap(said(exit)));
  if (dialect.reasonFrom === 'json') {
    const exit = heard.isOpen ? undefined : exits.find((each) => each.isConditional && said(each) !== '');
    return (
      exit &&
      likely(
        'reason-lost',
        `${subjectAt(hook, exit.place)} refuses by its status, and ${heard.listener} then gives the model no reason`,
        howToRefuse(heard),
        { corrected: refusalFor(heard) },
      )
    );
  }
  const silent = exits.find(({ hasStderr, last }) => !hasStderr && (last.length > 0 || dialect.needsReason));
  if (silent) {
    const print = silent.last.at(-1);
    const outcome = dialect.needsReason ? outcomeAt(heard) : 'the model is given no reason';
    const where = print
      ? `${subjectAt(hook, print.place)} writes the reason for exit 2 to ${print.to === 'stdout' ? 'stdout' : '/dev/null'}`
      : `${subjectAt(hook, silent.place)} exits with 2 and no reason`;
    const dropped =
      print?.to === 'nowhere' &&
      rewrite({ file: null, line: 1, code: hook.name }, /\s*2>\s*\/dev\/null(?!.*2>)/, '');
    return likely(
      'reason-lost',
      `${where}, but ${heard.listener} reads only stderr, so ${outcome}`,
      'write the reason to stderr',
      dropped || (print && toStderr(print)),
    );
  }
  const report = exits.find(
    (exit) => exit.report && !exit.last.some(({ text, to }) => to === 'stderr' && text.includes('\0')),
  )?.report;
  return (
    report &&
    likely(
      'reason-lost',
      `${subjectAt(hook, report.place)} writes the report of \`${report.check}\` to stdout, but after exit 2 ${heard.listener} reads only stderr, so the model does not learn what failed`,
      'send the report to stderr, with `>&2`',
      toStderr(report),
    )
  );
};

// A hook with one of these words keeps its own count, or looks at what has happened since it last refused.
const LETS_GO =
  /stop_?hook_?active|loop_count|iteration|attempt|retries|counter|marker|sentinel|cooldown|already|\.lock\b|flag|state_?file|transcript|once/i;

const TESTS_FOR_KEY =
  /^if ((echo|printf) [^|]*\| *)?grep -[a-zA-Z]*q[a-zA-Z]* ['"]+stop_hook_active['"]+( *<<< *\S+)?;|grep -[a-zA-Z]*q[a-zA-Z]* ['"]+stop_hook_active['"]+ *&& *exit|^if \(?["']stop_hook_active["'] in \w+[:)]/;

/** The key is sent at every stop, so a hook that lets go when it finds the key always lets go. */
const judgeKeyTest = (heard: Heard): Problem | undefined => {
  const lines = heard.text.split('\n').filter((line) => /^(?!\s*(#|\/\/)).*stop_hook_active/.test(line));
  return heard.moment === 'Stop' &&
    heard.hook.agent.id === 'claudecode' &&
    canRefuse(heard) &&
    lines.length === 1 &&
    TESTS_FOR_KEY.test(lines[0]?.trim() ?? '')
    ? likely(
        'cannot-refuse',
        `it tests whether the input has the key stop_hook_active, which ${heard.listener} sends at every stop, so ${outcomeAt(heard)}`,
        'test whether its value is true',
      )
    : undefined;
};

const judgeLoop = (heard: Heard): Problem | undefined => {
  const { hook, moment, facts, refusingExits, refusingAnswers, text } = heard;
  const blocking = refusingAnswers.filter(({ values }) => values.get('continue') !== 'false');
  const [first] = [...refusingExits, ...blocking.map(({ print }) => print)].filter(
    ({ isAfterError }) => !isAfterError,
  );
  if (
    !first ||
    !/^(Subagent)?Stop$/.test(moment) ||
    facts.isPartial ||
    hook.fields.once ||
    heard.dialect.followUp ||
    /stop_?hook_?active/i.test(text)
  )
    return undefined;
  if (first.isConditional && LETS_GO.test(text.replace(/^\s*(#|\/\/).*/gm, ''))) return undefined;
  const file = first.place.file ?? '';
  const check = file.endsWith('.py')
    ? 'if data.get("stop_hook_active"): sys.exit(0)'
    : /\.[cm]?[jt]s$/.test(file)
      ? 'if (input.stop_hook_active) process.exit(0);'
      : `[ "$(${facts.takesInput ? 'echo "$input" | ' : ''}jq -r .stop_hook_active)" = true ] && exit 0`;
  return likely(
    'stop-loop',
    `${subjectAt(hook, first.place)} refuses a stop and never looks at stop_hook_active, so ${first.isConditional ? 'a fault that the model cannot mend sends it back' : 'it sends the model back'} again and again`,
    'let the agent stop when stop_hook_active is true in the input',
    { corrected: check },
  );
};

/** .what = Finds a refusal that does not take effect, loses its reason, or never ends. */
export const judgeRefusal = (heard: Heard): Problem[] => {
  // Any failure stops the making of a worktree.
  if ((!heard.blocks && !AFTER_TOOL.test(heard.moment)) || heard.moment === 'WorktreeCreate') return [];
  const failure =
    judgeBackground(heard) ??
    judgeKeyTest(heard) ??
    judgeLateGuard(heard) ??
    judgeLostStatus(heard) ??
    judgeWrongStatus(heard);
  return (failure ? [failure] : [judgeLostReason(heard), judgeLoop(heard)]).filter(
    (problem) => problem !== undefined,
  );
};
