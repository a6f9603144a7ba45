import { followProgram } from '../followProgram';
import { cwdOf, locate, recordChange, resolveIn, type Scope } from '../Scope';
import { spend, UNKNOWN } from '../Trace';
import { fromWindowsPath, fromWindowsWord, windowsVariable } from './paths';

const TOKEN = /\d?>&\d|\d?>>?|&&?|\|\|?|[\n()]|(?:"[^"\n]*"?|\^[\s\S]|[^\s"^&|<>()])+/g;

const expand = (token: string, scope: Scope): string => {
  const word = token
    .replace(/%([a-z_][\w()]*)%|%%?(?:~[a-z]*)?([a-z\d])\b/gi, (_all, name?: string, letter?: string) =>
      (name ? windowsVariable(name, scope) : (scope.variables[`%${letter}`] ?? [UNKNOWN])).join(' '),
    )
    .replace(/\^([\s\S])|"/g, '$1');
  spend(scope.trace, word.length);
  return word;
};

/** Rewrites a command of cmd.exe as the POSIX program that does the same. */
const asPosix = ([program = '', ...args]: string[], scope: Scope): string[] => {
  const isSwitch = (arg: string): boolean => /^(?:\/\/?[a-z?](?::\S*)?)+$/i.test(arg);
  const has = (letter: string): boolean =>
    args.some((arg) => isSwitch(arg) && arg.toLowerCase().includes(`/${letter}`));
  const paths = args.filter((arg) => !isSwitch(arg)).map((arg) => fromWindowsPath(arg, scope));
  switch (program.toLowerCase()) {
    case 'rd':
    case 'rmdir':
      return has('s') ? ['rm', '-r', '--', ...paths] : [];
    case 'del':
    case 'erase':
      // Given a folder, it deletes the files in it.
      if (has('s')) for (const path of paths) scope.trace.found.add(resolveIn(cwdOf(scope), path));
      return ['rm', '-r', '--', ...paths];
    case 'cd':
    case 'chdir':
    case 'pushd':
      return paths.length > 0 ? ['cd', paths.join(' ')] : [];
    case 'type':
      return ['cat', '--', ...paths];
    case 'findstr':
      return ['grep', '--', ...paths];
    case 'copy':
    case 'xcopy':
      return ['cp', '--', ...paths];
    case 'move':
    case 'ren':
      return ['mv', '--', ...paths];
    default:
      return [program, ...args].map((word) => fromWindowsWord(word, scope));
  }
};

/** Gives the command that `if`, `for`, `call` and their like lead to. */
const withoutKeywords = (words: string[], scope: Scope): string[] => {
  let at = 0;
  for (;;) {
    const word = words[at]?.toLowerCase();
    if (word === 'if') {
      while (/^(?:\/i|not)$/i.test(words[at + 1] ?? '')) at++;
      at += /^(?:exist|defined|errorlevel)$/i.test(words[at + 1] ?? '') ? 3 : 2;
    } else if (word === 'do' || word === 'else' || word === 'call') at++;
    else break;
  }
  const [, name, value = ''] = /^set (\w+)=(.*)/is.exec(words.slice(at).join(' ')) ?? [];
  if (name) scope.variables[name.toUpperCase()] = [value];
  return name ? [] : words.slice(at);
};

/** .what = Records what a line of cmd.exe would run and change, taking every branch, and gives what it would print. */
export const followCmd = (source: string, scope: Scope, stdin: string): string => {
  spend(scope.trace, source.length);
  let [printed, input] = ['', stdin];
  let tokens: string[] = [];
  for (const token of [...(source.match(TOKEN) ?? []), '\n']) {
    if (!/^[&|\n()]/.test(token)) {
      tokens.push(token.replace(/^@/, ''));
      continue;
    }
    const isRedirect = (at: number): boolean => /^\d?>/.test(tokens[at] ?? '');
    const isTarget = (at: number): boolean => /^\d?>>?$/.test(tokens[at - 1] ?? '');
    const words = tokens
      .filter((_, at) => !isRedirect(at) && !isTarget(at))
      .map((word) => expand(word, scope));
    let output = followProgram({ words: asPosix(withoutKeywords(words, scope), scope), stdin: input }, scope);
    tokens.forEach((target, at) => {
      if (!isTarget(at) || tokens[at - 1]?.[0] === '2') return;
      const path = locate(cwdOf(scope), fromWindowsPath(expand(target, scope), scope));
      recordChange({ path, how: 'write', isEdit: tokens[at - 1]?.endsWith('>>'), content: output }, scope);
      output = '';
    });
    if (token !== '|') printed += output;
    [input, tokens] = [token === '|' ? output : stdin, []];
  }
  return printed;
};
