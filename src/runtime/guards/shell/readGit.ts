import { readArgs } from './readArgs';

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
