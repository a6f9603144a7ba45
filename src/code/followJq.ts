import type { Place } from './Facts';
import type { Run } from './Run';
import { readKey } from './reading';
import { anyOf, concat, HOLE, knownText, madeFrom, textOf, toJson, UNKNOWN, type Value } from './Value';

const TOKEN =
  /#.*|"(?:\\\((?:[^()]|\([^()]*\))*\)|\\[\s\S]|[^"\\])*"|\.[a-z_]\w*|[$@]?\w+|\/\/=?|[|+=!<>]=|\S/gi;
const OPERATOR = /^(\/\/=?|[|+=!<>]=|[-+*/%<>=]|and|or)$/;
const CLOSES = /^([)\]}:;,|]|then|elif|else|end|catch|as)$/;

/**
 * .what = Follows a jq filter over its input, so that the fields which it reads are noted and the object which it builds is known.
 * .note = Inside a function that is not listed here the input is unknown, so nothing is taken for a field that is none.
 */
export const followJq = (
  run: Run,
  filter: string,
  context: { input: Value; variables: Map<string, Value>; place: Place },
): Value => {
  const tokens = (filter.match(TOKEN) ?? []).filter((token) => token[0] !== '#');
  let at = 0;
  const take = (token: string): boolean => tokens[at] === token && ++at > 0;
  const read = (value: Value, key: string | null): Value => readKey(run, value, key, context.place);

  const string = (token: string, input: Value): Value =>
    concat(
      token
        .slice(1, -1)
        .split(/\\\(((?:[^()]|\([^()]*\))*)\)/)
        .map((piece, index) => (index % 2 ? followJq(run, piece, { ...context, input }) : textOf(piece))),
    );

  const object = (input: Value): Value => {
    const keys = new Map<string, Value>();
    while (at < tokens.length && !take('}')) {
      const token = tokens[at] as string;
      const key = /^\$?\w/.test(token) && ++at ? token.replace('$', '') : knownText(operand(input));
      keys.set(key ?? HOLE, take(':') ? pipe(input, false) : token[0] === '$' ? UNKNOWN : read(input, key));
      if (!take(',') && tokens[at] !== '}') at++;
    }
    return [{ is: 'record', keys }];
  };

  const condition = (input: Value): Value => {
    const results: Value[] = [];
    do {
      pipe(input);
      if (take('then')) results.push(pipe(input));
    } while (take('elif'));
    results.push(take('else') ? pipe(input) : input);
    take('end');
    return anyOf(results);
  };

  const call = (name: string, input: Value): Value => {
    if (take('(')) {
      do pipe(name === 'select' ? input : UNKNOWN);
      while (take(';'));
      take(')');
    }
    if (name === 'empty' || name === 'null') return textOf('');
    if (/^(true|false|\d+)$/.test(name)) return textOf(name);
    return /^(select|fromjson|tojson|tostring)$/.test(name) ? input : madeFrom([input]);
  };

  const primary = (input: Value): Value => {
    const token = tokens[at++] ?? '';
    if (token === '.') return tokens[at]?.[0] === '"' ? read(input, knownText(primary(input))) : input;
    if (token[0] === '.') return read(input, token.slice(1));
    if (token[0] === '"') return string(token, input);
    if (token[0] === '$') return context.variables.get(token.slice(1)) ?? UNKNOWN;
    if (token === '{') return object(input);
    if (token === 'if') return condition(input);
    if (token === 'try') return anyOf([operand(input), take('catch') ? operand(UNKNOWN) : []]);
    if (token !== '(' && token !== '[') return call(token, input);
    const inner = pipe(input);
    at++;
    return token === '(' ? inner : UNKNOWN;
  };

  const operand = (input: Value): Value => {
    let value = primary(input);
    for (let token = tokens[at]; token && /^(\.\w|[[?]$)/.test(token); token = tokens[at]) {
      at++;
      if (token[0] === '.') value = read(value, token.slice(1));
      if (token !== '[') continue;
      value = read(value, knownText(pipe(input)));
      while (at < tokens.length && !take(']')) at++;
    }
    return value;
  };

  const expression = (input: Value, takesCommas: boolean): Value => {
    if (at >= tokens.length || CLOSES.test(tokens[at] as string)) return UNKNOWN;
    let value = operand(input);
    for (
      let token = tokens[at];
      token && (OPERATOR.test(token) || (takesCommas && token === ','));
      token = tokens[at]
    ) {
      at++;
      const right = operand(input);
      const isText = [...value, ...right].every(({ is }) => is !== 'record');
      value =
        token === '//' || token === ','
          ? anyOf([value, right])
          : token === '+' && isText
            ? concat([value, right])
            : UNKNOWN;
    }
    return value;
  };

  const pipe = (input: Value, takesCommas = true): Value => {
    const value = expression(input, takesCommas);
    const isBound = take('as');
    if (isBound) context.variables.set(tokens[at++]?.slice(1) ?? '', value);
    return take('|') ? pipe(isBound ? input : value, takesCommas) : value;
  };

  const result = pipe(context.input);
  return at < tokens.length
    ? UNKNOWN
    : anyOf(result.map((option) => (option.is === 'record' ? toJson([option]) : [option])));
};
