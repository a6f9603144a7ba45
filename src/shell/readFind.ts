import { readArgs } from './readArgs';
import { UNKNOWN, WHOLE_TREE } from './Trace';

const NAME_TEST = /^-i?name$/;
const NARROWING_TEST =
  /^-(?:i?(?:path|wholename|regex|lname)|[acm](?:time|min)|[ac]?newer\w*|empty|size|user|group|nouser|perm|inum|xtype)$/;

/** A search from here meets the system's own files, whatever its tests. */
const TOO_WIDE = /^\/(?:etc|bin|sbin|boot|lib)?\/?$/;

/** A test that is negated, or that only prunes, still leaves nearly everything matched. */
const sparesOnly = (words: string[], at: number): boolean =>
  words[at - 1] === '!' || words[at - 1] === '-not' || (words[at + 2] === '-prune' && words[at + 3] === '-o');

/** .what = Gives the paths that stand for all that `find` would match, and the commands that it runs on them. */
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

/** .what = Gives the arguments with which `find` would do what `fd … --exec` does, or none if it only lists. */
export const findArgsOfFd = (args: string[]): string[] => {
  const exec = args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  if (exec < 0) return [];
  const { operands, valuesOf } = readArgs(args.slice(0, exec), 'e t d E extension type max-depth exclude');
  const [pattern = '.', ...folders] = operands;
  const extensions = valuesOf('e extension').map((extension) => `*.${extension}`);
  const name = pattern === '.' ? '*' : /^[\w.-]+$/.test(pattern) ? `*${pattern}*` : UNKNOWN;
  const command = args.slice(exec + 1);
  return [
    ...folders,
    ...(extensions.length > 0 ? extensions : [name]).flatMap((glob) => ['-name', glob]),
    '-exec',
    ...command,
    ...(command.some((word) => word.includes('{')) ? [] : ['{}']),
  ];
};
