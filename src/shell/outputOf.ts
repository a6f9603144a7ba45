import { posix } from 'node:path';
import { isGlob } from './expandGlob';
import { readArgs } from './readArgs';
import { readFind } from './readFind';
import { resolveIn, type Scope, textOfFile } from './Scope';
import { type ProgramCall, spend, UNKNOWN } from './Trace';

const withLineBreaks = (text: string): string => text.replace(/\\[n0]/g, '\n').replaceAll('\\t', '\t');
const asLines = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

const printf = ([format = '', ...values]: string[], { trace }: Scope): string => {
  let output = '';
  let next = 0;
  do {
    spend(trace, format.length);
    output += withLineBreaks(format).replace(/%(?:%|[-\d.]{0,9}[a-z])/g, (slot) =>
      slot === '%%' ? '%' : (values[next++] ?? ''),
    );
  } while (next > 0 && next < values.length);
  return output;
};

const echo = (args: string[]): string => {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  // In sh and zsh, \n becomes a line break even without -e.
  return `${withLineBreaks(start < 0 ? '' : args.slice(start).join(' '))}\n`;
};

/** .what = Gives what a program prints, for the few whose output often becomes a path, a script or a query. */
export const outputOf = ({ name, args, cwd, stdin }: ProgramCall, scope: Scope): string => {
  const operands = (): string[] => readArgs(args).operands;
  switch (name) {
    case 'echo':
      return echo(args);
    case 'printf':
      return printf(args[0] === '--' ? args.slice(1) : args, scope);
    case 'cat':
      return (
        operands()
          .map((file) => (file === '-' ? stdin : textOfFile(file, scope)))
          .join('') || stdin
      );
    case 'tee':
    case 'sort':
    case 'uniq':
    case 'envsubst':
      return stdin;
    case 'base64':
      return readArgs(args).has('d D decode') ? Buffer.from(stdin, 'base64').toString() : UNKNOWN;
    case 'pwd':
      return asLines([cwd]);
    case 'whoami':
      return asLines(scope.variables.USER ?? []);
    case 'which':
    case 'command':
      return asLines(operands());
    case 'dirname':
      return asLines(operands().map((path) => (path.includes('/') ? posix.dirname(path) : UNKNOWN)));
    case 'realpath':
    case 'readlink':
      return asLines(operands().map((path) => resolveIn(cwd, path)));
    case 'ls':
      return asLines(readArgs(args).has('d') || operands().some(isGlob) ? operands() : ['*']);
    case 'mktemp':
      return asLines([`/tmp/${UNKNOWN}`]);
    case 'find':
      return asLines(readFind(args).paths);
    case 'kubectl':
      // `get pvc -o name` lists `pvc/<name>`.
      return args.includes('get') && args.some((arg) => /^(?:-o=?|--output=)?name$/.test(arg))
        ? asLines([`${readArgs(args, 'n o l namespace context').operands[1]}/${UNKNOWN}`])
        : UNKNOWN;
    case 'redis-cli':
      // A pattern stands for the keys that it lists.
      return args.some((arg) => /^(?:keys|--scan)$/i.test(arg))
        ? asLines([args.find((arg) => arg.includes('*')) ?? (args.at(-1) === '--scan' ? '*' : UNKNOWN)])
        : UNKNOWN;
    case 'docker':
    case 'podman':
      // With no filter, `ps -q` lists every container.
      return /^(?:ps|images|container (?:ls|ps|list))(?: (?:-[aq]+|--all|--quiet))+$/.test(args.join(' '))
        ? asLines(['*'])
        : UNKNOWN;
    case 'manage.py':
      return args[0] === 'sqlflush' ? `TRUNCATE ${UNKNOWN};\n` : UNKNOWN;
    case 'git':
      if (args.includes('--show-toplevel')) return asLines([scope.trace.root]);
      return args.some((arg) => /^--(?:absolute-)?git-(?:common-)?dir$/.test(arg))
        ? asLines([`${scope.trace.root}/.git`])
        : UNKNOWN;
    case 'cd':
    case 'pushd':
    case 'popd':
    case 'true':
      return '';
    default:
      return UNKNOWN;
  }
};
