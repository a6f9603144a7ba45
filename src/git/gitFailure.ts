import { DoubtError } from '../domain/errors';

/** names the subcommand only, as the other arguments may hold a URL or someone's text */
export const gitFailure = (input: { args: string[]; stderr: string }): DoubtError => {
  if (/spawn git ENOENT/.test(input.stderr))
    return new DoubtError('git was not found', { mend: 'install git, and put it on the PATH' });
  const subcommand = input.args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith('-'));
  return new DoubtError(`git ${subcommand} failed: ${input.stderr.trim() || 'it gave no reason'}`);
};
