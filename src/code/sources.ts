import { posix } from 'node:path';
import { once } from '../domain/values';
import type { Facts, Fault, Place } from './Facts';
import type { Language, Run, Source } from './Run';
import { HOLE, knownText, knownTexts, UNKNOWN, type Value } from './Value';

export const LARGEST_SCRIPT = 1024 * 1024;

/** Makes a source of a file's text or, given the place where it starts, of inline code. */
export const sourceOf = (language: Language, text: string, origin: string | Place): Source => {
  const starts = once(() => [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]);
  const start = typeof origin === 'string' ? { file: origin, line: 1 } : origin;
  const places: Place[] = [];
  const placeAt = (offset: number): Place => {
    const lines = starts();
    let [low, high] = [0, lines.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((lines[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    places[low] ??= {
      file: start.file,
      line: start.line + low,
      code: text.slice(lines[low], lines[low + 1]).trim(),
    };
    return places[low] as Place;
  };
  return { language, text, file: typeof origin === 'string' ? origin : null, placeAt };
};

/** Makes a source of code that is handed to an interpreter. Each unknown piece in it becomes an unknown name. */
export const inlineSource = (language: Language, code: Value, place: Place): Source | null => {
  const [option] = code;
  if (code.length !== 1 || option?.is !== 'text' || option.text === HOLE) return null;
  return sourceOf(language, option.text.replaceAll(HOLE, language === 'shell' ? `\${_}` : '_'), place);
};

export const skip = (run: Run, file: string | null, why: Facts['skipped'][number]['why']): null => {
  run.facts.isPartial = true;
  if (file) run.facts.skipped.push({ file, why });
  return null;
};

/** Gives null for a file that cannot be followed, and notes why. */
export const openFile = (run: Run, file: string, language: Language | null): Source | null => {
  const text = run.read(file) ?? '';
  if (text.length > LARGEST_SCRIPT) return skip(run, file, 'huge');
  if (text.includes('\0')) return skip(run, file, 'binary');
  return language ? sourceOf(language, text, file) : skip(run, file, 'language');
};

/** Inline code is put together from pieces that we may not know, so only a whole file's fault is certain. */
export const noteFault = (run: Run, source: Source, fault: Omit<Fault, 'isSure'>): void => {
  // A missing name fails only on its own line, and by then the hook may have done its work.
  const isLate = fault.kind === 'not-commonjs' && (run.facts.hasEffects || run.facts.prints.length > 0);
  const isSure = !isLate && !run.isConditional && !run.isGuarded && run.depth < 2 && !run.isInPackageScript;
  run.facts.isPartial = true;
  if (source.file) run.facts.faults.push({ ...fault, isSure });
};

/** Gives the absolute paths that a value may name, or null where one of them cannot be known. */
export const pathsOf = (run: Run, value: Value): string[] | null => {
  const folder = knownText(run.variables.get('PWD'));
  const texts = knownTexts(value);
  if (
    !texts ||
    texts.some((text) => !text || /^~|^[A-Za-z]:|[*?\\]/.test(text) || (!folder && text[0] !== '/'))
  )
    return null;
  return [...new Set(texts.map((text) => posix.resolve(folder ?? '/', text)))];
};

/** Remembers what a parser made of each text, since many hooks share a script and one hook is followed several times. */
export const parsedOnce = <T>(parse: (source: Source) => T): ((source: Source) => T) => {
  const parsed = new Map<string, T>();
  return (source) => {
    const key = `${source.language} ${source.text}`;
    if (!parsed.has(key)) parsed.set(key, parse(source));
    return parsed.get(key) as T;
  };
};

/** Notes that the code has made sure of a file, so that its absence is no fault. */
export const noteTested = (run: Run, path: Value): Value => {
  run.facts.looksAround = true;
  run.tested.push(...(pathsOf(run, path) ?? []));
  return UNKNOWN;
};
