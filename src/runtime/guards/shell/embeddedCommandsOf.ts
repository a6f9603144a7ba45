import type { InnerCommand } from './InnerCommand';
import type { Run } from './Trace';

/** the program text of `python -c`, `node -e` and their like; empty for any other program */
export const inlineCodeOf = ({ name, args, stdin }: Run): string => {
  if (!/^(?:python[\d.]*|node|bun|deno|perl|ruby|php|[gm]?awk)$/.test(name)) return '';
  if (name.endsWith('awk')) return args.join('\n');
  const flag = args.findIndex((arg) => /^(?:-[a-z]{0,3}[ceEpr]|--eval|eval)$/.test(arg));
  if (flag >= 0) return args[flag + 1] ?? '';
  return args.every((arg) => arg[0] === '-') ? stdin : '';
};

// one that is never closed ends with its line, which keeps the search linear
const STRING = String.raw`"(?:[^"\\\n]|\\.)*(?:"|\\?$)|'(?:[^'\\\n]|\\.)*(?:'|\\?$)`;
const HOME = String.raw`(?:[\w.]{0,20}|require\(.{4,9}\)\.)(?:homedir\(\)|home\(\)|expanduser\(.~\/?.\)|env\.HOME|environ\[.HOME.\]|Dir\.home)`;
const SHELLS_OUT = 'system|popen|exec|execSync|shell_exec|run|call|check_call|check_output|Popen';
const DELETES = 'rmtree|rmSync|rmdirSync|rm_rf|rm_r|remove_tree|unlink|unlinkSync|os\\.remove';
const WRITES = String.raw`(?:write|append)File(?:Sync)?|File\.write|open(?=\([^,\n]{1,256}, ?["'][wa])`;
// strings come first, so that a call that is only quoted is passed over
const CALL = String.raw`${STRING}|\b(?:(${SHELLS_OUT})|(${DELETES})|(${WRITES}))\b[( ] ?(${STRING}|\[[^\]\n]{0,512}\]|${HOME})(?! ?[+/])`;

const commandsOfCall = ([, shellsOut, deletes, writes, argument = '']: RegExpExecArray): InnerCommand[] => {
  if (!/^["'[]/.test(argument)) return deletes ? [{ code: 'rm -r ~' }] : [];
  const strings = [...argument.matchAll(new RegExp(STRING, 'g'))].map(([text]) =>
    text.slice(1, -1).replace(/\\(["'])/g, '$1'),
  );
  if (shellsOut) return [{ code: argument[0] === '[' ? strings : strings.join('') }];
  return [{ code: writes ? ['truncate', ...strings] : ['rm', '-r', ...strings] }];
};

/** .what = the plainest ways in which inline code shells out, writes or deletes: one call on a literal */
export const embeddedCommandsOf = (run: Run): InnerCommand[] => {
  const code = inlineCodeOf(run);
  return code ? [...code.matchAll(new RegExp(CALL, 'gm'))].flatMap(commandsOfCall) : [];
};
