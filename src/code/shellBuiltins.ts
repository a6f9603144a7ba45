import { posix } from 'node:path';
import type { Place } from './Facts';
import { asStatus, enclose, exitWith, fork, leave, type Run, type Source, within, write } from './Run';
import { areEqual, findFile, isAbove, noteAsPath, noteStarts, startsOfRegex, takeStdin } from './reading';
import { inlineSource, noteTested, openFile, pathsOf, skip } from './sources';
import { SUCCESS, startProgram } from './startProgram';
import {
  anyOf,
  concat,
  EMPTY,
  fixed,
  fixedText,
  HOLE,
  joinWith,
  knownText,
  knownTexts,
  madeFrom,
  mapText,
  spell,
  textOf,
  UNKNOWN,
  type Value,
} from './Value';

/** The state of one shell process, beside its variables. */
export interface Shell {
  run: Run;
  /** The value of `$?`. */
  status: Value;
  stopsOnError: boolean;
  hasPipefail: boolean;
  isInFunction: boolean;
  /** Follows more code in this same shell. */
  include(source: Source): Value;
}

type Builtin = (shell: Shell, args: Value[], place: Place) => Value;

const isOption = (word: Value): boolean => /^-[-a-zA-Z]+$/.test(knownText(word) ?? '');
const operandsOf = (args: Value[]): Value[] =>
  args.slice(
    Math.max(
      0,
      args.concat([EMPTY]).findIndex((word) => !isOption(word)),
    ),
  );

const printing =
  (textFor: (args: Value[], run: Run) => Value): Builtin =>
  ({ run }, args, place) => {
    write(run, run.stdout, textFor(operandsOf(args), run), place);
    return SUCCESS;
  };

const assign = (run: Run, name: string | null, value: Value): Value => {
  if (name) run.variables.assign(name, value, run.branch);
  return SUCCESS;
};

const format = ([template = EMPTY, ...values]: Value[]): Value => {
  const text = knownText(template);
  if (text === null) return template;
  const pieces = text
    .replace(/\\n/g, '\n')
    .replace(/\n$/, '')
    .split(/%[-\d.]*[a-z]/);
  // A template that is used up starts again.
  if (pieces.length === 2 && values.length > 1) return joinWith(values, '\n');
  return concat(
    pieces.flatMap((piece, at) => (at > 0 ? [values[at - 1] ?? EMPTY, textOf(piece)] : [textOf(piece)])),
  );
};

const absolute = (run: Run, path: Value = UNKNOWN): Value =>
  anyOf(pathsOf(run, path)?.map(textOf) ?? [UNKNOWN]);

