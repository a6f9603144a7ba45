import type { DeclaredCommand } from '../../domain/DeclaredRole';
import { drift, MESSAGE_OF_DRIFT, notice, type Problem } from '../../domain/Problem';
import { isRecord } from '../../domain/values';
import type { JsonEdit } from '../../support/editJson';
import { errorAt, type JsonDocument } from '../../support/JsonDocument';

/** returns the agent's shell to the root after each command; hooks run where that shell is */
export const ANCHOR = 'CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR';

// Words are enough here. For 30 commands this takes under 1 ms, and loading and running the shell parser 8 ms.
const TOKEN = /(?:[^\s;&|()<>`'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+|[<>]+|[;&|()`\n]/gs;
const EXPANSION = /\$\{[^}]*\}|\$\(git rev-parse --show-toplevel[^)]*\)/g;
const SEPARATOR = /^[;&|()`\n]$/;
const ABSOLUTE = /^([/~$%]|[A-Za-z]:[\\/])/;
const RELATIVE_PATH =
  /^(--?[\w-]+=)?(\.\.?$|[\w.][\w.@+-]*[\\/]|[\w.-]+\.(sh|bash|ps1|[cm]?[jt]s|py|rb|php|pl|json|ya?ml|toml|md|txt|log)$)/;

/** words that come before a command's program */
const LEAD_IN =
  /^(\w+=.*|-.*|\d+|[!{]|if|then|elif|else|while|until|do|time|env|exec|command|nohup|timeout|xargs)$/s;
/** their arguments are text, patterns or refs, which only look like paths */
const TAKES_TEXT = /^(echo|printf|jq|grep|sed|awk|tr|git|case)$/;
/** they find what to run in a file of the current folder */
const TASK_RUNNERS = 'npm|pnpm|yarn|bun|make|just|task|cargo|gradle|mvn|rake|composer|pytest|tsc';
const TASK_RUNNER = new RegExp(`^(${TASK_RUNNERS})$`);
/** most commands that name no relative path and no such program are settled by this alone */
const MAY_DEPEND = new RegExp(`(^|[\\s;&|()<>\`'"=])([\\w@+-]*[.\\\\]|[\\w@+-]+/|(cd|${TASK_RUNNERS})\\b)`);
/** a longer command is a script of its own, and is taken to depend on its folder */
const LONGEST_READ = 8192;
const SHELL = /^(ba|z|da)?sh$/;

const unquote = (word: string): string => word.replace(/'([^']*)'|"((?:[^"\\]|\\.)*)"/gs, '$1$2');

/** `elsewhere` where it moves to a folder of its own, after which nothing depends on where it began */
const judgeWords = (words: string[]): boolean | 'elsewhere' => {
  const start = words.findIndex((word) => !LEAD_IN.test(word));
  if (start < 0) return false;
  const [program = '', first = '', ...rest] = words.slice(start);
  if (program === 'cd') return ABSOLUTE.test(first) ? 'elsewhere' : true;
  if (TAKES_TEXT.test(program)) return false;
  if (SHELL.test(program) && /^-\w*c$/.test(first)) return scriptDependsOnFolder(rest[0] ?? '');
  if (TASK_RUNNER.test(program) && !ABSOLUTE.test(first) && !ABSOLUTE.test(rest[0] ?? '')) return true;
  return [program, first, ...rest].some((word) => RELATIVE_PATH.test(word));
};

const scriptDependsOnFolder = (script: string): boolean => {
  if (script.length > LONGEST_READ) return true;
  if (!MAY_DEPEND.test(script)) return false;
  const tokens = script.replace(EXPANSION, '$$V').match(TOKEN) ?? [];
  let words: string[] = [];
  let isTarget = false;
  for (const token of [...tokens, ';']) {
    // a substitution inside double quotes is part of one word
    if (token.match(/(?<=\$\()[^()]+/g)?.some(scriptDependsOnFolder)) return true;
    if (SEPARATOR.test(token)) {
      const verdict = judgeWords(words);
      if (verdict) return verdict === true;
      words = [];
    } else if (isTarget) {
      if (RELATIVE_PATH.test(unquote(token))) return true;
    } else if (!/^[<>]/.test(token)) words.push(unquote(token));
    isTarget = /^[<>]/.test(token);
  }
  return false;
};

/** whether the command would miss its script or its files once the agent has run `cd` */
export const dependsOnFolder = ({ command, args }: Pick<DeclaredCommand, 'command' | 'args'>): boolean =>
  Array.isArray(args) ? judgeWords([command, ...args]) === true : scriptDependsOnFolder(command);

/** keeps such commands working. People want `cd` to persist, so other projects get no key, and a user's value is respected. */
export const planAnchor = (input: {
  document: JsonDocument;
  hooks: DeclaredCommand[];
}): { findings?: Problem[]; notices?: Problem[]; edits?: JsonEdit[] } => {
  const { document } = input;
  const { env = {} } = document.value;
  if (isRecord(env) && /^(1|true|yes|on)$/i.test(String(env[ANCHOR]).trim())) return {};
  if (!input.hooks.some(dependsOnFolder)) return {};
  if (!isRecord(env)) throw errorAt({ document, path: ['env'], problem: 'must be an object' });

  const path = ['env', ANCHOR];
  const where = { file: document.file, line: document.lineOf(path) };

  if (ANCHOR in env)
    return { notices: [notice('anchor-off', `${ANCHOR} is off: ${MESSAGE_OF_DRIFT.unanchored}`, where)] };
  const message = `a command depends on its folder, so sync sets ${ANCHOR}: the agent's \`cd\` then lasts for one command`;
  return {
    notices: [notice('anchor-set', message, where)],
    findings: [drift('unanchored', where)],
    edits: [{ set: path, value: '1' }],
  };
};
