import type { Command, CommandArgument, SyntaxNode } from 'unbash';

const PRINTS = /^(?:echo|printf|print|yes)$/;
const FILTERS = /^(?:g?sed|perl|[gm]?awk|[jy]q)$/;
const INTERPRETS = /^(?:python[\d.]*|node|tsx|bun|deno|perl|ruby|php)$/;
const POWERSHELL_WRITES = /^(?:(?:set|add)-content|out-file)$/;
const WRITES = /^(?:tee|sponge|dd|patch|apply|apply_?patch)$/;
const SHELLS = /^(?:(?:ba|z|da)?sh|ssh|eval|pwsh|powershell(?:\.exe)?|-l?c)$/;
const IN_PLACE = /^(?:-[a-z0]{0,4}i(?:\..*)?|--in-?place.*|inplace)$/;
const CODE_WRITES = /write|append|dump|\bopen\(.{1,256}, ?\\?["'][wa]/i;

const wordsOf = ({ name, args }: Command): CommandArgument[] => (name ? [name, ...args] : []);

/** a program may stand behind any wrapper, so each bare word counts as one */
const findProgram = (command: Command, program: RegExp): number =>
  wordsOf(command).findIndex(({ text }) => program.test(text.slice(text.lastIndexOf('/') + 1).toLowerCase()));

const runs = (command: Command, program: RegExp): boolean => findProgram(command, program) >= 0;

export const takesScript = (command: Command): boolean => runs(command, SHELLS);

/** whether a redirect or a program puts what it is given in a file */
export const writesText = (node: SyntaxNode): boolean => {
  if (node.type === 'Command') return runs(node, WRITES) || runs(node, POWERSHELL_WRITES);
  if (node.type !== 'Redirect' || !node.operator.includes('>')) return false;
  const isStderr = node.descriptor?.type === 'FileDescriptor' && node.descriptor.value === 2;
  return !isStderr && !/^(?:\d|-|\/dev\/(?:null|std\w+|tty))$/.test(node.target?.value ?? '');
};

/** .what = where a command spells out text for a file; `isWritten` says that what it prints may end up in one */
export const contentWordsOf = (command: Command, isWritten: boolean): { pos: number; end: number }[] => {
  const words = wordsOf(command);
  const printed = isWritten && runs(command, PRINTS) ? words.slice(findProgram(command, PRINTS) + 1) : [];
  const [first] = printed;
  if (first) return [{ pos: first.pos, end: (printed.at(-1) ?? first).end }];

  const edits = runs(command, FILTERS) && (isWritten || words.some(({ text }) => IN_PLACE.test(text)));
  const isCode = runs(command, INTERPRETS);
  const isAllText =
    edits || (isWritten && isCode) || runs(command, POWERSHELL_WRITES) || runs(command, /^apply_?patch$/);
  return words.filter(({ text }, at) => {
    // PowerShell pipes a bare string, and sed's script needs no quotes
    if (!/["']/.test(text)) return edits && /^s(\W).*\1.*\1\w*$/.test(text.slice(0, 1000));
    return at === 0 ? isWritten && /^@?["'][^$]/.test(text) : isAllText || (isCode && CODE_WRITES.test(text));
  });
};
