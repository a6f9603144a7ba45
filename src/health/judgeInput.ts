import type { Place } from '../code/Facts';
import { EVENTS } from '../domain/events';
import { likely, type Problem } from '../domain/Problem';
import { type Heard, rewrite, subjectAt } from './Heard';
import { INVENTED_VARIABLE, READ_STDIN } from './judgeCommand';

const fold = (name: string): string => name.replaceAll('_', '').toLowerCase();

/** Each row has the words that people, and other agents, use for one thing. Letter case and underscores do not count. */
const SYNONYMS = [
  'tool_name tool name',
  'tool_input tool_args tool_arguments tool_params tool_parameters parameters params arguments args input inputs',
  'tool_response tool_result tool_output result output response error',
  'prompt user_prompt user_message user_input message',
  'agent_type agent_name subagent_name subagent_type subagent agent',
  'hook_event_name hook_event hook_type event_name event_type',
  'last_assistant_message prompt_response assistant_response assistant_message last_message response',
  'task_subject task_title task_name',
  'file_path path file filename notebook_path absolute_path target_file',
  'content file_text contents new_content',
  'new_string new_str new_text',
  'old_string old_str old_text',
  'command cmd',
].map((row) => row.split(' ').map(fold));

const alike = (name: string, among: string[]): string[] => {
  const words = [fold(name), ...SYNONYMS.filter((row) => row.includes(fold(name))).flat()];
  return among.filter((each) => words.includes(fold(each)));
};

const ALWAYS = 'session_id transcript_path cwd hook_event_name permission_mode';

/** What one hook gets. `keys` are those of the tool's input, and are null where its matcher also takes tools that we do not know. */
const sentTo = ({
  hook,
  moment,
  dialect,
}: Heard): { fields: string[]; input?: string; keys: string[] | null } => {
  const own = (name: string): string[] =>
    Object.hasOwn(dialect.renames, name) ? (dialect.renames[name]?.split(' ') ?? []) : [name];
  if (dialect.sends) return { fields: `${ALWAYS} ${dialect.sends}`.split(' '), keys: null };
  const { sends = '', matchedOn } = EVENTS[moment];
  const isTool = matchedOn === 'tool_name';
  const fields = `${ALWAYS} ${isTool ? 'tool_name tool_input' : (matchedOn ?? '')} ${sends}`
    .split(/ +/)
    .filter(Boolean)
    .flatMap(own);
  const tools = hook.matcher.replace(/^[\^(]+|[$)]+$/g, '').split(/\s*[|,]\s*/);
  const isKnown = isTool && tools.every((tool) => Object.hasOwn(dialect.toolKeys, tool));
  return {
    fields,
    input: isTool ? own('tool_input')[0] : undefined,
    keys: isKnown ? tools.flatMap((tool) => dialect.toolKeys[tool]?.split(' ') ?? []) : null,
  };
};

interface Miss {
  /** The part of the path that is not sent. */
  wrong: string;
  /** The paths that hold what it is after. There are none where this event has no such thing. */
  meant: string[];
}

/** Agents gain fields, so an unknown one is a miss only where it is another word, or another place, for one that we know. */
const findMiss = (heard: Heard, [first = '', second]: string[]): Miss | null => {
  const { fields, input, keys } = sentTo(heard);
  const allKeys = Object.values(heard.dialect.toolKeys).flatMap((each) => each.split(' '));
  const inInput = (name: string): string[] =>
    [...new Set(input ? alike(name, keys ?? allKeys) : [])].map((key) => `${input}.${key}`);
  if (first === '*') {
    const meant =
      second && ![...fields, ...allKeys, 'name', 'error', 'result', 'output'].includes(second)
        ? alike(second, fields)
        : [];
    return meant.length > 0 ? { wrong: second as string, meant } : null;
  }
  if (first === input && second && keys && !keys.includes(second))
    return inInput(second).length > 0 || /^(file_path|command)$/.test(second)
      ? { wrong: `${first}.${second}`, meant: inInput(second) }
      : null;
  if (fields.includes(first)) return null;
  // Some events have the tool's keys at the top.
  if (heard.dialect.sends && first === 'tool_input') {
    const meant = alike(second ?? '', fields);
    return meant.length > 0 ? { wrong: `${first}.${second}`, meant } : null;
  }
  const meant = [...alike(first, fields), ...inInput(first)];
  // Some agents have an `error` beside a result, and any event of a subagent names its type.
  if (/^(error|agent_type)$/.test(first)) return null;
  return meant.length > 0 || /^(tool_input|tool_response)$/.test(first) ? { wrong: first, meant } : null;
};

