import { embeddedCommandsOf, interpretedBy } from './interpreters';
import { packageScriptsOf } from './packageScripts';
import { readArgs, readGit } from './readArgs';
import { findArgsOfFd, readFind } from './readFind';
import { resolveIn, type Scope, textOfFile } from './Scope';
import { type InnerCommand, type ProgramCall, spend, UNKNOWN } from './Trace';
import { unwrap } from './unwrap';
import { readWrapperArgs, WRAPPERS } from './wrappers';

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

const ofPowerShell = ({ args, stdin }: ProgramCall, scope: Scope): InnerCommand[] => {
  const isValue = (at: number): boolean => /^-(?:ex|ep$|w|[io]\w*f|conf|v)/i.test(args[at - 1] ?? '');
  const start = args.findIndex((arg, at) => !/^-./.test(arg) && !isValue(at));
  const [option = '', first = '-'] = [args[start - 1], args[start]];
  const language = 'powershell';
  if (/^-e(?:c|n\w*)?$/i.test(option))
    return [{ code: Buffer.from(first, 'base64').toString('utf16le'), language }];
  if (/^-f/i.test(option)) return [{ code: textOfFile(first, scope), language }];
  return [{ code: first === '-' ? stdin : args.slice(start).join(' '), language }];
};

const ofCmd = ({ args }: ProgramCall): InnerCommand[] => {
  // Git Bash needs the slash doubled.
  const start = args.findIndex((arg) => /^\/\/?[ck]$/i.test(arg)) + 1;
  const words = args.slice(start);
  const quoted = words.map((word) =>
    words.length > 1 && /^[a-z]:[\\/][^"]* /i.test(word) ? `"${word}"` : word,
  );
  return start > 0 ? [{ code: quoted.join(' '), language: 'cmd' }] : [];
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
  const { has, valuesOf, operands } = readWrapperArgs(WRAPPERS.get('xargs') ?? {}, args);
  const listed = operands.indexOf(':::');
  const command = listed < 0 ? operands : operands.slice(0, listed);
  const items =
    listed < 0 ? stdin.split(has('I 0 null') ? '\n' : /\s+/).filter(Boolean) : operands.slice(listed + 1);
  const slot = valuesOf('I J replace')[0] ?? (command.some((word) => word.includes('{}')) ? '{}' : undefined);
  if (command.length === 0) return [];
  const commands = slot ? fillIn(command, { slot, items }, scope) : [{ code: command.concat(items) }];
  // GNU parallel hands its command to a shell.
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

/** .what = Gives what a program would run in its turn. */
export const innerCommandsOf = (run: ProgramCall, scope: Scope): InnerCommand[] => {
  const { name, args } = run;
  // An unknown program with -c is most often "$SHELL".
  if (SHELL.test(name) && (name.length > 1 || args[0] === '-c')) return ofShell(run, scope);
  if (name === 'pwsh' || name === 'powershell') return ofPowerShell(run, scope);
  if (name === 'cmd') return ofCmd(run);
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
  if (name === 'git-filter-repo') return [{ code: ['git', 'filter-repo', ...args] }];
  if (/^(?:find|fd|fdfind)$/.test(name)) {
    const { paths, commands } = readFind(name === 'find' ? args : findArgsOfFd(args));
    for (const path of paths) scope.trace.found.add(resolveIn(run.cwd, path));
    return commands.flatMap((command) => fillIn(command, { slot: '{}', items: paths }, scope));
  }
  const program = run.forms.at(-1)?.[0] ?? '';
  const script = program.includes('/') ? textOfFile(program, scope) : UNKNOWN;
  if (script !== UNKNOWN) return [{ code: script, params: args }];
  const scripts = packageScriptsOf(run, scope);
  return scripts ?? [...unwrap(run), ...interpretedBy(run), ...embeddedCommandsOf(run)];
};
