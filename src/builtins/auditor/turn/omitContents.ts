import { type Command, type CommandArgument, forEachChild, parse, type SyntaxNode, type Word } from 'unbash';
import { applyCuts, type Cut } from '../../../support/text';

const PRINTS = /^(?:echo|printf|print|yes)$/;
const FILTERS = /^(?:g?sed|perl|[gm]?awk|[jy]q)$/;
const INTERPRETS = /^(?:python[\d.]*|node|tsx|bun|deno|perl|ruby|php)$/;
const POWERSHELL_WRITES = /^(?:(?:set|add)-content|out-file)$/;
const WRITES = /^(?:tee|sponge|dd|patch|apply|apply_?patch)$/;
const SHELLS = /^(?:(?:ba|z|da)?sh|ssh|eval|pwsh|powershell(?:\.exe)?|-l?c)$/;
const IN_PLACE = /^(?:-[a-z0]{0,4}i(?:\..*)?|--in-?place.*|inplace)$/;
const CODE_WRITES = /write|append|dump|\bopen\(.{1,256}, ?\\?["'][wa]/i;

const wordsOf = ({ name, args }: Command): CommandArgument[] => (name ? [name, ...args] : []);

/** A program may stand behind any wrapper, so each bare word may be the program. */
const findProgram = (command: Command, program: RegExp): number =>
  wordsOf(command).findIndex(({ text }) => program.test(text.slice(text.lastIndexOf('/') + 1).toLowerCase()));

const runs = (command: Command, program: RegExp): boolean => findProgram(command, program) >= 0;

const takesScript = (command: Command): boolean => runs(command, SHELLS);

/** Tells whether a redirect or a program puts what it is given in a file. */
const writesText = (node: SyntaxNode): boolean => {
  if (node.type === 'Command') return runs(node, WRITES) || runs(node, POWERSHELL_WRITES);
  if (node.type !== 'Redirect' || !node.operator.includes('>')) return false;
  const isStderr = node.descriptor?.type === 'FileDescriptor' && node.descriptor.value === 2;
  return !isStderr && !/^(?:\d|-|\/dev\/(?:null|std\w+|tty))$/.test(node.target?.value ?? '');
};

/** .what = Finds where a command spells out text for a file. `isWritten` says that what it prints may end up in one. */
const contentWordsOf = (command: Command, isWritten: boolean): { pos: number; end: number }[] => {
  const words = wordsOf(command);
  const printed = isWritten && runs(command, PRINTS) ? words.slice(findProgram(command, PRINTS) + 1) : [];
  const [first] = printed;
  if (first) return [{ pos: first.pos, end: (printed.at(-1) ?? first).end }];

  const edits = runs(command, FILTERS) && (isWritten || words.some(({ text }) => IN_PLACE.test(text)));
  const isCode = runs(command, INTERPRETS);
  const isAllText =
    edits || (isWritten && isCode) || runs(command, POWERSHELL_WRITES) || runs(command, /^apply_?patch$/);
  return words.filter(({ text }, at) => {
    // PowerShell pipes a bare string, and sed's script needs no quotes.
    if (!/["']/.test(text)) return edits && /^s(\W).*\1.*\1\w*$/.test(text.slice(0, 1000));
    return at === 0 ? isWritten && /^@?["'][^$]/.test(text) : isAllText || (isCode && CODE_WRITES.test(text));
  });
};

const OMITTED = '…';
// The parser's time is quadratic in heredocs and substitutions, and only the start of a command is kept anyway.
const MAX_PARSED_LENGTH = 100_000;
const MAX_OPENINGS = 1000;
const MAX_DEPTH = 200;

const cutOf = ({ pos, end }: Omit<Cut, 'text'>, text = OMITTED): Cut => ({ pos, end, text });

const listNodes = (node: SyntaxNode, nodes: SyntaxNode[] = [], depth = 0): SyntaxNode[] => {
  nodes.push(node);
  // A script inside backticks that had to be unescaped counts its positions from its own start.
  const isApart = node.type === 'CommandExpansion' && node.text[0] === '`';
  if (depth < MAX_DEPTH && !isApart) forEachChild(node, (child) => void listNodes(child, nodes, depth + 1));
  return nodes;
};

/** A quoted word may be a script of its own, as after `bash -c` or `ssh`. */
const cutsInScript = (word: Word, isWritten: boolean): Cut[] => {
  if (word.value.length >= word.text.length || !/\s/.test(word.value)) return [];
  const kept = omitFromScript(word.value, isWritten);
  return kept === word.value ? [] : [cutOf(word, `'${kept}'`)];
};

const cutsOfInput = (node: SyntaxNode, isWritten: boolean): Cut[] => {
  if (node.type === 'HereDoc' && node.body.text) return [cutOf(node.body, `${OMITTED}\n`)];
  if (!isWritten) return [];
  if (node.type === 'HereString' && node.target) return [cutOf(node.target)];
  if (node.type === 'CommandExpansion' && node.text[0] === '`') return [cutOf(node)];
  return [];
};

const omitFromScript = (script: string, isOutputWritten: boolean): string => {
  const tree = parse(script);
  const nodes = listNodes(tree);
  // What follows a syntax error is not understood, and may be anything.
  const unread = (tree.errors ?? []).slice(0, 1).map(({ pos }) => cutOf({ pos, end: script.length }));
  // Text reaches a file by way of functions, groups and `exec`, so one write puts all of a script's text in question.
  const isWritten = isOutputWritten || unread.length > 0 || nodes.some(writesText);
  const commands = nodes.filter((node) => node.type === 'Command');
  const functions = new Set(nodes.flatMap((node) => (node.type === 'Function' ? [node.name.value] : [])));
  const calls = isWritten ? commands.filter(({ name }) => name && functions.has(name.value)) : [];
  const cuts = [
    ...unread,
    ...nodes.flatMap((node) => cutsOfInput(node, isWritten)),
    ...commands.flatMap((command) => contentWordsOf(command, isWritten)).map((words) => cutOf(words)),
    ...calls.flatMap(({ args }) => args.map((arg) => cutOf(arg))),
    ...commands
      .filter(takesScript)
      .flatMap(({ args }) =>
        args.flatMap((arg) => (arg.type === 'Word' ? cutsInScript(arg, isWritten) : [])),
      ),
  ];

  const omitted = cuts.map(({ pos, end }) => script.slice(pos, end)).join(' ');
  const variables = new Set(omitted.match(/(?<=\$\{?)\w+/g));
  for (const node of nodes) {
    if (node.type === 'Assignment' && variables.has(node.name)) cuts.push(cutOf(node.value));
    if (node.type === 'For' && variables.has(node.name.value))
      cuts.push(...(node.wordlist ?? []).map((word) => cutOf(word)));
  }

  return applyCuts(script, cuts);
};

/** .what = Puts `…` in place of each heredoc's body, and of the text that a command puts in files. */
export const omitContents = (command: string): string => {
  const openings = [...command.slice(0, MAX_PARSED_LENGTH).matchAll(/[$<>]\(|<</g)];
  const limit = openings[MAX_OPENINGS]?.index ?? MAX_PARSED_LENGTH;
  if (command.length <= limit) return omitFromScript(command.replaceAll('\r\n', '\n'), false);
  // The redirect may be in the part that is cut off, and no rule recognises half of a key.
  const start = command.slice(0, limit).replace(/\s\S{0,4096}$/, '');
  return `${omitFromScript(start.replaceAll('\r\n', '\n'), true)}${OMITTED}`;
};
