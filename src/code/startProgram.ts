import { posix } from 'node:path';
import { findScript } from '../shell/findScript';
import { readPackageManager } from '../shell/packageScripts';
import { readArgs } from '../shell/readArgs';
import type { Place } from './Facts';
import { findManifest } from './followImport';
import { followJq } from './followJq';
import {
  ACTS,
  CHECK_NAME,
  CHECKS,
  LAUNCHER,
  LOOKS,
  NAMES_ONLY,
  PASSES_ON,
  REPORTS_ON_STDERR,
  SCRIPT_RUNNERS,
  SHELLS,
} from './programs';
import { asStatus, type Language, type Run, within, write } from './Run';
import { findFile, noteAsPath, noteStarts, startsOfRegex, takeStdin } from './reading';
import { inlineSource, pathsOf, sourceOf } from './sources';
import {
  anyOf,
  checkIn,
  HOLE,
  isWholeInput,
  knownText,
  madeFrom,
  OUTPUT,
  spell,
  textOf,
  UNKNOWN,
  type Value,
} from './Value';

export const SUCCESS = textOf('0');

interface Start {
  run: Run;
  /** These start at the program's name, after any launcher. */
  words: Value[];
  /** The same as texts, with the folder taken off the name. */
  texts: string[];
  launcher: string;
  place: Place;
}

const print = ({ run, place }: Start, value: Value): Value => {
  write(run, run.stdout, value, place);
  return SUCCESS;
};

const jq = (start: Start): Value => {
  const { run, words, texts, place } = start;
  const [variables, operands, options] = [new Map<string, Value>(), [] as Value[], [] as string[]];
  for (let at = 1; at < words.length; at++) {
    const text = texts[at] as string;
    if (/^--(arg|argjson|slurpfile|rawfile)$/.test(text)) {
      variables.set(texts[at + 1] ?? '', text === '--arg' ? (words[at + 2] ?? UNKNOWN) : UNKNOWN);
      at += 2;
    } else if (/^--?[a-z]/i.test(text)) options.push(text);
    else operands.push(words[at] as Value);
  }
  const { has } = readArgs(options);
  const input = has('n null-input version') || operands.length > 1 ? UNKNOWN : takeStdin(run, place);
  run.facts.looksAround ||= operands.length > 1;
  const [filter = textOf('.')] = operands;
  if (has('f from-file indent') || filter.length > 1) return print(start, UNKNOWN);
  const context = { input: has('R raw-input s slurp') ? madeFrom([input]) : input, variables, place };
  return print(
    start,
    followJq(
      run,
      filter
        .map(spell)
        .join('')
        .replace(/[.\w]*\0[.\w\0]*/g, '$_'),
      context,
    ),
  );
};

const cat = (start: Start): Value => {
  const files = readArgs(start.texts.slice(1)).operands.filter(
    (file) => file !== '-' && file !== '/dev/stdin',
  );
  if (files.length === 0) return print(start, takeStdin(start.run, start.place));
  start.run.facts.looksAround = true;
  return print(start, files.every((file) => /\.(md|txt|log)$/.test(file)) ? textOf(OUTPUT) : UNKNOWN);
};

const PATH_ENTRY: Value = [{ is: 'input', path: ['*', 'entry', 'file_path'] }];