/** Rewrites the read in the syntax that its line uses. */
const correct = (place: Place, { wrong, meant: [meant] }: Miss): { corrected?: string } => {
  if (!meant) return {};
  if (wrong.includes('.') && !meant.includes('.')) return rewrite(place, `.${wrong}`, `.${meant}`);
  const key = wrong.split('.').at(-1) as string;
  const keys = meant.split('.').slice(wrong.split('.').length - 1);
  // A failure's `error` is a text, so a key below the old field goes too.
  const below = meant === 'error' ? /\??\.(error|stderr)\b|\.get\(["'](error|stderr)["'][^)]*\)/ : '';
  const forms: [RegExp, string][] = [
    [new RegExp(`\\.get\\((["'])${key}\\1`), keys.map((each) => `.get($1${each}$1`).join(', {})')],
    [new RegExp(`\\[(["'])${key}\\1\\]`), keys.map((each) => `[$1${each}$1]`).join('')],
    [new RegExp(`\\.${key}\\b`), `.${keys.join('.')}`],
    [new RegExp(`"${key}"`, 'g'), `"${keys.at(-1)}"`],
  ];
  const form = forms.find(([pattern]) => pattern.test(place.code));
  return form ? rewrite({ ...place, code: place.code.replace(below, '') }, ...form) : {};
};

const judgeFields = (heard: Heard, others: Heard[]): Problem[] => {
  const { hook, facts, text } = heard;
  const paths = new Set(facts.reads.map(({ path }) => path.join('.')));
  const isRead = (path: string): boolean =>
    paths.has(path) ||
    paths.has(`*.${path.split('.').at(-1)}`) ||
    (facts.isPartial && path.split('.').every((key) => text.includes(key)));
  const { input, keys } = sentTo(heard);
  for (const { place, path } of facts.reads) {
    const miss = findMiss(heard, path);
    if (!miss || miss.meant.some(isRead)) continue;
    // One script may serve several events and tools.
    const isShared = others.some(
      (other) =>
        other.facts.reads.some((read) => read.place.file && read.place.file === place.file) &&
        !findMiss(other, path),
    );
    const hasOtherWay =
      text.includes('hook_event_name') || (keys ?? []).some((key) => isRead(`${input}.${key}`));
    if (isShared || (miss.meant.length === 0 && hasOtherWay)) continue;
    const subject = path[0] === input ? `for ${hook.matcher}` : `at ${hook.event}`;
    const sent = path[0] === input ? (keys ?? []).map((key) => `${input}.${key}`) : sentTo(heard).fields;
    return [
      likely(
        'field-not-sent',
        `${subjectAt(hook, place)} reads ${miss.wrong}, which ${heard.listener} does not send ${subject}, so it is always empty`,
        miss.meant[0] ? `read ${miss.meant[0]}` : `use what is sent: ${[...new Set(sent)].join(', ')}`,
        correct(place, miss),
      ),
    ];
  }
  return [];
};

const judgeWholeInput = ({ hook, facts }: Heard): Problem[] =>
  facts.reads.length > 0 || facts.isPartial
    ? []
    : facts.asPaths
        .slice(0, 1)
        .map((place) =>
          likely(
            'field-not-sent',
            `${subjectAt(hook, place)} takes all of stdin for the path of a file, but that is a JSON object`,
            'take the path out of it, as with jq',
          ),
        );

/** People make these names out of Claude Code's when they port a hook. */
const RENAMED_VARIABLE = /^(CODEX|GEMINI)_(CODE_REMOTE|ENV_FILE)$/;

const judgeRenamedVariable = ({ hook, facts }: Heard): Problem[] =>
  facts.unset
    .filter(({ name }) => RENAMED_VARIABLE.test(name))
    .slice(0, 1)
    .map(({ name, place }) =>
      likely(
        'variable-invented',
        `${subjectAt(hook, place)} reads $${name}, which no agent sets`,
        `do without it: only Claude Code has such a variable, $${name.replace(/^[A-Z]+/, 'CLAUDE')}`,
      ),
    );

/** A script that also reads stdin may use a variable or an argument only as a fallback, so it is not reported. */
const judgeOtherSources = ({ hook, facts, moment, dialect, text }: Heard): Problem[] => {
  if (facts.takesInput || facts.isPartial) return [];
  const readStdin = READ_STDIN.replace('tool_input.file_path', (own) => dialect.sends?.split(' ')[0] ?? own);
  const inScripts = facts.unset.filter(({ place }) => place.file);
  const variable = inScripts.find(({ name }) => INVENTED_VARIABLE.test(name) && !hook.name.includes(name));
  if (variable)
    return [
      likely(
        'variable-invented',
        `${subjectAt(hook, variable.place)} reads $${variable.name}, which no agent sets`,
        readStdin,
      ),
    ];
  // A script that counts its arguments may have work to do without any.
  const isIdle = !facts.hasEffects && facts.prints.every(({ check }) => !check);
  const argument = inScripts.find(({ name, place }) =>
    name === '$1'
      ? /file|command|cmd|tool|input|prompt/i.test(place.code) && !/:-[^}"']/.test(place.code)
      : name === '$#' && isIdle && !/includes| in /.test(place.code),
  );
  return argument &&
    EVENTS[moment].matchedOn === 'tool_name' &&
    !/stdin/.test(text.replace(/^\s*(#|\/\/).*/gm, ''))
    ? [
        likely(
          'field-not-sent',
          `${subjectAt(hook, argument.place)} takes its input from an argument, and the command passes none`,
          readStdin,
        ),
      ]
    : [];
};

const RELATIVE = /^(\.?\w[\w.-]*\/[\w./-]*|[\w-]*\.\w+(?=[.*]*$))/;
const OTHER_TEST = /(^|[\s|(="'])\*[^)]|includes|endswith|["'] in /i;

/** Finds a test that holds an absolute path against a relative one, with no second test for the absolute form. */
const judgeRelativeTest = (heard: Heard): Problem[] => {
  const { hook, moment, dialect, facts, text } = heard;
  const isTool = EVENTS[moment].matchedOn === 'tool_name';
  if (!dialect.sendsAbsolutePaths || !isTool || hook.matcher.includes('mcp__')) return [];
  for (const { place, path, starts } of facts.starts) {
    const names = starts.map((start) => RELATIVE.exec(start)?.[0] ?? '');
    const hasOtherTest = (name: string): boolean =>
      ['*', '*/', '*"', '*"/', '"/', "'/", '}/', '\\/', '/)'].some((before) => text.includes(before + name));
    if (
      ![dialect.sends ? 'file_path' : 'tool_input.file_path', '*.file_path'].includes(path.join('.')) ||
      names.some(
        (name) => !name || !place.code.includes(name.split('/')[0] as string) || hasOtherTest(name),
      ) ||
      (/\|| or /.test(place.code) && OTHER_TEST.test(place.code))
    )
      continue;
    return [
      likely(
        'path-never-matches',
        `${subjectAt(hook, place)} tests whether file_path starts with ${names[0]}, but ${heard.listener} sends an absolute path, so it never does`,
        "take the project's folder, $CLAUDE_PROJECT_DIR, off the path before the test",
      ),
    ];
  }
  return [];
};

/** .what = Finds input that a hook asks for and never gets. `others` are the same agent's other hooks. */
export const judgeInput = (heard: Heard, others: Heard[]): Problem[] => {
  const [reread] = heard.facts.rereads;
  const spent =
    reread &&
    likely(
      'input-read-twice',
      `${subjectAt(heard.hook, reread)} reads stdin after another program has used it up, so it gets nothing`,
      'keep the input with `input=$(cat)`, and hand each program a copy, as in `echo "$input" | jq …`',
    );
  return [
    ...judgeFields(heard, others),
    ...judgeWholeInput(heard),
    ...judgeRenamedVariable(heard),
    ...judgeOtherSources(heard),
    ...judgeRelativeTest(heard),
    ...(spent ? [spent] : []),
  ];
};
