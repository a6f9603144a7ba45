// biome-ignore-all lint/suspicious/noTemplateCurlyInString: These strings hold the variables of hook commands.
import { posix, sep } from 'node:path';
import { type DeclaredCommand, type DeclaredHook, isCommand } from '../domain/DeclaredRole';
import { findRepoTop, posixRelative } from '../support/paths';

// Every agent's hooks get this variable. Claude Code fills it in for `args` and PowerShell only if it has braces.
export const PROJECT_DIR = '${CLAUDE_PROJECT_DIR}';

/** Maps each spelling of a folder in a command, such as `${ROLE_ROOT}`, to that folder's path from the project. */
export type Spellings = Map<string, string>;

export const spellingsOfVariable = (name: string, folder: string): [string, string][] => [
  [`\${${name}}`, folder],
  [`$${name}`, folder],
];

/** Gives the full paths that role code may have spelt out, as with `__dirname` or `require.resolve`. */
export const spellingsOfCheckout = (root: string): [string, string][] => {
  const top = findRepoTop(root) ?? root;
  return [
    [top, posixRelative(root, top)],
    [root, '.'],
  ];
};

const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const patternOf = (spelling: string): string => {
  const text = escapeRegex(spelling);
  if (spelling[0] === '$') return spelling.endsWith('}') ? text : String.raw`${text}(?!\w)`;
  // The folder /app is no part of /usr/app or of /application.
  return String.raw`(?<![\w.~})-])${text}(?![\w.@+-])`;
};

/** Spells a path from the project as it must stand between double quotes. */
export const spellInQuotes = (path: string, shell?: DeclaredCommand['shell']): string =>
  PROJECT_DIR + (shell === 'powershell' ? path.replace(/["$`]/g, '`$&') : path.replace(/["$`\\]/g, '\\$&'));

export const suffixOf = (folder: string): string => (folder === '.' ? '' : `/${folder}`);

/**
 * Replaces each match of a pattern, whose groups are a spelling and the path below it. `spell` gives the text as it
 * must stand between double quotes. A path may have a space, so the text is quoted as its place requires.
 */
export const fillInShell = (
  command: string,
  pattern: string,
  spell: (spelling: string, rest: string) => string,
): string => {
  const open: string[] = [];
  const tokens = new RegExp(String.raw`${pattern}|\\[^']|\$\(|["'()]`, 'g');
  const filled = command.replace(tokens, (token, spelling: string | undefined, rest: string) => {
    const within = open.at(-1);
    if (spelling) {
      // In single quotes, a bare variable is meant for an inner shell.
      if (within === "'" && /^\$\w/.test(spelling)) return token;
      const text = spell(spelling, rest);
      return within === '"' ? text : within === "'" ? `\0"${text}"\0` : `"${text}"`;
    }
    if (token === within || (token === ')' && within === '(')) open.pop();
    else if (token === '$(' && within !== "'") open.push('(');
    else if (/^["'(]$/.test(token) && within !== '"' && within !== "'") open.push(token);
    return token;
  });
  // A NUL stands where single quotes end or start again. Beside the command's own quote, neither is needed.
  return filled.replaceAll("'\0", '').replaceAll("\0'", '').replaceAll('\0', "'");
};

const expandCommand = (hook: DeclaredCommand, spellings: Spellings): DeclaredCommand => {
  const folders = [...spellings.keys()].sort((a, b) => b.length - a.length).map(patternOf);
  const path = String.raw`(${folders.join('|')})((?:[/${sep === '/' ? '' : '\\\\'}][\w.@+-]+)*)`;
  const toSuffix = (spelling: string, rest: string): string =>
    suffixOf(posix.join(spellings.get(spelling) as string, rest.replaceAll('\\', '/')));

  if (hook.args) {
    const expand = (word: string): string =>
      word.replace(new RegExp(path, 'g'), (_all, spelling, rest) => PROJECT_DIR + toSuffix(spelling, rest));
    return { ...hook, command: expand(hook.command), args: hook.args.map(expand) };
  }

  const command = fillInShell(hook.command, path, (spelling, rest) =>
    spellInQuotes(toSuffix(spelling, rest), hook.shell),
  );
  // PowerShell takes a quoted word at the start of a command for a text to print.
  const needsCall = hook.shell === 'powershell' && command[0] === '"' && hook.command[0] !== '"';
  return { ...hook, command: needsCall ? `& ${command}` : command };
};

/**
 * .what = Writes `${ROLE_ROOT}`, and each other spelling of a folder, so that it holds in every checkout.
 * .why = From here on a hook is a plain command, which no agent, runtime or view has to treat in its own way.
 */
export const expandRoleRoot = (input: {
  hooks: DeclaredHook[];
  /** This is the role's own folder, from the project. */
  folder: string;
  others?: [spelling: string, folder: string][];
}): DeclaredHook[] => {
  const others = (input.others ?? []).flatMap(([spelling, folder]): [string, string][] => [
    [spelling, folder],
    [spelling.replaceAll(sep, '/'), folder],
  ]);
  const spellings: Spellings = new Map([...others, ...spellingsOfVariable('ROLE_ROOT', input.folder)]);
  spellings.delete('/');
  const known = [...spellings.keys()];
  const namesFolder = (word: string): boolean => known.some((spelling) => word.includes(spelling));
  return input.hooks.map((hook) =>
    isCommand(hook) && (namesFolder(hook.command) || hook.args?.some(namesFolder))
      ? expandCommand(hook, spellings)
      : hook,
  );
};
