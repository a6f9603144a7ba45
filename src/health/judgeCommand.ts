import { claudeCode, registry } from '../adapters/registry';
import { asSetting, certain, likely, type Problem } from '../domain/Problem';
import type { Hook } from '../project/Hook';
import { readCommand } from '../project/readCommand';

/** People expect these variables to hold what an agent really sends on stdin. */
export const INVENTED_VARIABLE =
  /^((CLAUDE|CODEX|GEMINI|CURSOR)_(TOOL_\w+|FILE(_PATHS?|S)?|(USER_)?PROMPT|NOTIFICATION|COMMAND|HOOK_INPUT)|TOOL_(INPUT|NAME|OUTPUT)\w*|FILE_PATHS?)$/;

export const READ_STDIN = 'read the JSON on stdin, as with `jq -r .tool_input.file_path`';

/** Shows a hook's command in its corrected form, under the key that the entry uses. */
export const correctCommand = ({ fields, command }: Hook, to: string): Pick<Problem, 'corrected'> => ({
  corrected: asSetting(['bash', 'linux'].find((key) => fields[key] === command) ?? 'command', to),
});

const replaceVariable = (hook: Hook, name: string, by: string): Pick<Problem, 'corrected'> =>
  correctCommand(
    hook,
    hook.name.replace(new RegExp(`\\$(${name}\\b|\\{${name}\\})`, 'g'), () => by),
  );

const FIELD_OF_VARIABLE: [RegExp, string][] = [
  [/FILE(_PATH)?S?$/i, 'tool_input.file_path'],
  [/COMMAND$/i, 'tool_input.command'],
  [/TOOL_INPUT$/, 'tool_input'],
  [/TOOL_NAME$/, 'tool_name'],
  [/PROMPT$/, 'prompt'],
];

/** Stdin can be read only once, so the corrected command sets the variable before all else. */
const correctInvented = (hook: Hook, name: string): Pick<Problem, 'corrected'> => {
  const field = FIELD_OF_VARIABLE.find(([pattern]) => pattern.test(name))?.[1];
  return field && hook.agent.id === claudeCode.id
    ? correctCommand(hook, `export ${name}=$(jq -r .${field}); ${hook.name}`)
    : {};
};

const judgeVariables = (hook: Hook): Problem[] => {
  const { agent, name: command } = hook;
  const reading = readCommand(hook);
  const { rootVariables = [] } = agent;
  // A name that also stands without a dollar sign is set by the command itself.
  const unset = [...reading.variables].filter(
    (name) => /^\w+$/.test(name) && !new RegExp(`(?<![$\\w{])${name}\\b`).test(command),
  );
  const invented = unset.find((name) => INVENTED_VARIABLE.test(name));
  const foreign = unset.find(
    (name) =>
      /^(CLAUDE|CODEX|GEMINI|QWEN|CURSOR|COPILOT|FACTORY|DROID)_(PROJECT_(DIR|ROOT)|PLUGIN_ROOT)$/.test(
        name,
      ) && !Object.hasOwn(hook.folders.variables, name),
  );
  const root = rootVariables[0] ? `$${rootVariables[0]}` : '$(git rev-parse --show-toplevel)';
  return [
    invented &&
      likely(
        'variable-invented',
        `no agent sets $${invented}, so it is empty`,
        READ_STDIN,
        correctInvented(hook, invented),
      ),
    foreign &&
      likely(
        'variable-unset',
        `${agent.name} does not set $${foreign} for a project's hooks, so it is empty`,
        `write "${root}"`,
        replaceVariable(hook, foreign, root),
      ),
  ].filter((issue) => typeof issue === 'object');
};

const judgeTimeout = ({ agent, fields }: Hook): Problem[] => {
  const timeout = fields.timeoutSec ?? fields.timeout;
  const { timeoutUnit } = agent;
  const key = fields.timeoutSec === undefined ? 'timeout' : 'timeoutSec';
  if (typeof timeout !== 'number') return [];
  if (timeoutUnit === 'seconds' && timeout >= 1000 && timeout % 500 === 0)
    return [
      likely(
        'timeout-unit',
        `its timeout of ${timeout} looks like milliseconds, but ${agent.name} reads seconds, so a hook that hangs stops the agent for ${Math.round(timeout / 60)} minutes`,
        `write ${timeout / 1000}`,
        { corrected: asSetting(key, timeout / 1000) },
      ),
    ];
  if (timeoutUnit === 'milliseconds' && timeout > 0 && timeout <= 120)
    return [
      likely(
        'timeout-unit',
        `its timeout of ${timeout} looks like seconds, but ${agent.name} reads milliseconds, and ends the hook before it can answer`,
        `write ${timeout * 1000}`,
        { corrected: asSetting(key, timeout * 1000) },
      ),
    ];
  return [];
};

const judgeExceptions = ({ fields }: Hook): Problem[] =>
  ((fields.except as string[] | undefined) ?? [])
    .filter((name) => !registry.get(name))
    .map((name) =>
      likely(
        'except-unknown',
        `"except" names "${name}", which is no agent that we know, so it leaves none out`,
        `name one of ${registry
          .list()
          .map(({ id }) => id)
          .join(', ')}`,
      ),
    );

/** Finds what is wrong with a command itself, whatever files there are. */
export const judgeCommand = (hook: Hook): Problem[] => {
  const { syntaxError } = readCommand(hook);
  if (syntaxError)
    return [
      certain(
        'command-syntax',
        `the shell cannot parse the command: ${syntaxError}`,
        'correct it, or move it into a script',
      ),
    ];
  // A declared timeout states its unit, so it cannot be in the wrong one.
  return [
    ...judgeVariables(hook),
    ...(hook.origin === 'declared' ? judgeExceptions(hook) : judgeTimeout(hook)),
  ];
};
