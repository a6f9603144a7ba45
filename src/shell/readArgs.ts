import { UNKNOWN, WHOLE_TREE } from './Trace';

export interface Args {
  operands: string[];
  /** the operands that follow `--` */
  afterDashes: string[];
  /** names are split by spaces: a letter is a short option, a word a long one, which may be abbreviated */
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
 * .what = reads arguments as getopt does, knowing only which options take a value
 * .why = node's parseArgs knows no abbreviations, and cannot stop where a wrapped command starts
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
    operands: operands.concat(args[at] === '--' ? afterDashes : args.slice(at)),
    afterDashes,
    has: (names) => options.some(([option]) => isOneOf(option, names)),
    valuesOf: (names) =>
      options.flatMap(([option, value]) => (value !== undefined && isOneOf(option, names) ? [value] : [])),
  };
};

/** .what = splits git's own options from its subcommand */
export const readGit = (
  args: string[],
): { verb: string; rest: string[]; configs: string[]; folder: string } => {
  const { operands, valuesOf } = readArgs(args, 'C c git-dir work-tree namespace config-env', {
    stopAtOperand: true,
  });
  const [verb = '', ...rest] = operands;
  return { verb, rest, configs: valuesOf('c'), folder: valuesOf('C').at(-1) ?? '.' };
};

/** with no `--`, the first operand of `git checkout` is a branch, unless no branch may have such a name */
export const checkedOutPathsOf = ({ operands, afterDashes }: Args): string[] =>
  afterDashes.length > 0 ? afterDashes : operands.slice(/^[.:/]|[*?]|\/$/.test(operands[0] ?? '') ? 0 : 1);

const NAME_TEST = /^-i?name$/;
const NARROWING_TEST =
  /^-(?:i?(?:path|wholename|regex|lname)|[acm](?:time|min)|[ac]?newer\w*|empty|size|user|group|nouser|perm|inum|xtype)$/;

/** a search from here meets the system's own files, whatever its tests */
const TOO_WIDE = /^\/(?:etc|bin|sbin|boot|lib)?\/?$/;

/** a test that is negated, or only prunes, still leaves nearly everything matched */
const sparesOnly = (words: string[], at: number): boolean =>
  words[at - 1] === '!' || words[at - 1] === '-not' || (words[at + 2] === '-prune' && words[at + 3] === '-o');

/** .what = the paths that stand for all that `find` would match, and the commands that it runs on them */
export const readFind = (args: string[]): { paths: string[]; commands: string[][] } => {
  const words = args.slice(
    Math.max(
      0,
      args.findIndex((arg) => !/^-[HLPEXdsx]$/.test(arg)),
    ),
  );
  const end = words.findIndex((word) => /^[-(!]/.test(word));
  const starts = end < 0 ? words : words.slice(0, end);

  const names: string[] = [];
  const commands: string[][] = [];
  let isNarrowed = false;
  for (let at = starts.length; at < words.length; at++) {
    const word = words[at] ?? '';
    if (word === '-delete') commands.push(['rm', '{}']);
    else if (/^-(?:exec|ok)(?:dir)?$/.test(word)) {
      const start = at + 1;
      while (at < words.length && words[at] !== ';' && words[at] !== '+') at++;
      commands.push(words.slice(start, at));
    } else if (sparesOnly(words, at)) continue;
    else if (NAME_TEST.test(word)) names.push(words[++at] ?? '');
    else if (NARROWING_TEST.test(word) || (word === '-type' && words[at + 1] === 'l')) isNarrowed = true;
  }

  if (starts.length * names.length > 10_000) throw new RangeError('it expands to too much');
  const everything = words[words.indexOf('-maxdepth') + 1] === '1' ? '*' : WHOLE_TREE;
  const matched = (names.length > 0 ? names : ['*']).map((name) => {
    if (name !== '*') return name;
    return isNarrowed ? UNKNOWN : everything;
  });
  const paths = (starts.length > 0 ? starts : ['.']).flatMap((start) =>
    (TOO_WIDE.test(start) ? [everything] : matched).map((name) => `${start}/${name}`),
  );
  return { paths, commands };
};
