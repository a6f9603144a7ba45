import type { DeclaredCommand } from '../domain/DeclaredRole';
import { isPlain, listWords } from './listWords';
import { readArgs } from './readArgs';
import { readWrapperArgs, WRAPPERS } from './wrappers';

const ABSOLUTE = /^([/~$%`]|[A-Za-z]:[\\/])/;
const EXTENSIONS =
  '(ba|z)?sh|ps1|[cm]?[jt]sx?|py|rb|php|pl|go|rs|java|lua|jq|awk|sed|jsonl?|ya?ml|toml|ini|cfg|md|txt|log';
const RELATIVE_PATH = new RegExp(
  String.raw`^(--?[\w-]+=)?(\.\.?$|[\w.][\w.@+-]*[\\/]|[\w.-]+\.(${EXTENSIONS})$)`,
);

/** These programs find what to run in a file of the current folder. */
const TASK_RUNNERS = 'npm|pnpm|yarn|bun|make|just|task|cargo|gradle|mvn|rake|composer|pytest|tsc';
const TASK_RUNNER = new RegExp(`^(${TASK_RUNNERS})$`);
/** The first operand of these programs is a pattern or a program, unless `-f` names a file for it. The others are files. */
const TAKES_PATTERN = /^([ef]?grep|rg|jq|sed|[gm]?awk)$/;
/** Python looks for a module in the current folder first. These come with Python itself. */
const STANDARD_MODULE = /^(json\.tool|py_compile|base64|webbrowser|pip)$/;

/** A command that fails this test names no relative path and no such program, so it is not read. */
const MAY_DEPEND = new RegExp(
  String.raw`(^|[\s;&|()<>\`'"=])([\w@.+-]+[/\\]|[\w.-]+\.(${EXTENSIONS})\b|\.\.?(?![\w.])|(-\w*f|--(from-)?file|-m|cd|pwd|${TASK_RUNNERS})\b)|PWD`,
);

const isRelative = (word: string): boolean => RELATIVE_PATH.test(word);

const stepDependsOnFolder = ([program = '', ...args]: string[]): boolean => {
  const wrapper = WRAPPERS.get(program);
  // A file that only a wrapper's option names, as in `xargs -a list.txt`, counts too.
  if (wrapper?.isSeenByRules) {
    const { operands } = readWrapperArgs(wrapper, args);
    const own = args.slice(0, args.length - operands.length);
    return own.some(isRelative) || stepDependsOnFolder(operands.slice(wrapper.skip));
  }
  if (/^(\w+=|(if|then|elif|else|while|until|do)$)/.test(program)) return stepDependsOnFolder(args);
  // Their arguments are text or refs, which only look like paths.
  if (/^(echo|printf|tr|git|basename)$/.test(program)) return false;
  if (TAKES_PATTERN.test(program)) {
    const { operands, valuesOf, has } = readArgs(args, program === 'jq' ? '' : 'e f m A B C file regexp');
    const hasPattern = has('f file from-file') || valuesOf('e regexp').length > 0;
    const files = [...valuesOf('f file'), ...operands.slice(hasPattern ? 0 : 1)];
    return has('f file from-file')
      ? files.some((file) => file !== '-' && !ABSOLUTE.test(file))
      : files.some(isRelative);
  }
  if (TASK_RUNNER.test(program) && !args.slice(0, 2).some((arg) => ABSOLUTE.test(arg))) return true;
  const words = [program, ...args];
  const python = words.findIndex((word) => /(^|\/)(python[\d.]*|py|uv)$/.test(word));
  const module = python < 0 ? -1 : words.indexOf('-m', python);
  return (module > 0 && !STANDARD_MODULE.test(words[module + 1] ?? '')) || words.some(isRelative);
};

type Command = Pick<DeclaredCommand, 'command' | 'args'>;

const commandDependsOnFolder = ({ command, args }: Command): boolean => {
  if (!MAY_DEPEND.test([command, args ?? []].flat().join(' '))) return false;
  // A longer command is a script of its own, and is taken to depend on its folder.
  if (command.length > 8192) return true;
  for (const step of listWords(command, args)) {
    // After a move to a folder of its own, nothing depends on where the command began.
    if (step[0] === 'cd') return !ABSOLUTE.test(step[1] ?? '~');
    if (stepDependsOnFolder(step)) return true;
  }
  return false;
};

/** .what = Tells whether any of the commands would miss its script or its files once the agent has run `cd`. */
export const dependsOnFolder = (commands: Command[]): boolean =>
  // Plain commands go first, since one of them often settles it without the parser.
  [true, false].some((plain) =>
    commands.some((each) => isPlain(each.command) === plain && commandDependsOnFolder(each)),
  );
