import { readArgs, readFind, readGit } from './readArgs';
import { type Scope, textOfFile } from './Scope';
import { type InnerCommand, type ProgramCall, spend, UNKNOWN } from './Trace';
import { unwrap } from './unwrap';

/** the program text of `python -c`, `node -e` and their like; empty for any other program */
export const inlineCodeOf = ({ name, args, stdin }: ProgramCall): string => {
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
export const embeddedCommandsOf = (run: ProgramCall): InnerCommand[] => {
  const code = inlineCodeOf(run);
  return code ? [...code.matchAll(new RegExp(CALL, 'gm'))].flatMap(commandsOfCall) : [];
};

const SHELL = /^(?:(?:ba|z|da|k|mk|a|c|tc|fi)?sh|\ufffc|\ufffd)$/;

const ofShell = ({ args, stdin }: ProgramCall, scope: Scope): InnerCommand[] => {
  const { has, operands } = readArgs(
    args.map((arg) => arg.replace(/^\+(?=[a-z]+$)/i, '-')),
    'o O rcfile init-file',
    { stopAtOperand: true },
  );
  const [first, ...rest] = operands;
  if (has('n')) return [];
  if (has('c command'))
    return [{ code: first ?? '', params: rest.slice(1), variables: [['0', rest[0] ?? UNKNOWN]] }];
  const readsStdin = first === undefined || has('s') || first === '-' || first === '/dev/stdin';
  return [
    readsStdin
      ? { code: stdin, params: operands, stdin: UNKNOWN }
      : { code: textOfFile(first, scope), params: rest },
  ];
};

const fillIn = (
  command: string[],
  { slot, items }: { slot: string; items: string[] },
  { trace }: Scope,
): InnerCommand[] =>
  items.map((item) => ({
    code: command.map((word) => {
      const pieces = word.split(slot);
      spend(trace, pieces.length * item.length + word.length);
      return pieces.join(item);
    }),
  }));

const ofXargs = ({ name, args, stdin }: ProgramCall, scope: Scope): InnerCommand[] => {
  const { has, valuesOf, operands } = readArgs(
    args,
    'I J n P L s d E a j max-args max-procs delimiter arg-file jobs',
    { stopAtOperand: true },
  );
  const listed = operands.indexOf(':::');
  const command = listed < 0 ? operands : operands.slice(0, listed);
  const items =
    listed < 0 ? stdin.split(has('I 0 null') ? '\n' : /\s+/).filter(Boolean) : operands.slice(listed + 1);
  const slot = valuesOf('I J replace')[0] ?? (command.some((word) => word.includes('{}')) ? '{}' : undefined);
  if (command.length === 0) return [];
  const commands = slot ? fillIn(command, { slot, items }, scope) : [{ code: command.concat(items) }];
  // parallel hands its command to a shell
  return commands.map(({ code }) => ({
    code: name === 'parallel' ? [code].flat().join(' ') : code,
    stdin: UNKNOWN,
  }));
};

const ofGit = ({ args }: ProgramCall): InnerCommand[] => {
  const { verb, rest, configs } = readGit(args);
  const alias = configs.find((config) => config.startsWith(`alias.${verb}=`))?.slice(`alias.${verb}=`.length);
  if (alias) return [{ code: [alias[0] === '!' ? alias.slice(1) : `git ${alias}`, ...rest].join(' ') }];
  if (verb === 'rebase')
    return readArgs(rest, 'x exec')
      .valuesOf('x exec')
      .map((code) => ({ code }));
  if (verb !== 'submodule' || !rest.includes('foreach')) return [];
  return [
    {
      code: readArgs(rest.slice(rest.indexOf('foreach') + 1), '', { stopAtOperand: true }).operands.join(' '),
      cwd: UNKNOWN,
    },
  ];
};

/** .what = what a program would run in its turn */
export const innerCommandsOf = (run: ProgramCall, scope: Scope): InnerCommand[] => {
  const { name, args } = run;
  // an unknown program with -c is most often "$SHELL"
  if (SHELL.test(name) && (name.length > 1 || args[0] === '-c')) return ofShell(run, scope);
  if (name === 'eval') return [{ code: args.join(' '), isSameShell: true }];
  if (name === 'trap') return [{ code: readArgs(args).operands[0] ?? '' }];
  if (name === 'source' || name === '.')
    return [
      {
        code: args[0] === '/dev/stdin' ? run.stdin : textOfFile(args[0] ?? '', scope),
        stdin: UNKNOWN,
        isSameShell: true,
      },
    ];
  if (name === 'xargs' || name === 'parallel') return ofXargs(run, scope);
  if (name === 'git') return ofGit(run);
  if (name === 'find') {
    const { paths, commands } = readFind(args);
    return commands.flatMap((command) => fillIn(command, { slot: '{}', items: paths }, scope));
  }
  const program = run.forms.at(-1)?.[0] ?? '';
  const script = program.includes('/') ? textOfFile(program, scope) : UNKNOWN;
  return script === UNKNOWN ? [...unwrap(run), ...embeddedCommandsOf(run)] : [{ code: script, params: args }];
};
