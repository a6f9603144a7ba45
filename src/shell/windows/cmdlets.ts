import { posix } from 'node:path';
import { followProgram } from '../followProgram';
import { cwdOf, resolveIn, type Scope } from '../Scope';
import { marksIn, valuesIn } from '../sources';
import { UNKNOWN, WHOLE_TREE } from '../Trace';
import { fromWindowsPath, fromWindowsWord } from './paths';

/** One argument may be a list. */
export type Argument = { values: string[]; isParameter?: boolean };

interface Call {
  /** Tells whether a switch is given, in full or shortened. */
  has: (name: string) => boolean;
  /** Gives a parameter's values, by its name or else by its position. */
  get: (name: string, position?: number) => string[];
  /** These paths are its arguments, or else are piped to it. */
  paths: string[];
  input: string[];
  scope: Scope;
  /** Follows the POSIX program that does the same, and gives its lines. */
  run: (words: string[], stdin?: string[]) => string[];
}

export const linesOf = (text: string): string[] => text.split('\n').filter(Boolean);

const listChildren = ({ has, get, paths, scope, run }: Call): string[] => {
  const [, variable] = /^env:\/?([\w*]*)$/i.exec(paths[0] ?? '') ?? [];
  if (variable !== undefined) return has('name') ? [UNKNOWN] : run(['printenv', variable || '*']);
  const names = [...get('filter', 1), ...get('include')].filter((name) => name !== '*');
  const everything = has('recurse') ? WHOLE_TREE : '*';
  return (paths.length > 0 ? paths : ['.']).flatMap((path) => {
    const isPattern = /[*?]/.test(posix.basename(path));
    const folder = isPattern ? posix.dirname(path) : path;
    const listed = names.length > 0 ? names : [isPattern ? posix.basename(path) : everything];
    const found = listed.map((name) => resolveIn(cwdOf(scope), `${folder}/${name}`));
    if (has('recurse')) for (const match of found) scope.trace.found.add(match);
    return found;
  });
};

const removeItem = (call: Call): string[] => {
  const { has, get, paths, run } = call;
  const isNarrowed = get('filter').length + get('include').length > 0;
  const targets = isNarrowed ? listChildren(call) : paths;
  const flags = has('recurse') || has('rf') || has('fr') ? ['-r'] : [];
  return run([
    'rm',
    ...flags,
    '--',
    ...targets.filter((path) => !/^(?:env|variable|alias|function):/i.test(path)),
  ]);
};

const write =
  (isAppend: boolean) =>
  ({ has, get, input, scope, run }: Call): string[] => {
    const path = fromWindowsPath(
      [...get('path', 0), ...get('filepath'), ...get('literalpath')][0] ?? '',
      scope,
    );
    const value = get('value', has('path') ? 0 : 1);
    run(['tee', ...(isAppend || has('append') ? ['-a'] : []), '--', path], value.length > 0 ? value : input);
    return [];
  };

const transfer =
  (program: string) =>
  ({ has, get, paths, scope, run }: Call): string[] => {
    const [target = '.'] = [
      ...get('newname'),
      ...get('destination', has('path') || get('path', 1).length === 0 ? 0 : 1),
    ];
    return run([program, '--', ...paths, fromWindowsPath(target, scope)]);
  };

const withoutValues = ({ input, scope }: Call): string[] =>
  input.map((line) => (valuesIn(line, scope.trace).length > 0 ? UNKNOWN : line));

// Which of the listed files or variables pass a filter is known only at run time.
const narrow = (call: Call): string[] =>
  withoutValues(call).map((line) => line.replace(/\/\*+$/, `/${UNKNOWN}`));

/** Each key is a cmdlet's name, followed by its aliases. */
const CMDLETS: Record<string, (call: Call) => string[]> = {
  'remove-item rm ri del erase rd rmdir': removeItem,
  'get-childitem gci ls dir': listChildren,
  'get-item gi resolve-path rvpa convert-path': ({ paths }) => paths,
  'get-location gl pwd': ({ scope }) => [cwdOf(scope)],
  'set-location cd sl chdir': ({ paths, run }) => run(['cd', ...paths]),
  'push-location pushd': ({ paths, run }) => run(['pushd', ...paths]),
  'pop-location popd': ({ run }) => run(['popd']),
  'join-path': ({ has, get, paths, scope }) =>
    paths.map((path) => `${path}/${fromWindowsPath(get('childpath', has('path') ? 0 : 1)[0] ?? '', scope)}`),
  'split-path': ({ has, paths, scope }) =>
    paths.map((path) => (has('leaf') ? posix.basename(path) : posix.dirname(resolveIn(cwdOf(scope), path)))),
  'get-content gc cat type': ({ paths, run }) => run(['cat', '--', ...paths]),
  'select-string sls': ({ has, get, scope, run }) =>
    has('quiet')
      ? []
      : run([
          'grep',
          has('simplematch') ? '-F' : '-E',
          ...Object.entries({
            '-i': !has('casesensitive'),
            '-v': has('notmatch'),
            '-C1': has('context'),
          }).flatMap(([option, isGiven]) => (isGiven ? option : [])),
          '--',
          get('pattern', 0).join('|'),
          ...get('path', has('pattern') ? 0 : 1).map((path) => fromWindowsPath(path, scope)),
        ]),
  'set-content out-file tee-object': write(false),
  'add-content ac': write(true),
  'clear-content clc': ({ paths, run }) => run(['truncate', '--', ...paths]),
  'new-item ni': ({ has, get, paths, run }) => {
    const isFile = /^f/i.test(get('itemtype')[0] ?? get('type')[0] ?? 'file');
    if (isFile && has('force') && !has('name')) run(['tee', '--', ...paths], get('value'));
    return has('name') ? [UNKNOWN] : paths;
  },
  'copy-item cpi copy cp': transfer('cp'),
  'move-item mi move mv rename-item ren': transfer('mv'),
  'write-output write-host echo write': ({ get, input }) =>
    get('inputobject', 0).length > 0 ? get('inputobject', 0) : input,
  'where-object where ?': narrow,
  'select-object select': (call) =>
    /^(?:name|key)$/i.test([...call.get('property', 0), ...call.get('expandproperty')].join())
      ? withoutValues(call)
      : call.input,
  'sort-object sort out-string out-host format-list format-table convertfrom-json': ({ input }) => input,
  'out-null': () => [],
  'invoke-expression iex': ({ get, input, scope }) =>
    linesOf(scope.follow([...get('command', 0), ...input].join('\n'), scope, UNKNOWN, 'powershell')),
  'start-process saps': ({ has, get, run }) =>
    run([
      ...get('filepath', 0),
      ...get('argumentlist', has('filepath') ? 0 : 1).flatMap((text) => text.split(' ')),
    ]),
};

