import { callValue, itemsIn, readMember } from './callValue';
import type { Frame } from './Frame';
import { followImport } from './followImport';
import { asStatus, enclose, exitWith, fork, goesOn, leave, within, write } from './Run';
import { areEqual, isAbove } from './reading';
import { Scope } from './Scope';
import { noteFault } from './sources';
import { NOTHING, steps, type Term } from './Term';
import {
  anyOf,
  concat,
  EMPTY,
  fixed,
  fixedText,
  HOLE,
  knownText,
  madeFrom,
  type Option,
  textOf,
  UNKNOWN,
  type Value,
} from './Value';

const truthOf = (value: Value): boolean | undefined => {
  const text = fixedText(value);
  return text === undefined ? undefined : text !== '' && text !== 'false';
};

const copyKeys = (value: Value, to: (key: string, value: Value) => void): void => {
  for (const option of value)
    if (option.is === 'record') for (const [key, inner] of [...option.keys]) to(key, inner);
    else to(HOLE, UNKNOWN);
};

const bind = (frame: Frame, target: Term, value: Value, declares: boolean): void => {
  const { run, scope, source } = frame;
  if (target.is === 'name') {
    if (target.name === '*') copyKeys(value, (key, inner) => scope.declare(key, inner, run.branch));
    else scope[declares ? 'declare' : 'assign'](target.name, value, run.branch);
  } else if (target.is === 'list')
    for (const [at, item] of target.items.entries())
      bind(frame, item, readMember(frame, value, String(at), 0), declares);
  else if (target.is === 'record')
    for (const [key, inner] of target.entries) {
      const part = key
        ? readMember(frame, value, knownText(follow(frame, key)), 'at' in inner ? inner.at : 0)
        : value;
      bind(frame, inner, part, declares);
    }
  else if (target.is === 'member') {
    const key = knownText(follow(frame, target.key)) ?? HOLE;
    for (const option of follow(frame, target.of)) {
      if (option.is === 'library' && key === 'exitCode')
        frame.interpreter.exitCodes.push(asStatus(run, value, source.placeAt(target.at)));
      // After `sys.stdout = sys.stderr`, or `console.log = …`, we no longer know where a print goes.
      if (
        option.is === 'library' &&
        /^(sys\.stdout|console\.log|process\.stdout\.write)$/.test(`${option.name}.${key}`)
      )
        run.facts.isPartial ||= !/TextIOWrapper|getwriter/.test(source.placeAt(target.at).code);
      if (option.is !== 'record') continue;
      const before = option.keys.get(key);
      option.keys.set(key, before && run.isConditional ? anyOf([before, value]) : value);
    }
  }
};

const defineFunction = (outer: Frame, term: Term & { is: 'function' }): Value => {
  const { run } = outer;
  const call: (Option & { is: 'function' })['call'] = (args, named, self) => {
    run.uncalled.set(term, '');
    if (run.active.has(term)) return UNKNOWN;
    const frame = { ...outer, scope: new Scope(outer.scope) };
    if (self) frame.scope.declare('this', self, run.branch);
    for (const [at, [target, fallback]] of term.params.entries()) {
      const given = args[at] ?? (target.is === 'name' ? named?.get(target.name) : undefined);
      bind(frame, target, given ?? (fallback ? follow(frame, fallback) : UNKNOWN), true);
    }
    run.active.add(term);
    const value = enclose(run, 'returns', {}, () => follow(frame, steps([term.body, NOTHING])));
    run.active.delete(term);
    return value;
  };
  if (outer.isMain && !run.uncalled.has(term)) run.uncalled.set(term, term.text);
  return [{ is: 'function', call }];
};

const COMMONJS_NAME = /^(require|__dirname|__filename|module|exports)$/;

const readName = (frame: Frame, { name, at }: Term & { is: 'name' }): Value => {
  const { run, source } = frame;
  const value = frame.scope.get(name);
  if (value) return value;
  // Code that tests for such a name, or defines it for all modules, knows that it may be absent.
  if (
    frame.isEsm &&
    COMMONJS_NAME.test(name) &&
    !new RegExp(`(typeof |global(This)?\\.)${name}\\b`).test(source.text)
  )
    noteFault(run, source, { kind: 'not-commonjs', detail: name, place: source.placeAt(at) });
  // Inline code has this name in place of each piece that we do not know.
  return name === '_' ? UNKNOWN : [{ is: 'library', name }];
};

const followEither = (frame: Frame, [first = NOTHING, ...rest]: Term[]): Value => {
  const value = follow(frame, first);
  const truth = truthOf(value);
  if (rest.length === 0 || truth) return value;
  if (truth === false) return followEither(frame, rest);
  return fork(frame.run, [() => value, () => followEither(frame, rest)]);
};

