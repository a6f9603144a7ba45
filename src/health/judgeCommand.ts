import { posix } from 'node:path';
import { registry } from '../adapters/registry';
import { certain, likely, type Problem } from '../domain/Problem';
import { HOME } from '../shell/expandHookWord';
import { type HookCall, type HookCommand, type HookFolders, readHookCommand } from '../shell/readHookCommand';
import { findRepoTop } from '../support/paths';
import type { Hook } from './Hook';

/** a hook with its command read */
export interface ReadHook extends Hook {
  reading: HookCommand;
  /** the calls of scripts inside the repository, each by its path from the project */
  scripts: (HookCall & { path: string })[];
}

/** a folder as the shell reader spells it */
export const toShellPath = (folder: string): string => posix.join('/', folder.replaceAll('\\', '/'));

/** where each hook of a project starts, and what its agent tells it of that */
export const openFolders = (root: string): ((hook: Hook) => HookFolders) => {
  const [cwd, top] = [toShellPath(root), toShellPath(findRepoTop(root) ?? root)];
  return ({ agent }) => ({
    cwd,
    top,
    variables: Object.fromEntries((agent.rootVariables ?? []).map((name) => [name, cwd])),
  });
};

export const readHook = (hook: Hook, folders: HookFolders): ReadHook => {
  const { command, fields } = hook;
  const args = Array.isArray(fields.args) ? fields.args.map(String) : undefined;
  const own = typeof fields.cwd === 'string' ? fields.cwd : '.';
  const reading: HookCommand =
    command === null || /[$\\{]/.test(own)
      ? { calls: [], variables: new Set() }
      : readHookCommand({ command, args, ...folders, cwd: posix.resolve(folders.cwd, own) });
  const scripts = reading.calls.flatMap((call) =>
    call.script?.path.startsWith(posix.join(folders.top, '/'))
      ? { ...call, path: posix.relative(folders.cwd, call.script.path) }
      : [],
  );
  return { ...hook, reading, scripts };
};

/** the names under which people expect an agent to pass what it really sends on stdin */
export const INVENTED_VARIABLE =
  /^((CLAUDE|CODEX|GEMINI|CURSOR)_(TOOL_\w+|FILE(_PATHS?|S)?|(USER_)?PROMPT|NOTIFICATION|COMMAND|HOOK_INPUT)|TOOL_(INPUT|NAME|OUTPUT)\w*|FILE_PATHS?)$/;

export const READ_STDIN = 'read the JSON on stdin, as with `jq -r .tool_input.file_path`';

const judgeVariables = ({ agent, name: command, reading }: ReadHook): Problem[] => {
  const { rootVariables = [], quotesVariables } = agent;
  // one that also stands with no dollar sign is set by the command itself
  const unset = [...reading.variables].filter(
    (name) => /^\w+$/.test(name) && !new RegExp(`(?<![$\\w{])${name}\\b`).test(command),
  );
  const invented = unset.find((name) => INVENTED_VARIABLE.test(name));
  const foreign = unset.find(
    (name) =>
      /^(CLAUDE|CODEX|GEMINI|QWEN|CURSOR|COPILOT|FACTORY|DROID)_(PROJECT_(DIR|ROOT)|PLUGIN_ROOT)$/.test(
        name,
      ) && !rootVariables.includes(name),
  );
  const root = rootVariables[0] ? `$${rootVariables[0]}` : '$(git rev-parse --show-toplevel)';
  return [
    invented && likely('variable-invented', `no agent sets $${invented}, so it is empty`, READ_STDIN),
    foreign &&
      likely(
        'variable-unset',
        `${agent.name} does not set $${foreign} for a project's hooks, so it is empty`,
        `write "${root}"`,
      ),
    reading.unquoted &&
      !quotesVariables &&
      likely(
        'variable-unquoted',
        `$${reading.unquoted} is not quoted, so the hook fails in a checkout whose path has a space`,
        `write "$${reading.unquoted}"`,
      ),
  ].filter((issue) => typeof issue === 'object');
};

// the accounts of containers and package managers are the same for everyone
const PERSONAL_FOLDER =
  /(?:(?<![\w.}$/)])\/(?:Users|home)\/|\b[A-Z]:[\\/]+Users[\\/]+)(?!(?:Shared|runner|node|vscode|user|linuxbrew)\b)\$?[\w.-]+/;
const SCRIPT_ON_DRIVE =
  /\b[A-Z]:[\\/]+(?!Program|Windows)[\w.-]+(?=[\\/]\S*\.(ps1|sh|py|[cm]?[jt]s|bat|cmd)\b)/;

const judgeFolders = ({ name, fields, reading }: ReadHook): Problem[] => {
  const fix = 'commit what it needs, and name that from the project';
  const text = [name, fields.args].join(' ');
  const personal = (PERSONAL_FOLDER.exec(text) ?? SCRIPT_ON_DRIVE.exec(text))?.[0];
  if (personal)
    return [
      likely(
        'personal-path',
        `it names ${personal}, which is one person's folder, so it fails for everyone else`,
        fix,
      ),
    ];
  const atHome = reading.calls.some(
    ({ script, need }) => need === 'required' && script?.path.startsWith(`${HOME}/`),
  );
  return atHome
    ? [likely('personal-path', 'its script is in the home folder, so it fails for whoever lacks that', fix)]
    : [];
};

const judgeTimeout = ({ agent, fields }: Hook): Problem[] => {
  const timeout = fields.timeoutSec ?? fields.timeout;
  const { timeoutUnit } = agent;
  if (typeof timeout !== 'number') return [];
  if (timeoutUnit === 'seconds' && timeout >= 1000 && timeout % 500 === 0)
    return [
      likely(
        'timeout-unit',
        `its timeout of ${timeout} looks like milliseconds, but ${agent.name} reads seconds, so a hook that hangs stops the agent for ${Math.round(timeout / 60)} minutes`,
        `write ${timeout / 1000}`,
      ),
    ];
  if (timeoutUnit === 'milliseconds' && timeout > 0 && timeout <= 120)
    return [
      likely(
        'timeout-unit',
        `its timeout of ${timeout} looks like seconds, but ${agent.name} reads milliseconds, and ends the hook before it can answer`,
        `write ${timeout * 1000}`,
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

/** what is wrong with a command, whatever files there are */
export const judgeCommand = (hook: ReadHook): Problem[] => {
  const { syntaxError } = hook.reading;
  if (syntaxError)
    return [
      certain(
        'command-syntax',
        `the shell cannot parse the command: ${syntaxError}`,
        'correct it, or move it into a script',
      ),
    ];
  // a declared timeout has its unit with it
  return [
    ...judgeVariables(hook),
    ...judgeFolders(hook),
    ...(hook.origin === 'declared' ? judgeExceptions(hook) : judgeTimeout(hook)),
  ];
};
