import { type Args, readArgs } from './readArgs';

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
