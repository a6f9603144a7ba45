import { tmpdir } from 'node:os';
import { asShellPath, type Scope } from '../Scope';
import { markOfVariable, withoutMarks } from '../sources';
import { UNKNOWN, UNSET } from '../Trace';

/** Windows names its folders by these variables, and Git Bash has them too. */
export const windowsFoldersOf = (home: string): Record<string, string[]> => ({
  USERPROFILE: [home],
  APPDATA: [`${home}/AppData/Roaming`],
  LOCALAPPDATA: [`${home}/AppData/Local`],
});

const FIXED: Record<string, string> = {
  SYSTEMDRIVE: '/c',
  SYSTEMROOT: '/c/Windows',
  WINDIR: '/c/Windows',
  PROGRAMFILES: '/c/Program Files',
  'PROGRAMFILES(X86)': '/c/Program Files (x86)',
  PROGRAMDATA: '/c/ProgramData',
  HOMEDRIVE: '',
};
const SYNONYMS: Record<string, string> = { CD: 'PWD', HOMEPATH: 'HOME', USERNAME: 'USER', PSITEM: '_' };

/** Names ignore case on Windows, so they are kept in capitals. */
export const windowsVariable = (given: string, scope: Scope): string[] => {
  const { variables } = scope;
  const name = given.toUpperCase();
  const known = variables[SYNONYMS[name] ?? name] ?? FIXED[name];
  if (known !== undefined) return [known].flat();
  if (name === 'TEMP' || name === 'TMP') return [asShellPath(tmpdir())];
  if (name === 'ONEDRIVE') return [`${variables.HOME?.[0]}/OneDrive`];
  if (process.env[given]) return [markOfVariable(given, scope) + UNKNOWN];
  return [!/^[A-Z]/.test(name) || name.startsWith('PS') ? UNKNOWN : UNSET];
};

/** Writes a Windows path as a POSIX shell does. */
export const fromWindowsPath = (path: string, { trace }: Scope): string =>
  asShellPath(withoutMarks(path).replace(/^\\\\\?\\/, ''))
    .replaceAll('\\', '/')
    .replace(/^~(?=\/|$)/, () => trace.home);

/** An argument of any program is taken for a path only if it looks like one. */
export const fromWindowsWord = (word: string, scope: Scope): string =>
  /^(?:[a-z]:\\|[^\s"']*\\[^\s"']*$|~)/i.test(word) ? fromWindowsPath(word, scope) : word;