/** Gives a fixed status where a test has the same outcome at every call of the hook. */
export const testOf = (run: Run, words: Value[], place: Place): Value => {
  const texts = words.map(knownText);
  for (const [at, text] of texts.entries())
    if (/^-[defLrsx]$/.test(text ?? '')) {
      noteTested(run, words[at + 1] ?? UNKNOWN);
      noteAsPath(run, words[at + 1], place);
    }
  const [first = EMPTY, second = EMPTY, third = EMPTY] = words;
  const operator = (words.length === 3 && texts[1]) || '';
  if (/^[!=]?=$/.test(operator)) noteStarts(run, first, knownTexts(third), place);
  if (operator === '=~') noteStarts(run, first, startsOfRegex(texts[2]), place);
  let holds: boolean | undefined;
  if (/^([!=]?=|-eq|-ne)$/.test(operator) && !/[*?[]/.test(texts[2] ?? ''))
    holds = areEqual(run, first, third);
  else if (/^-(gt|le)$/.test(operator)) holds = isAbove(run, first, third);
  else if (/^-(lt|ge)$/.test(operator)) holds = isAbove(run, third, first);
  else if (words.length === 2 && /^-[zn]$/.test(texts[0] ?? '') && fixedText(second) !== undefined)
    holds = areEqual(run, second, EMPTY);
  const isNegated = /^(!=|-ne|-le|-ge)$/.test(operator) || texts[0] === '-n';
  return holds === undefined ? SUCCESS : fixed(holds !== isNegated ? '0' : '1');
};

const source: Builtin = (shell, [path = UNKNOWN], place) => {
  const { run } = shell;
  const paths = path.every((option) => spell(option).includes('/')) ? pathsOf(run, path) : null;
  const isGuarded = run.isGuarded || run.stderr === 'nowhere';
  const file =
    paths && within(run, { isGuarded }, () => findFile(run, { paths, place, isFatal: shell.stopsOnError }));
  if (!file) return skip(run, null, 'language') ?? SUCCESS;
  const code = run.active.has(file) ? null : openFile(run, file, 'shell');
  if (!code) return SUCCESS;
  run.active.add(file);
  const status = enclose(run, 'returns', {}, () => shell.include(code));
  run.active.delete(file);
  return status;
};

const evaluate: Builtin = (shell, args, place) => {
  const code = joinWith(args, ' ');
  const inline = code.every((option) => spell(option)[0] !== HOLE) && inlineSource('shell', code, place);
  return inline ? shell.include(inline) : (skip(shell.run, null, 'language') ?? UNKNOWN);
};

const set: Builtin = (shell, args) => {
  const line = ` ${args.map(knownText).join(' ')}`;
  const sign = / ([-+])([a-z]*e|o errexit)/.exec(line)?.[1];
  if (sign) shell.stopsOnError = sign === '-';
  if (line.includes('pipefail')) shell.hasPipefail = !line.includes('+o pipefail');
  if (line.startsWith(' --')) shell.run.args = null;
  return SUCCESS;
};

const read: Builtin = ({ run }, args, place) => {
  const names = args.map(knownText).filter((name) => /^[a-z_]\w*$/i.test(name ?? ''));
  // It takes only one line, so it neither uses stdin up nor finds that another program has.
  const { flow } = run;
  run.flow = flow && { ...flow, spentAt: undefined };
  const line = takeStdin(run, place);
  run.flow = flow;
  const isWhole = names.length === 1 && line.every(({ is }) => is === 'input');
  for (const name of names) assign(run, name, isWhole ? line : madeFrom([line]));
  return SUCCESS;
};

const succeed: Builtin = () => SUCCESS;
const test: Builtin = ({ run }, args, place) =>
  testOf(run, knownText(args.at(-1)) === ']' ? args.slice(0, -1) : args, place);
const cd: Builtin = ({ run }, args) => assign(run, 'PWD', absolute(run, operandsOf(args)[0]));

/** What the shell does by itself, and the few programs that scripts use to find their own folder. */
export const BUILTINS = new Map<string, Builtin>(
  Object.entries({
    echo: printing((args) => joinWith(args, ' ')),
    printf: (shell, args, place) =>
      knownText(args[0]) === '-v'
        ? assign(shell.run, knownText(args[1]), format(args.slice(2)))
        : printing(format)(shell, args, place),
    pwd: printing((_, run) => run.variables.get('PWD') ?? UNKNOWN),
    dirname: printing(([path = UNKNOWN]) =>
      mapText(path, (text) => (text.includes(HOLE) ? HOLE : posix.dirname(text))),
    ),
    'realpath readlink': printing(([path], run) => absolute(run, path)),
    'cd pushd': cd,
    popd: ({ run }) => assign(run, 'PWD', UNKNOWN),
    'test [': test,
    'source .': source,
    eval: evaluate,
    set,
    'read mapfile readarray': read,
    exit: ({ run, status }, [code = status], place) => exitWith(run, code, place),
    return: ({ run, status }, [code = status], place) => leave(run, 'returns', asStatus(run, code, place)),
    exec: ({ run }, args, place) => exitWith(run, startProgram(run, args, place), place),
    command: ({ run }, args, place) =>
      startProgram(run, isOption(args[0] ?? EMPTY) ? [textOf('which'), ...args] : args, place),
    shift: ({ run }, args) => {
      run.args = run.isInLoop || args.length > 0 ? null : (run.args?.slice(1) ?? null);
      return SUCCESS;
    },
    trap: (shell, [code = EMPTY], place) =>
      fork(shell.run, [() => evaluate(shell, [code], place), () => SUCCESS], {
        isAfterError: true,
        isGuarded: true,
      }),
    false: (() => textOf('1')) as Builtin,
    ': true break continue wait unset shopt type hash umask disown let getopts export local declare readonly typeset':
      succeed,
  } satisfies Record<string, Builtin>).flatMap(([names, builtin]) =>
    names.split(' ').map((name) => [name, builtin] as const),
  ),
);