const followTry = (frame: Frame, { body, handlers }: Term & { is: 'try' }): Value => {
  const { run, interpreter } = frame;
  const { isConditional, isGuarded } = run;
  interpreter.childOutput = UNKNOWN;
  const handle = (handler: Term) => (): Value => {
    const error = madeFrom([interpreter.childOutput]);
    frame.scope.declare('<error>', error, run.branch);
    // A check that fails is caught on purpose, so that is no mishap of the hook's own.
    return within(run, { isAfterError: error === UNKNOWN }, () => follow(frame, handler));
  };
  const attempt = (): Value =>
    within(run, { isConditional, isGuarded: isGuarded || handlers.length > 0 }, () => follow(frame, body));
  return fork(run, [attempt, ...handlers.map(handle)], { isGuarded: true });
};

/** .what = Follows one term of Python or JavaScript, and gives what it may yield. */
export const follow = (frame: Frame, term: Term): Value => {
  const { run, source } = frame;
  if (!goesOn(run)) return [];
  const each = (terms: Term[]): Value[] => terms.map((inner) => follow(frame, inner));
  switch (term.is) {
    case 'text':
      return textOf(term.text);
    case 'name':
      return readName(frame, term);
    case 'concat':
      return concat(each(term.parts));
    case 'list':
      return [{ is: 'list', items: each(term.items) }];
    case 'record': {
      const keys = new Map<string, Value>();
      for (const [key, value] of term.entries)
        if (key) keys.set(knownText(follow(frame, key)) ?? HOLE, follow(frame, value));
        else copyKeys(follow(frame, value), (name, inner) => keys.set(name, inner));
      return [{ is: 'record', keys }];
    }
    case 'member':
      return readMember(frame, follow(frame, term.of), knownText(follow(frame, term.key)), term.at);
    case 'call': {
      const { callee } = term;
      const target = follow(frame, callee.is === 'member' ? callee.of : callee);
      const method = callee.is === 'member' ? (knownText(follow(frame, callee.key)) ?? HOLE) : undefined;
      const [args, named] = [
        each(term.args),
        new Map(term.named?.map(([name, value]) => [name, follow(frame, value)])),
      ];
      const at = callee.is === 'member' ? callee.at : term.at;
      return callValue({ frame, args, named, at, place: source.placeAt(at) }, target, method);
    }
    case 'either':
      return followEither(frame, term.options);
    case 'equals':
    case 'exceeds': {
      const compare = term.is === 'equals' ? areEqual : isAbove;
      const holds = compare(run, follow(frame, term.left), follow(frame, term.right));
      return holds === undefined ? UNKNOWN : fixed(String(holds !== term.isNegated));
    }
    case 'isMain':
      return fixed(String(frame.isMain));
    case 'steps':
      return each(term.steps).at(-1) ?? EMPTY;
    case 'other':
      return madeFrom(each(term.parts));
    case 'set': {
      const value = follow(frame, term.value);
      bind(frame, term.target, value, term.declares);
      return value;
    }
    case 'if': {
      const test = follow(frame, term.test);
      const truth = truthOf(test);
      if (truth === undefined)
        return fork(run, [() => follow(frame, term.yes), () => follow(frame, term.no)]);
      return truth || term.no !== NOTHING ? follow(frame, truth ? term.yes : term.no) : test;
    }
    case 'loop': {
      const item = itemsIn(
        frame,
        follow(frame, term.over),
        term.target && 'at' in term.target ? term.target.at : 0,
      );
      const round = (): Value => {
        if (term.target) bind(frame, term.target, item, true);
        return follow(frame, term.body);
      };
      return fork(run, [round, () => EMPTY], { isInLoop: true });
    }
    case 'try':
      return followTry(frame, term);
    case 'function':
      return defineFunction(frame, term);
    case 'return': {
      const value = follow(frame, term.value);
      // A digit may become the exit status, which is judged by what was printed before this line.
      return leave(
        run,
        'returns',
        /^\d$/.test(knownText(value) ?? '') ? asStatus(run, value, source.placeAt(term.at)) : value,
      );
    }
    case 'throw': {
      const [message, place] = [follow(frame, term.value), source.placeAt(term.at)];
      if (run.isGuarded) run.flow = null;
      write(run, run.stderr, message, place);
      return exitWith(run, textOf('1'), place);
    }
    case 'import':
      return followImport(frame, { ...term, from: follow(frame, term.from) });
  }
};
