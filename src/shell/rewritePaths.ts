import { posix } from 'node:path';
import { forEachChild, parse, type SyntaxNode, type Word } from 'unbash';
import { applyCuts, type Cut } from '../support/text';

/** The word after such a flag is read by another shell, which would split it anew. */
const isCodeFlag = (arg: SyntaxNode | undefined): boolean =>
  arg?.type === 'Word' && /^-[elux]*c$/.test(arg.text);

/** Lists the words that the shell splits at spaces, and in which a command names its files. */
const listWordsOf = (command: string): Word[] => {
  const words: Word[] = [];
  const visit = (node: SyntaxNode): void => {
    const own =
      node.type === 'Command'
        ? [node.name, ...node.args.filter((_arg, at) => !isCodeFlag(node.args[at - 1]))]
        : [node.type === 'Redirect' && node.target, node.type === 'TestUnary' && node.operand];
    // Within backticks, a word's text may differ from what stands at its place.
    for (const word of own)
      if (word && word.type === 'Word' && command.slice(word.pos, word.end) === word.text) words.push(word);
    forEachChild(node, visit);
  };
  visit(parse(command));
  return words;
};

/** Gives the cuts that put a word's bare variables in quotes. */
const quoteVariables = (word: Word, names: string[]): Cut[] => {
  const bare = (word.parts ?? []).filter(({ text }) => names.includes(/^\$\{?(\w+)/.exec(text)?.[1] ?? ''));
  // PowerShell ends a word at its closing quote, so a plain path is quoted as a whole.
  const isPlain = /^\$(\w+|\{\w+\})[\w./@+-]*$/.test(word.text);
  return (isPlain && bare.length > 0 ? [word] : bare).map(({ pos, end, text }) => ({
    pos,
    end,
    text: `"${text}"`,
  }));
};

/**
 * .what = Rewrites a command so that `paths` start at the variable `root`, and each of `variables` stands in quotes.
 * .note = It does not look into the text after `sh -c`, so callers check the result.
 */
export const rewritePaths = (input: {
  command: string;
  paths: string[];
  root: string;
  variables: string[];
}): string => {
  const { command, paths, root, variables } = input;
  const cuts = listWordsOf(command).flatMap((word): Cut[] => {
    const path = posix.normalize(word.value.replace(/^(\$PWD|\$\{PWD\}|\$\(pwd\))\//, ''));
    // PowerShell, which runs Claude Code's hooks on some machines, needs the braces.
    return paths.includes(path) && !/[$`"\\*?[{]/.test(path)
      ? [{ pos: word.pos, end: word.end, text: `"\${${root}}/${path}"` }]
      : quoteVariables(word, variables);
  });
  return applyCuts(command, cuts);
};
