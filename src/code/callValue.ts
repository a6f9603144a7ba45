import { posix } from 'node:path';
import { type Call, callFunctions, callUnknown, firstText, isStdin, readStdin } from './Call';
import { callLibrary, joinPaths, readLibrary } from './callLibrary';
import type { Frame } from './Frame';
import { fork } from './Run';
import { noteStarts, readKey } from './reading';
import { noteTested } from './sources';
import {
  anyOf,
  EMPTY,
  HOLE,
  joinWith,
  knownText,
  knownTexts,
  madeFrom,
  mapText,
  type Option,
  spell,
  UNKNOWN,
  type Value,
} from './Value';

const parentOf = (value: Value): Value =>
  mapText(value, (path) => (path.includes(HOLE) ? HOLE : posix.dirname(path)));

/** An empty record beside a part of the input is only its default, as in `data.get("tool_input", {})`. */
const withoutDefault = (value: Value): Value =>
  value.some(({ is }) => is === 'input')
    ? value.filter((option) => option.is !== 'record' || option.keys.size > 0)
    : value;

const isInputPath = (option: Option): boolean => option.is === 'input' && /path$/i.test(option.path.join());

export const readMember = (frame: Frame, value: Value, key: string | null, at: number): Value => {
  const place = frame.source.placeAt(at);
  // Python's paths are taken for texts.
  if (/^(name|stem|suffix|parts|parents?)$/.test(key ?? '') && value.some(isInputPath)) return UNKNOWN;
  if (key?.startsWith('parent') && value.every(({ is }) => is === 'text')) {
    const items = [parentOf(value)];
    while (items.length < 6) items.push(parentOf(items.at(-1) as Value));
    return key === 'parents' ? [{ is: 'list', items }] : parentOf(value);
  }
  return anyOf(
    readKey(frame.run, withoutDefault(value), key, place).map((option) =>
      option.is === 'library' ? readLibrary(frame, option.name, place) : [option],
    ),
  );
};

/** Gives what a loop over a value may yield. */
export const itemsIn = (frame: Frame, value: Value, at: number): Value =>
  anyOf(
    value.map((option) => {
      if (isStdin(option)) return readStdin({ frame, place: frame.source.placeAt(at) });
      return option.is === 'list' && option.items.length > 0 ? anyOf(option.items) : madeFrom([[option]]);
    }),
  );

const CHANGES_NOTHING =
  /^([lr]?strip|trim\w*|toString|decode|encode|resolve|absolute|expanduser|as_posix|copy|read|text|json)$/;

const TURNS_SLASHES = /\.replace(All)?\(["'/]\\\\["'/]/;

/** Follows a method of a text, a list, a dictionary, a path or a promise. */
const callMethod = (call: Call, self: Option, method: string): Value => {
  const { frame, args, place } = call;
  const [{ run }, value, [first = EMPTY, second]] = [frame, [self], args];
  if (CHANGES_NOTHING.test(method)) return value;
  // Turning backslashes into slashes leaves a POSIX path as it is.
  if (method.startsWith('replace') && TURNS_SLASHES.test(place.code) && knownText(second) === '/')
    return value;
  switch (method) {
    case 'get':
    case 'pop':
    case 'has':
    case 'hasOwnProperty': {
      const found = readKey(run, value, firstText(call), place);
      if (method.startsWith('has')) return UNKNOWN;
      return second && !found.some((option) => option.is === 'text' && option.isFixed)
        ? anyOf([found, second])
        : found;
    }
    case 'setdefault':
    case 'update':
      if (self.is !== 'record') return UNKNOWN;
      self.keys.set(HOLE, UNKNOWN);
      return UNKNOWN;
    case 'push':
    case 'append':
    case 'extend':
      if (self.is === 'list' && self.items.length < 50)
        self.items.push(method === 'extend' ? itemsIn(frame, first, call.at) : first);
      return UNKNOWN;
    case 'join': {
      const [list, separator] = self.is === 'list' ? [self, first[0]] : [first[0], self];
      return list?.is === 'list' && separator
        ? joinWith(list.items, spell(separator))
        : madeFrom([value, first]);
    }
    case 'format':
      return mapText(value, (text) =>
        text.replace(/\{\w*\}|%[sdr]/g, HOLE).replace(/\{\{([\s\S]*)\}\}/, '{$1}'),
      );
    case 'joinpath':
      return joinPaths([value, ...args]);
    case 'with_name':
      return joinPaths([parentOf(value), first]);
    case 'exists':
    case 'is_file':
    case 'is_dir':
      return noteTested(run, value);
    case 'then':
    case 'finally':
      return callFunctions(first, [value]);
    case 'catch':
      callUnknown(call, { isAfterError: true });
      return value;
    default:
      if (/^(write\w*|mkdir|touch|unlink|rename|chmod|execute|commit|send\w*)$/.test(method))
        run.facts.hasEffects = true;
      run.facts.looksAround ||= /^(read_\w+|open|stat|r?glob)$/.test(method);
      return callUnknown(call, { item: itemsIn(frame, value, call.at) });
  }
};

const callOption = (call: Call, target: Option, method: string | undefined, self?: Value): Value => {
  const { frame, args, named } = call;
  if (target.is === 'library')
    return callLibrary(call, method === undefined ? target.name : `${target.name}.${method}`);
  if (method !== undefined) {
    const own =
      target.is === 'record' &&
      (method === HOLE ? anyOf([...target.keys.values()]) : target.keys.get(method));
    return own ? callValue(call, own, undefined, [target]) : callMethod(call, target, method);
  }
  if (target.is === 'function') return target.call(args, named, self);
  if (target.is !== 'record') {
    // We have lost track of what is called here.
    frame.run.facts.isPartial ||= spell(target) !== '';
    return callUnknown(call);
  }
  const instance: Option = { is: 'record', keys: new Map([...target.keys, ...named]) };
  callValue(call, target.keys.get('constructor') ?? EMPTY, undefined, [instance]);
  return [instance];
};

/** .what = Follows a call of a value or, with `method`, of one of its methods. A class is called to make an instance. */
export const callValue = (call: Call, target: Value, method?: string, self?: Value): Value => {
  const { run } = call.frame;
  if (!run.flow) return [];
  if (/^starts[wW]ith$/.test(method ?? '')) {
    const starts = (call.args[0] ?? []).flatMap((each) => (each.is === 'list' ? each.items.flat() : each));
    noteStarts(run, target, knownTexts(starts), call.place);
  }
  const arms = withoutDefault(target).map((option) => () => callOption(call, option, method, self));
  return arms.length === 1
    ? (arms[0] as () => Value)()
    : fork(run, arms, { isConditional: run.isConditional });
};
