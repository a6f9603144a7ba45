import { readHookCommand } from './readHookCommand';

// Text with no quote, expansion, redirect or comment has no syntax but blanks and separators.
const PLAIN = /^[\w@%+=:,./ &|;-]*$/;

export const isPlain = (command: string): boolean => PLAIN.test(command);

/**
 * .what = Gives the `steps` of a hook's command or a package script, as `readHookCommand` reads them.
 * .why = Loading the parser costs a fifth of a check, so plain text is only split. So is text that Bash cannot read.
 */
export const listWords = (command: string, args?: unknown): string[][] => {
  const words = Array.isArray(args) ? args.map(String) : undefined;
  if (isPlain([command, words].join(' '))) return words ? [[command, ...words]] : split(command);
  const { steps = [] } = readHookCommand({ command, args: words, cwd: '.', top: '$ROOT', variables: {} });
  return steps.length > 0 ? steps : split(command.replace(/["']|(?:^|\s)#.*/g, ''));
};

const split = (command: string): string[][] =>
  command.split(/[&|;()\n]+/).map((part) => part.match(/\S+/g) ?? []);
