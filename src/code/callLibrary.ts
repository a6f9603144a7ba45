import { posix } from 'node:path';
import { type Call, callFunctions, callUnknown, firstText, isStdin, readStdin } from './Call';
import type { Place } from './Facts';
import type { Frame } from './Frame';
import { FOREIGN, followImport } from './followImport';
import { exitWith, type Run, type Sink, write } from './Run';
import { countArguments, fixedArguments, readVariable } from './reading';
import { noteTested, pathsOf } from './sources';
import { startChild } from './startChild';
import {
  anyOf,
  EMPTY,
  fixed,
  HOLE,
  joinWith,
  knownText,
  madeFrom,
  mapText,
  type Option,
  recordOf,
  spell,
  textOf,
  toJson,
  UNKNOWN,
  type Value,
} from './Value';

const library = (name: string): Value => [{ is: 'library', name }];
const folderOf = ({ variables }: Run): Value => variables.get('PWD') ?? UNKNOWN;

export const joinPaths = (parts: Value[]): Value =>
  mapText(joinWith(parts, '/'), (path) =>
    path.includes(HOLE) ? HOLE : posix.normalize(path.replace(/^.*\/\//, '/')),
  );

/** Gives the value of a library's member, where that is a variable or an argument of the process. */
export const readLibrary = ({ run }: Frame, name: string, place: Place): Value => {
  const variable = /^(?:os\.environ|(?:process|Bun)\.env)\.(\w+)$/.exec(name)?.[1];
  if (variable) return readVariable(run, variable, place) ?? UNKNOWN;
  const [, owner, index] = /^(sys|process|Bun)\.argv\.(\d)$/.exec(name) ?? [];
  const position = Number(index) - (owner === 'sys' ? 0 : 1);
  if (position > 0) return readVariable(run, String(position), place) ?? fixed('');
  if (/^(process|Bun)\.argv\.length$/.test(name)) return countArguments(run, place, 2);
  if (name === 'typing.TYPE_CHECKING') return fixed('false');
  if (name === 'sys.executable' || name === 'process.execPath')
    return textOf(name[0] === 's' ? 'python' : 'node');
  return library(name.replace(/\.(default|promises)$/, ''));
};

const sinkOf = (run: Run, stream: Value | undefined): Sink => {
  const names = (stream ?? [])
    .map((option) => (option.is === 'library' ? option.name : spell(option)))
    .join(' ');
  if (/stderr|^2$/.test(names)) return run.stderr;
  return !stream || /stdout|^1$/.test(names) ? run.stdout : 'file';
};

const print = ({ frame: { run }, place }: Call, stream: Value | undefined, value: Value = EMPTY): Value => {
  write(run, sinkOf(run, stream), value, place);
  return EMPTY;
};

const exit = (call: Call): Value => {
  const { frame, args, place } = call;
  const [status = anyOf([EMPTY, ...frame.interpreter.exitCodes])] = args;
  // Given a text, Python prints it and exits with 1.
  if (!status.some((option) => /[a-z] /i.test(spell(option)))) return exitWith(frame.run, status, place);
  print(call, textOf('2'), status);
  return exitWith(frame.run, textOf('1'), place);
};

const useStdin = (call: Call, name: string): Value => {
  if (/\.(read\w*|text|json|toArray|bytes)$/.test(name)) return readStdin(call);
  if (!/\.(on|once|addListener)$/.test(name)) return library('process.stdin');
  if (firstText(call) === 'error') callUnknown(call, { isAfterError: true });
  else callFunctions(call.args[1], [readStdin(call)]);
  return library('process.stdin');
};

const openFile = (call: Call, name: string): Value => {
  const [path = EMPTY, mode = call.named.get('mode')] = call.args;
  if (path.some(isStdin) || /^(0|\/dev\/stdin)$/.test(knownText(path) ?? '')) return readStdin(call);
  call.frame.run.facts.looksAround = true;
  if (name.endsWith('open') && /[wax]/.test(knownText(mode) ?? '')) call.frame.run.facts.hasEffects = true;
  return callUnknown(call);
};

const promise = ({ args }: Call): Value => {
  const results: Value[] = [];
  const settle = (into: Value[]): Value => [
    {
      is: 'function',
      call: ([value = EMPTY]) => {
        into.push(value);
        return EMPTY;
      },
    },
  ];
  callFunctions(args[0], [settle(results), settle([])]);
  return results.length > 0 ? anyOf(results) : UNKNOWN;
};

const affect = (call: Call): Value => {
  call.frame.run.facts.hasEffects = true;
  return callUnknown(call);
};

const parseJson = (call: Call): Value => {
  const [value = UNKNOWN] = call.args;
  if (value.some(isStdin)) return readStdin(call);
  return anyOf(value.map((option) => (option.is === 'input' ? [option] : madeFrom([[option]]))));
};

const readEnvironment = (call: Call): Value => {
  const name = firstText(call);
  return (name && readVariable(call.frame.run, name, call.place)) || UNKNOWN;
};

const lengthOf = (call: Call): Value =>
  call.args[0]?.every((option) => option.is === 'library' && option.name === 'sys.argv')
    ? countArguments(call.frame.run, call.place, 1)
    : callUnknown(call);

const hasArgument = (call: Call): Value => {
  const [given, wanted] = [fixedArguments(call.frame.run, call.place), firstText(call)];
  return given && wanted ? fixed(String(given.includes(wanted))) : UNKNOWN;
};

const absolute = ({ frame, args }: Call): Value => joinPaths([folderOf(frame.run), ...args]);

const writeStream = (call: Call, name: string): Value => {
  print(call, library(name), call.args[0]);
  // Node calls back once the text is written.
  return callFunctions(call.args[1], []);
};

const changeFolder = (call: Call): Value => {
  const { run } = call.frame;
  run.variables.assign('PWD', absolute(call), run.branch);
  return EMPTY;
};

const addToSearchPath = ({ frame, args }: Call): Value => {
  frame.interpreter.searchPath.push(...(pathsOf(frame.run, args.at(-1) ?? UNKNOWN) ?? [null]));
  return EMPTY;
};

const log = (call: Call, name: string): Value => {
  if (/\.(warn\w*|error|critical|exception|print_exc)$/.test(name))
    print(call, textOf('2'), madeFrom(call.args));
  else affect(call);
  return library('logging');
};

/** What the calls of the two standard libraries mean for a hook. The first row that matches a name applies. */
// biome-ignore format: one row for each kind of call
const CALLS: [name: RegExp, follow: (call: Call, name: string) => Value][] = [
  [/^print$/, (call) => print(call, call.named.get('file'), joinWith(call.args, ' '))],
  [/^console\.(log|info|debug|error|warn)$/, (call, name) => print(call, /error|warn/.test(name) ? textOf('2') : undefined, joinWith(call.args, ' '))],
  [/^(sys|process)\.std(out|err)\b.*\.(write\w*|end)$/, writeStream],
  [/^(fs\.(write|append)(File)?(Sync)?|(os|Bun)\.write)$/, (call) => print(call, call.args[0], call.args[1])],
  [/^json\.dump$/, (call) => print(call, call.args[1] ?? call.named.get('fp'), toJson(call.args[0] ?? EMPTY))],
  [/^(json\.dumps|JSON\.stringify)$/, ({ args }) => toJson(args[0] ?? EMPTY)],
  [/^(json\.loads?|JSON\.parse|stream\/consumers\.\w+)$/, parseJson],
  [/^((sys|process|Deno)\.exit|os\._exit|exit|quit|SystemExit)$/, exit],
  [/^(sys|process|Bun|Deno)\.stdin\b/, useStdin],
  [/^(input|fileinput\.input)$/, readStdin],
  [/^(open|(io|os)\.(fd)?open|fs\.(readFile|read|open)(Sync)?|Bun\.file)$/, openFile],
  [/^(os\.getenv|(os\.environ|Deno\.env)\.get)$/, readEnvironment],
  [/^(subprocess\.(run|call|check_\w+|Popen|getoutput)|os\.(system|popen)|child_process\.(exec|spawn)\w*|Bun\.spawn\w*)$/, startChild],
  [/^len$/, lengthOf],
  [/^(sys|process|Bun)\.argv\.(has|includes)$/, hasArgument],
  [/^require$/, ({ frame, args, at }) => followImport(frame, { from: args[0] ?? UNKNOWN, by: 'require', at })],
  [/^module\.createRequire$/, () => library('require')],
  [/^Promise$/, promise],
  [/^(str|String|os\.fspath|asyncio\.run|util\.promisify|Promise\.resolve|Object\.freeze|Buffer\.from|url\.(fileURLToPath|pathToFileURL)|textwrap\.dedent)$/, ({ args }) => args[0] ?? EMPTY],
  [/^(typing\.cast)$/, ({ args }) => args[1] ?? UNKNOWN],
  [/^dict$/, ({ args, named }) => args[0] ?? recordOf(Object.fromEntries(named))],
  [/^Buffer\.concat$/, ({ args }) => joinWith((args[0] ?? []).flatMap((option) => (option.is === 'list' ? option.items : [UNKNOWN])), '')],
  [/^(os\.getcwd|process\.cwd|pathlib\.Path\.cwd)$/, ({ frame }) => folderOf(frame.run)],
  [/^(os|process)\.chdir$/, changeFolder],
  [/^((os\.)?path\.(join|normpath|normalize)|pathlib\.(Pure)?Path)$/, ({ args }) => (args.length === 1 && args[0]?.some(({ is }) => is === 'input') ? args[0] : joinPaths(args))],
  [/^(os\.path\.(abs|real)path|path\.resolve)$/, absolute],
  [/^(os\.)?path\.dirname$/, ({ args }) => joinPaths([args[0] ?? UNKNOWN, textOf('..')])],
  [/^(url\.)?URL$/, ({ args }) => (args[1] ? joinPaths([args[1], textOf('..'), args[0] ?? UNKNOWN]) : UNKNOWN)],
  [/^(os\.path\.(exists|isfile|isdir)|fs\.(exists|access|stat)(Sync)?)$/, ({ frame, args }) => noteTested(frame.run, args[0] ?? UNKNOWN)],
  [/^sys\.path\.(insert|append)$/, addToSearchPath],
  [/^(setTimeout|process\.(on|once)|signal\.signal)$/, (call) => callUnknown(call, { isAfterError: true })],
  // A logger writes to stderr unless it is told otherwise.
  [/^(logging|traceback)\./, log],
  [/^(fetch|(https?|httpx|requests|urllib|net|socket|sqlite3?|shutil\.(?!which))\b.*|os\.(makedirs|mkdir|remove|rename|replace|unlink|chmod)|fs\.(?!read|l?stat|realpath)\w+)$/, affect],
];

const rows = new Map<string, (typeof CALLS)[number] | undefined>();

const MAY_DO_ANYTHING =
  /^(eval|exec|getattr|globals|__import__|os\.exec\w+|child_process\.fork|contextlib\.redirect_\w+|(Bun|Deno|vm|worker_threads)\..*)$/;

const holdsStdin = (option: Option): boolean =>
  isStdin(option) || (option.is === 'record' && Boolean(option.keys.get('input')?.some(isStdin)));

/** .what = Follows a call of something that the script does not define. */
export const callLibrary = (call: Call, name: string): Value => {
  const { facts } = call.frame.run;
  if (!rows.has(name))
    rows.set(
      name,
      CALLS.find(([pattern]) => pattern.test(name)),
    );
  const follow = rows.get(name)?.[1];
  if (follow) return follow(call, name);
  if (name[0] === FOREIGN || MAY_DO_ANYTHING.test(name))
    Object.assign(facts, { isPartial: true, hasEffects: true });
  // A reader that is wrapped around stdin stands for stdin.
  return call.args.flat().some(holdsStdin) ? library('process.stdin') : callUnknown(call);
};