/** Scripts that do without jq cut the path's entry out with `grep -o`, and then take its key off with sed or cut. */
const pickPath = ({ run, texts }: Start, input: Value): Value | undefined => {
  const line = texts.join(' ');
  if (input.length !== 1 || line.includes(HOLE) || line.includes(run.top)) return undefined;
  if (input.every(isWholeInput)) return /^grep -E?oE? "file_path"/.test(line) ? PATH_ENTRY : undefined;
  return input[0] === PATH_ENTRY[0] && /^(sed|cut -d ?") /.test(line) && !/[;|].*[;|]| -e /.test(line)
    ? [{ is: 'input', path: ['*', 'file_path'] }]
    : undefined;
};

/** A program such as grep reads stdin where it is given no file, and its pattern may pick a field out of the JSON. */
const look = (start: Start): Value => {
  const { run, texts, place } = start;
  const { operands, has } = readArgs(texts.slice(1), 'n c d f m A B C');
  const takesPattern = /^(e?grep|sed|awk)$/.test(texts[0] ?? '');
  const isFilter = run.stdin !== 'agent' || (takesPattern && !has('r R n c f') && operands.length === 1);
  const input = isFilter ? takeStdin(run, place) : UNKNOWN;
  const hasFile = texts[0] !== 'tr' && operands.length > (takesPattern && !has('f') ? 1 : 0);
  // The value of an option may have been taken for a file.
  const isUnsure = has(texts[0] === 'awk' ? 'v F' : 'e') || operands.includes('-');
  run.facts.takesInput ||=
    /^(head|tail|tr|e?grep|sed|awk)$/.test(texts[0] ?? '') && run.stdin === 'agent' && (!hasFile || isUnsure);
  run.facts.looksAround ||= !NAMES_ONLY.test(texts[0] ?? '') && (hasFile || input === UNKNOWN);
  if (texts[0] === 'basename') noteAsPath(run, start.words[1], place);
  if (takesPattern && input.some(isWholeInput))
    for (const [, key = ''] of texts.join(' ').matchAll(/"(\w+)\\?"(?=:| ?\*|\\s|\[)/g))
      run.facts.reads.push({ place, path: ['*', key] });
  if (/grep$/.test(texts[0] ?? '') && operands.length === 1)
    noteStarts(run, input, startsOfRegex(operands[0]), place);
  if (/grep$/.test(texts[0] ?? '') && texts.some((text) => /^-[a-zA-Z]*q/.test(text))) return SUCCESS;
  const made = pickPath(start, input) ?? madeFrom([input]);
  return print(
    start,
    made !== UNKNOWN || input.some((option) => spell(option)[0] === '{') ? made : textOf(OUTPUT),
  );
};

const check = (start: Start, isOnStderr = REPORTS_ON_STDERR.test(start.texts.join(' '))): Value => {
  const { run, launcher, texts, place } = start;
  const command = launcher + texts.map((text) => (/^[\w./:=@-]+$/.test(text) ? text : '…')).join(' ');
  run.facts.looksAround = true;
  write(run, isOnStderr ? run.stderr : run.stdout, [{ is: 'text', text: OUTPUT, check: command }], place);
  // Make and tsc fail with status 2, which counts as soon as their report is on stderr.
  const mayRefuse =
    /^make|tsc|type/.test(command) &&
    (run.stdout === 'stderr' || (command.startsWith('make') && run.stderr === 'stderr'));
  return asStatus(run, anyOf([SUCCESS, mayRefuse ? UNKNOWN : textOf('1')]), place);
};

/** A program that we do not know may be the whole hook, if it can still read the input. */
const unknown = (start: Start): Value => {
  const { run, place } = start;
  run.facts.hasEffects = true;
  const getsInput = run.stdin !== 'agent' || !run.flow?.spentAt;
  run.facts.takesInput ||= run.stdin === 'agent';
  // A program that is only given the file's path is a tool for files, and knows nothing of hooks.
  run.facts.handsOver ||=
    getsInput || start.words.flat().some((word) => word.is === 'input' && word.path.at(-1) !== 'file_path');
  if (run.stdout === 'stdout') write(run, run.stderr, textOf(OUTPUT), place);
  print(start, UNKNOWN);
  return UNKNOWN;
};

const inlineCode = ({ run, words, texts, place }: Start): Value | undefined => {
  const name = (texts[0] ?? '').replace(/^python[\d.]*$/, 'python');
  const language: Language | null = SHELLS.test(name)
    ? 'shell'
    : name === 'python'
      ? name
      : SCRIPT_RUNNERS.test(name)
        ? 'javascript'
        : null;
  if (!language) return undefined;
  const operand = texts.findIndex((text, at) => at > 0 && !/^-./.test(text));
  const option = texts[operand - 1] ?? '';
  const isGiven = (language === 'javascript' ? /^(-p?e|-p|--eval|--print)$/ : /^-[a-z]*c$/).test(option);
  const isPiped = (operand < 0 || texts[operand] === '-') && run.stdin !== 'agent';
  if (!isGiven && !isPiped) return undefined;
  const code = isGiven ? (words[operand] as Value) : (run.stdin as Value);
  const shown = /^--?p/.test(option)
    ? textOf(`console.log(${knownText(code)?.replace(/;\s*$/, '') ?? '_'})`)
    : code;
  const source = inlineSource(language, shown, isGiven ? place : { ...place, line: place.line + 1 });
  const args = operand < 0 ? [] : words.slice(operand + (language === 'shell' ? 2 : 1));
  return source
    ? run.startCode(source, {
        runner: name,
        args: language === 'javascript' ? null : args,
        ...(!isGiven && { stdin: UNKNOWN }),
      })
    : undefined;
};

const packageScript = (start: Start): Value | undefined => {
  const { run, texts, place } = start;
  const call = readPackageManager({ name: texts[0] ?? '', args: texts.slice(1) });
  const name = call?.runsScript || call?.words[0] === 'test' ? call.rest[0] : undefined;
  if (!call || !name) return undefined;
  const [folder] = (!call.workspace && pathsOf(run, textOf(call.folder ?? '.'))) || [];
  const manifest = folder && !run.isInPackageScript ? findManifest(run, folder) : null;
  const command = manifest?.value.scripts?.[name];
  const isCheck = CHECK_NAME.test(name) && !/--(fix|write|apply)/.test(`${texts.join(' ')} ${command}`);
  if (!manifest || typeof command !== 'string') return isCheck ? check(start) : undefined;

  run.facts.packageScripts.push({ file: manifest.file, name, command });
  const follow = (): Value =>
    within(run, { isInPackageScript: true }, () =>
      run.startCode(
        sourceOf(
          'shell',
          `cd "$1" && ${command}${/ --(fix|write)\b/.exec(texts.join(' '))?.[0] ?? ''}`,
          place,
        ),
        {
          args: [textOf(posix.dirname(manifest.file))],
        },
      ),
    );
  if (!isCheck) return follow();
  // A check's own scripts are followed only for the files that they load, and the stream of their report.
  const { isPartial, hasEffects, refusals, reads } = run.facts;
  Object.assign(run.facts, { refusals: [], reads: [] });
  const [stdout, stderr]: [Value[], Value[]] = [[], []];
  within(run, { stdin: UNKNOWN, stdout, stderr }, follow);
  Object.assign(run.facts, { isPartial, hasEffects, refusals, reads });
  return check(start, Boolean(checkIn(stderr.flat())) && !checkIn(stdout.flat()));
};

const script = (run: Run, words: Value[], place: Place): Value | undefined => {
  const paths = words.map(
    (word) => knownText(word) ?? pathsOf(run, word)?.find((path) => run.read(path) !== null) ?? null,
  );
  const found = findScript(paths).script;
  const [path] =
    (found &&
      !/^\/(usr|bin|opt)\/|(node_modules\/\.|venv\/|vendor\/)bin\//.test(found.path) &&
      pathsOf(run, textOf(found.path))) ||
    [];
  if (!found || !path) return undefined;
  const launcher = paths.slice(0, words.length - found.args.length - 1).join(' ');
  const isOptional = found.path[0] !== '/' && run.depth > 0;
  const file = within(run, { isGuarded: run.isGuarded || isOptional }, () =>
    findFile(run, { paths: [path], place, isFatal: false }),
  );
  const runner = found.runBy === 'itself' ? null : launcher;
  return file
    ? run.startFile(file, { runner, args: words.slice(words.length - found.args.length) })
    : undefined;
};

/** .what = Follows one program with its arguments, and gives its exit status. */
export const startProgram = (run: Run, given: Value[], place: Place): Value => {
  const spelt = given.map((word) => (word.length === 1 ? spell(word[0] as Value[0]) : HOLE));
  spelt[0] = posix.basename(spelt[0] ?? '');
  const launcher = LAUNCHER.exec(spelt.map((text) => text.replaceAll(' ', '_')).join(' '))?.[0] ?? '';
  const skipped = launcher.split(' ').length - 1;
  const texts = spelt.slice(skipped).map((text, at) => (at === 0 ? posix.basename(text) : text));
  const start = { run, words: given.slice(skipped), texts, launcher: launcher.replaceAll(HOLE, '…'), place };
  const line = texts.join(' ').replace(/\s/g, ' ').slice(0, 500);

  if (texts[0] === 'jq') return jq(start);
  if (texts[0] === 'cat') return cat(start);
  if (texts[0] === 'xargs') {
    const { operands } = readArgs(texts.slice(1), 'I n P L d', { stopAtOperand: true });
    takeStdin(run, place);
    within(run, { stdin: UNKNOWN }, () => startProgram(run, [...operands.map(textOf), UNKNOWN], place));
    // The status of xargs is never 2, whatever its program's is.
    return SUCCESS;
  }
  if (/^git( -C \S+)? rev-parse --show-toplevel$/.test(line)) {
    const isHere = [run.variables.get('PWD') ?? UNKNOWN, given[2] ?? UNKNOWN].some((folder) =>
      `${knownText(folder)}/`.startsWith(`${run.top}/`),
    );
    return print(start, isHere ? textOf(run.top) : UNKNOWN);
  }
  if (texts[0] === 'tee') {
    const input = takeStdin(run, place);
    write(run, texts.includes('/dev/stderr') ? run.stderr : 'file', input, place);
    return print(start, input);
  }
  if (PASSES_ON.test(line) && run.stdin !== 'agent' && !texts.some((text) => /[./\0]/.test(text)))
    return print(start, run.stdin);
  if (LOOKS.test(line)) return look(start);
  const status = inlineCode(start) ?? script(run, given, place) ?? packageScript(start);
  if (status) return status;
  if (CHECKS.test(line)) return check(start);
  if (!ACTS.test(line)) return unknown(start);
  run.facts.hasEffects = true;
  return /^(mkdir|rm|touch|mv|cp|chmod) /.test(line) ? SUCCESS : print(start, textOf(OUTPUT));
};
