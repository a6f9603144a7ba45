export interface Args {
  /** Each is as typed, with its dashes and without its value. */
  options: string[];
  operands: string[];
  /** These operands follow `--`. */
  afterDashes: string[];
  /** Names are split by spaces. A letter is a short option, and a word is a long one, which may be abbreviated. */
  has: (names: string) => boolean;
  valuesOf: (names: string) => string[];
}

const isOneOf = (option: string, names: string): boolean =>
  names
    .split(' ')
    .some((name) =>
      name.length > 1 ? option.length > 2 && `--${name}`.startsWith(option) : option === `-${name}`,
    );

/**
 * .what = Reads arguments as getopt does, knowing only which options take a value.
 * .why = Node's parseArgs knows no abbreviations, and cannot stop where a wrapped command starts.
 */
export const readArgs = (args: string[], valued = '', { stopAtOperand = false } = {}): Args => {
  const takesValue = (option: string): boolean => valued.split(' ').includes(option.replace(/^--?/, ''));
  const options: [option: string, value?: string][] = [];
  const operands: string[] = [];
  let at = 0;
  for (; at < args.length && args[at] !== '--'; at++) {
    const arg = args[at] ?? '';
    if (arg[0] !== '-' || arg === '-') {
      if (stopAtOperand) break;
      operands.push(arg);
    } else if (arg[1] === '-') {
      const equals = arg.indexOf('=');
      options.push(
        equals > 0
          ? [arg.slice(0, equals), arg.slice(equals + 1)]
          : [arg, takesValue(arg) ? args[++at] : undefined],
      );
    } else
      for (let letter = 1; letter < arg.length; letter++) {
        const option = `-${arg[letter]}`;
        const isLast = takesValue(option);
        options.push([option, isLast ? arg.slice(letter + 1) || args[++at] : undefined]);
        if (isLast) break;
      }
  }
  const afterDashes = args[at] === '--' ? args.slice(at + 1) : [];
  return {
    options: options.map(([option]) => option),
    operands: operands.concat(args[at] === '--' ? afterDashes : args.slice(at)),
    afterDashes,
    has: (names) => options.some(([option]) => isOneOf(option, names)),
    valuesOf: (names) =>
      options.flatMap(([option, value]) => (value !== undefined && isOneOf(option, names) ? [value] : [])),
  };
};

/** .what = Splits git's own options from its subcommand. */
export const readGit = (
  args: string[],
): { verb: string; rest: string[]; configs: string[]; folder: string } => {
  const { operands, valuesOf } = readArgs(args, 'C c git-dir work-tree namespace config-env', {
    stopAtOperand: true,
  });
  const [verb = '', ...rest] = operands;
  return { verb, rest, configs: valuesOf('c'), folder: valuesOf('C').at(-1) ?? '.' };
};

/** With no `--`, the first operand of `git checkout` is a branch, unless no branch may have such a name. */
export const checkedOutPathsOf = ({ operands, afterDashes }: Args): string[] =>
  afterDashes.length > 0 ? afterDashes : operands.slice(/^[.:/]|[*?]|\/$/.test(operands[0] ?? '') ? 0 : 1);