const BY_NAME = new Map(
  Object.entries(CMDLETS).flatMap(([names, cmdlet]) => names.split(' ').map((name) => [name, cmdlet])),
);

export const isCmdlet = (name: string): boolean =>
  name.includes('-') && (BY_NAME.has(name) || /^(?:test-path|foreach-object)$/.test(name));

// Any other parameter takes a value.
const SWITCHES =
  'recurse force rf fr whatif confirm verbose file directory hidden name raw quiet append nonewline passthru leaf parent wait nonewwindow simplematch casesensitive notmatch allmatches';

const readParameters = (args: Argument[]): Pick<Call, 'has' | 'get'> => {
  const named: [name: string, values: string[]][] = [];
  const positional: string[][] = [];
  for (let at = 0; at < args.length; at++) {
    const { values, isParameter } = args[at] as Argument;
    const [, name = '', glued] = /^-+([^:]*)(?::(.*))?/s.exec(values[0] ?? '') ?? [];
    const isSwitch = ` ${SWITCHES}`.includes(` ${name.toLowerCase()}`);
    if (!isParameter) positional.push(values);
    else if (glued !== 'false')
      named.push([name.toLowerCase(), glued ? [glued] : isSwitch ? [] : (args[++at]?.values ?? [])]);
  }
  const find = (name: string): string[] | undefined => named.find(([given]) => name.startsWith(given))?.[1];
  return {
    has: (name) => find(name) !== undefined,
    get: (name, position) => (find(name)?.length ? find(name) : positional[position ?? -1]) ?? [],
  };
};

/** .what = Follows a cmdlet as the POSIX program that does the same, and any other program as itself. */
export const followCmdlet = (
  { name, args, input }: { name: string; args: Argument[]; input: string[] },
  scope: Scope,
): string[] => {
  const run: Call['run'] = (words, stdin = input) =>
    linesOf(followProgram({ words, stdin: stdin.map((line) => `${line}\n`).join('') }, scope));
  const given = args.flatMap(({ values }) => values);
  // An agent may be wrong about which shell it has.
  if (/^(?:rd|rmdir|del|erase)$/i.test(name) && given.some((word) => /^\/s$/i.test(word)))
    return run(['cmd', '/c', name, ...given]);
  const cmdlet = BY_NAME.get(name.toLowerCase());
  if (!cmdlet) {
    // The script of another shell keeps its backslashes.
    const isShell = /^(?:cmd|pwsh|powershell|bash|sh)(?:\.exe)?$/i.test(name);
    return run([name, ...given].map((word) => (isShell ? word : fromWindowsWord(word, scope))));
  }
  const { has, get } = readParameters(args);
  if (has('whatif')) return [];
  const named = [...get('literalpath'), ...get('lp'), ...(has('literalpath') ? [] : get('path', 0))];
  const paths = (named.length > 0 ? named : input).map((path) => fromWindowsPath(path, scope));
  return cmdlet({ has, get, paths, input, scope, run });
};

const METHODS: [method: RegExp, follow: (args: string[], scope: Scope) => string[]][] = [
  [
    /(?:directory|file)\]::delete$/,
    ([path = ''], scope) => [followProgram({ words: ['rm', '-r', '--', path], stdin: '' }, scope)],
  ],
  [
    /file\]::readall/,
    ([path = ''], scope) => [marksIn(followProgram({ words: ['cat', path], stdin: '' }, scope)) + UNKNOWN],
  ],
  [
    /file\]::writeall(?:text|lines)$/,
    ([path = '', stdin = ''], scope) => [followProgram({ words: ['tee', path], stdin }, scope) && ''],
  ],
  [
    /::getfolderpath$/,
    ([name = ''], { trace }) => [`${trace.home}/${name.replace(/^(?:userprofile|my)/i, '')}`],
  ],
  [/::gettemppath$/, () => ['/tmp/']],
  [/path\]::combine$/, (parts) => [parts.join('/')]],
];

/** .what = Follows a static method of .NET, such as `[IO.Directory]::Delete`. */
export const followMethod = (
  { name, args: [first = '', ...rest] }: { name: string; args: string[] },
  scope: Scope,
): string[] =>
  METHODS.find(([method]) => method.test(name.toLowerCase()))?.[1](
    [fromWindowsPath(first, scope), ...rest],
    scope,
  ) ?? [UNKNOWN];
