import type { Load, Place } from './Facts';
import type { Run } from './Run';
import {
  anyOf,
  fixed,
  fixedText,
  HOLE,
  INPUT,
  isWholeInput,
  knownText,
  type Option,
  spell,
  UNKNOWN,
  type Value,
} from './Value';

/** Reads stdin to its end. */
export const takeStdin = (run: Run, place: Place): Value => {
  if (run.stdin !== 'agent') return run.stdin;
  if (!run.flow) return UNKNOWN;
  const { spentAt } = run.flow;
  run.facts.takesInput = true;
  // On one line, the second reader is mostly a fallback for a program that is not installed.
  if (spentAt && !(spentAt.code === place.code && place.code.includes('||'))) run.facts.rereads.push(place);
  run.flow = { ...run.flow, spentAt: spentAt ?? place };
  return INPUT;
};

/** Gives what a key of a value may hold, and notes a read of the input. */
export const readKey = (run: Run, value: Value, key: string | null, place: Place): Value =>
  anyOf(
    value.map((option): Value => {
      if (option.is === 'record')
        return key === null ? anyOf([...option.keys.values(), UNKNOWN]) : (option.keys.get(key) ?? UNKNOWN);
      if (option.is === 'list') return option.items[Number(key ?? Number.NaN)] ?? UNKNOWN;
      if (option.is === 'library' && key !== null) return [{ is: 'library', name: `${option.name}.${key}` }];
      if (option.is === 'text' && option.check) return [{ ...option, text: HOLE }];
      if (option.is !== 'input' || key === null || !/^[a-z_]\w*$/i.test(key) || key === 'length')
        return UNKNOWN;
      const path = [...option.path, key];
      run.facts.reads.push({ place, path });
      return path.join() === 'hook_event_name' ? fixed(run.event) : [{ is: 'input', path }];
    }),
  );

export const readVariable = (run: Run, name: string, place: Place): Value | undefined => {
  const value = /^[1-9]$/.test(name)
    ? run.args
      ? run.args[Number(name) - 1]
      : UNKNOWN
    : run.variables.get(name);
  if (!value && !run.isInPackageScript)
    run.facts.unset.push({ place, name: /^\d/.test(name) ? `$${name}` : name });
  return value;
};

/** Tells whether two values are equal, where one is the same at every call of the hook. A loop may change it. */
export const areEqual = (run: Run, a: Value, b: Value): boolean | undefined => {
  // The empty text beside a fixed one is the default for a missing field.
  const [left, right] = [a, b].map((value) =>
    value.length > 1 ? value.filter((option) => spell(option)) : value,
  );
  const pair = [left?.[0], right?.[0]];
  if (run.isInLoop || left?.length !== 1 || right?.length !== 1) return undefined;
  if (!pair.every((option) => option?.is === 'text' && !option.text.includes(HOLE))) return undefined;
  const [x, y] = pair as (Option & { is: 'text' })[];
  return x?.isFixed || y?.isFixed ? x?.text === y?.text : undefined;
};

/** Tells whether one number is above another, where one is the same at every call of the hook. */
export const isAbove = (run: Run, a: Value, b: Value): boolean | undefined => {
  const [x, y] = [a, b].map((value) => Number(knownText(value) || Number.NaN)) as [number, number];
  return areEqual(run, a, b) === undefined || Number.isNaN(x + y) ? undefined : x > y;
};

/** Gives the arguments where they are the same at every call of the hook. Each test of them is noted as a read of `$#`. */
export const fixedArguments = (run: Run, place: Place): string[] | null => {
  const texts = run.args?.flatMap((arg) => fixedText(arg) ?? []);
  if (!texts || texts.length !== run.args?.length || run.isInPackageScript) return null;
  if (texts.length === 0) run.facts.unset.push({ place, name: '$#' });
  return texts.some((text) => /[*?]/.test(text)) ? null : texts;
};

/** `before` is the number of words that the language counts ahead of the first argument. */
export const countArguments = (run: Run, place: Place, before = 0): Value => {
  const texts = fixedArguments(run, place);
  return texts ? fixed(String(texts.length + before)) : UNKNOWN;
};

/** Gives the plain texts, one of which starts every match of a regex. */
export const startsOfRegex = (regex: string | null | undefined): string[] | null => {
  // A bar inside brackets cannot undo the anchor, but one outside them starts a regex of its own.
  if (!regex || regex.replace(/\([^()]*\)/g, '').includes('|')) return null;
  const [, choices = '', rest = ''] =
    /^\^(?:\((?:\?:)?((?:[\w/|-]|\\\.)+)\))?((?:[\w/-]|\\\.)*)(?![?*{])/.exec(regex) ?? [];
  const starts = choices.split('|').map((choice) => (choice + rest).replaceAll('\\', ''));
  return starts.includes('') ? null : starts;
};

/** Notes the texts with which a field of the input is expected to start. */
export const noteStarts = (run: Run, value: Value, starts: string[] | null, place: Place): void => {
  const paths = value.flatMap((option) => (option.is === 'input' ? [option.path] : []));
  if (!starts || !value.every((option) => option.is === 'input' || spell(option) === '')) return;
  for (const path of paths) run.facts.starts.push({ place, path, starts });
};

/** Notes a value that is used as a file's path, where that is the whole input. */
export const noteAsPath = (run: Run, value: Value | undefined, place: Place): void => {
  if (value?.length && value.every(isWholeInput)) run.facts.asPaths.push(place);
};

/** Finds the first of some files that exists, and notes the attempt. */
export const findFile = (
  run: Run,
  load: Omit<Load, 'isFound' | 'need'> & { isFatal: boolean },
): string | undefined => {
  const { isFatal, paths, ...rest } = load;
  const found = paths.find((path) => run.read(path) !== null);
  const isTested = run.tested.some(
    (tested) => tested === HOLE || paths.some((path) => path.startsWith(tested)),
  );
  const isSure = isFatal && !run.isConditional && run.depth < 2 && !run.isInPackageScript;
  const need = run.isGuarded || isTested ? 'optional' : isSure ? 'required' : 'tolerated';
  run.facts.loads.push({ ...rest, paths: found ? [found] : paths, isFound: Boolean(found), need });
  if (!found) run.facts.isPartial = true;
  return found;
};
