import { posix } from 'node:path';
import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';
import { readWrapperArgs, WRAPPERS } from './wrappers';

// Each wrapper costs a pass over the command.
const MOST_WRAPPER_WORDS = 100;

/** Counts the words before the program that a wrapper starts. Any other program gives 0. */
const wrapperLengthOf = ([name = '', ...args]: string[]): number => {
  if (/^\w+=/.test(name)) return 1;
  const wrapper = WRAPPERS.get(name);
  if (!wrapper?.isSeenByRules) return 0;
  const { has, operands } = readWrapperArgs(wrapper, args);
  return name === 'command' && has('v V') ? 0 : 1 + args.length - operands.length + (wrapper.skip ?? 0);
};

/** Spells a command as it is typed and with its quotes resolved, under each wrapper and with none. */
const spellingsOf = ({ prefix, name, args }: Command, seesPaths: boolean): string[] => {
  const words = [...prefix.filter((part) => part.type === 'Assignment'), ...(name ? [name] : []), ...args];
  const typed = words.map(({ text }) => text);
  const resolved = words.map((word) => (word.type === 'Word' ? word.value : word.text));
  const spellings: string[] = [];
  for (let at = 0, step = 1; step > 0 && at < Math.min(words.length, MOST_WRAPPER_WORDS); at += step) {
    const [program = '', ...rest] = resolved.slice(at);
    spellings.push(typed.slice(at).join(' '), [program, ...rest].join(' '));
    if (seesPaths) spellings.push([posix.basename(program), ...rest].join(' '));
    step = wrapperLengthOf([program, ...rest]);
  }
  return spellings;
};

/**
 * .what = Lists what a rule for `Bash` is held against: each simple command of a script, in each spelling.
 * .note = `isPlain` is false where only running the script would tell what it starts.
 */
export const listCommands = (
  script: string,
  { seesPaths }: { seesPaths: boolean },
): { spellings: string[]; isPlain: boolean } => {
  const found = { spellings: [] as string[], isPlain: true };
  const visit = (node: SyntaxNode): void => {
    if (/Expansion$|Substitution$|^(For|While|Case|Function|HereDoc)/.test(node.type)) found.isPlain = false;
    if (node.type === 'Command') found.spellings.push(...spellingsOf(node, seesPaths));
    forEachChild(node, visit);
  };
  visit(parse(script));
  return found;
};
