import { posix } from 'node:path';
import { readArgs } from './readArgs';
import { type InnerCommand, type ProgramCall, UNKNOWN } from './Trace';

const INTERPRETER = /^(?:python[\d.]*|py|rscript|node|tsx|ts-node|bun|deno|perl|ruby|php)$/;

/** Gives the program text of `python -c`, `node -e` and their like. It is empty for any other program. */
export const inlineCodeOf = ({ name, args, stdin }: ProgramCall): string => {
  if (/^[gm]?awk$/.test(name)) return args.join('\n');
  if (!INTERPRETER.test(name)) return '';
  const flag = args.findIndex((arg) => /^(?:-[a-z]{0,3}[ceEpr]|--eval|eval)$/.test(arg));
  if (flag >= 0) return args[flag + 1] ?? '';
  return args.every((arg) => arg[0] === '-') ? stdin : '';
};

/** .what = Gives the tool that `python -m alembic`, `php artisan` or `node ace` runs, as a program of that name. */
export const interpretedBy = ({ name, args }: ProgramCall): InnerCommand[] => {
  if (!INTERPRETER.test(name) || name === 'bun') return [];
  const { operands, has } = readArgs(args, 'd r W X require import loader', { stopAtOperand: true });
  const [script, ...rest] = operands;
  if (!script || has('c e E p eval') || (name === 'php' && has('r'))) return [];
  // A package's command is known by the package's name, whatever its file is called.
  return [{ code: [/node_modules\/(\w[\w-]*)/.exec(script)?.[1] ?? posix.basename(script), ...rest] }];
};

// A string that is never closed ends with its line, which keeps the search linear.
const STRING = String.raw`"(?:[^"\\\n]|\\.)*(?:"|\\?$)|'(?:[^'\\\n]|\\.)*(?:'|\\?$)`;
const HOME = String.raw`(?:[\w.]{0,20}|require\(.{4,9}\)\.)(?:homedir\(\)|home\(\)|env\.HOME|environ\[.HOME.\]|(?:getenv|environ\.get)\(.HOME.\)|expanduser\(.~.\)|Dir\.home|\$ENV\{HOME\})`;
const HERE = String.raw`[\w.]{0,20}(?:cwd\(\)|Dir\.pwd)`;
const AS_PATH = String.raw`[\w.]{0,20}(?:expanduser|expand_path|Path|resolve)\(|[\w.]{0,20}join\((?!["'])`;
// An argument is a literal, alone or joined to the home folder or the current one.
const ARGUMENT = String.raw`(?<literal>${STRING}|\[[^\]\n]{0,512}\])|(?:(?<home>${HOME})|(?<here>${HERE}))(?: ?[,/+] ?(?<below>${STRING})|(?!, ?\w+[,)]))`;
const SHELLS_OUT = 'system|popen|exec|execSync|shell_exec|run|call|check_call|check_output|Popen';
const DELETES = String.raw`rmtree|rmSync|rmdirSync|removeSync|rm_rf|rm_r|rm_f|remove_(?:tree|dir|entry\w*)|emptyDir(?:Sync)?|(?:rm|rimraf|rimrafSync)(?=\()|(?:rimraf|require\(.rimraf.\))\.sync|unlink|unlinkSync|(?:os|Deno)\.remove|(?:fs|promises|FileUtils)\.rm|File\.delete`;
const WRITES = String.raw`(?:write|append)File(?:Sync)?|File\.write|open(?=\([^,\n]{1,256}, ?["'][wa])`;
// Strings come first, so that a call that is only quoted is passed over.
const CALL = String.raw`${STRING}|\b(?:(?<shellsOut>${SHELLS_OUT})|(?<deletes>${DELETES})|(?<writes>${WRITES}))\b[( ] ?(?:(?:${AS_PATH})?(?:${ARGUMENT})(?!\)? ?[+/]))?`;

const stringsIn = (code: string): string[] =>
  [...code.matchAll(new RegExp(STRING, 'g'))].map(([text]) => text.slice(1, -1).replace(/\\(["'])/g, '$1'));

const commandsOfCall = ({ groups = {} }: RegExpExecArray): InnerCommand[] => {
  const { shellsOut, deletes, writes, literal, home, here, below } = groups;
  const strings = stringsIn(literal ?? below ?? '');
  if (shellsOut) return literal ? [{ code: literal[0] === '[' ? strings : strings.join('') }] : [];
  if (!literal && !home && !here) return deletes ? [{ code: ['rm', '-r', UNKNOWN] }] : [];
  const path = literal ? (strings[0] ?? '') : `${home ? '~' : '.'}/${strings[0] ?? ''}`;
  const program = writes ? (writes.startsWith('append') ? 'tee -a' : 'truncate') : 'rm -r';
  const isAtHome = /^~(?:\/|$)/.test(path);
  return [
    { code: `${program} -- ${isAtHome ? '"$HOME$1"' : '"$1"'}`, params: [path.slice(isAtHome ? 1 : 0)] },
  ];
};

const ASSIGNMENT = String.raw`\b(\w{1,40}) ?= ?(?:(${STRING}|${HOME})(?= ?(?:[;\n]|$))|([\w.]{0,20}mkdtemp))?`;
const PATH_METHOD = /\bPath\((["'][^"'\n]{1,256}["'])\)\.(unlink|write_text|write_bytes)\(/g;

/** Rewrites `p = 'a'; rmtree(p)` and `Path('a').unlink()` as calls on a literal. */
const withLiterals = (code: string): string => {
  const values = new Map<string, string | undefined>();
  for (const [, name = '', value, temporary] of code.matchAll(new RegExp(ASSIGNMENT, 'gm')))
    values.set(
      name,
      values.has(name) || Number(value?.length) > 256 ? undefined : temporary ? `'/tmp/${UNKNOWN}'` : value,
    );
  return code
    .replace(/(?<=\()\w+(?=[,)])/g, (name) => values.get(name) ?? name)
    .replace(PATH_METHOD, (_, path, method) => ` ${method === 'unlink' ? method : 'writeFile'}(${path},`);
};

/** .what = Finds the plainest ways in which inline code shells out, writes or deletes. */
export const embeddedCommandsOf = (run: ProgramCall): InnerCommand[] => {
  const code = inlineCodeOf(run);
  return code ? [...withLiterals(code).matchAll(new RegExp(CALL, 'gm'))].flatMap(commandsOfCall) : [];
};
