import { posix } from 'node:path';
import { cwdOf, locate, recordChange, resolveIn, type Scope } from '../Scope';
import { STEP, spend, UNKNOWN } from '../Trace';
import { type Argument, followCmdlet, followMethod, linesOf } from './cmdlets';
import { type Part, type Pipeline, parsePowerShell, type Word } from './parsePowerShell';
import { fromWindowsPath, windowsVariable } from './paths';

const variableNameOf = (name: string): string => name.replace(/^(?:env|global|script|local):/i, '');

const valuesOfPart = (part: Exclude<Part, { type: 'member' }>, scope: Scope): string[] => {
  if (part.type === 'text') return [part.text];
  if (part.type !== 'variable') return followPipelines(part.body, scope);
  if (/^(?:true|false|null)$/i.test(part.name)) return [part.name.toLowerCase().replace('null', '/dev/null')];
  return windowsVariable(variableNameOf(part.name), scope);
};

const memberOf = (value: string, name: string): string => {
  if (/^(?:fullname|path|pspath|providerpath)$/i.test(name)) return value;
  return /^(?:parent|directory(?:name)?)$/i.test(name) ? posix.dirname(value) : UNKNOWN;
};

/** A list in a word gives one value for each of its items. */
const valuesOf = ({ parts }: Word, scope: Scope): string[] =>
  parts.reduce(
    (starts, part) => {
      if (part.type === 'member') return starts.map((value) => memberOf(value, part.name));
      // A value that is cast to a truth value is gone.
      if (/^(?:\[bool(?:ean)?\]|!+)$/i.test(starts[0] ?? ''))
        return valuesOfPart(part, scope).map(() => UNKNOWN);
      const endings = valuesOfPart(part, scope);
      return starts.flatMap((start) =>
        endings.map((ending) => {
          spend(scope.trace, STEP + start.length + ending.length);
          return start + ending;
        }),
      );
    },
    [''],
  );

const argumentsOf = (words: Word[], scope: Scope): Argument[] => {
  const args: Argument[] = [];
  words.forEach((word, at) => {
    if (word.bare === ',') return;
    const [first] = word.parts;
    const values = valuesOf(word, scope);
    if (words[at - 1]?.bare === ',') for (const value of values) args.at(-1)?.values.push(value);
    else args.push({ values, isParameter: first?.type === 'text' && /^-[a-z]/i.test(first.text) });
  });
  return args;
};

const valuesOfExpression = (words: Word[], scope: Scope): string[] => {
  const values = argumentsOf(
    words.filter(({ bare }) => bare !== '+'),
    scope,
  ).flatMap((arg) => arg.values);
  if (words.some(({ bare }) => bare?.[0] === '-')) return [UNKNOWN];
  return words.some(({ bare }) => bare === '+') ? [values.join('')] : values;
};

const bodyOf = (word: Word | undefined): Pipeline[] => {
  const part = word?.parts[0];
  return part && 'body' in part ? part.body : [];
};

/** Gives the path in `-not (Test-Path x)` or `!(Test-Path x)`. */
const absentIf = (condition: Word | undefined, scope: Scope): string | undefined => {
  const [not, test] = bodyOf(condition)[0]?.[0] ?? [];
  const words = bodyOf(test)[0]?.[0] ?? [];
  const isTest = /^(?:!|-not) test-path$/i.test(`${not?.bare} ${words[0]?.bare}`);
  const [path] = isTest ? valuesOf(words.at(-1) as Word, scope) : [];
  return path && resolveIn(cwdOf(scope), fromWindowsPath(path, scope));
};

/** Each block that a keyword leads to is followed once. A statement may go on after the last. */
const followKeyword = (keyword: string, words: Word[], scope: Scope): string[] => {
  const [variable, separator, ...list] = bodyOf(words[0])[0]?.[0] ?? [];
  const part = variable?.parts[0];
  if (keyword === 'foreach' && separator?.bare === 'in' && part?.type === 'variable')
    scope.variables[part.name.toUpperCase()] = followPipeline(
      [list, ...(bodyOf(words[0])[0]?.slice(1) ?? [])],
      scope,
    );
  const absent = keyword === 'if' ? absentIf(words[0], scope) : undefined;
  return words.flatMap((word, at) => {
    if (keyword === 'foreach' && at === 0) return [];
    const values = followPipelines(bodyOf(word), at === 1 && absent ? { ...scope, absent } : scope);
    return word.parts[0]?.type === 'block' ? values : [];
  });
};

const KEYWORD = /^(?:if|elseif|else|foreach|for|while|do|try|catch|finally|switch|function)$/;

const followWords = (words: Word[], input: string[], scope: Scope): string[] => {
  const [first, ...rest] = words;
  if (!first) return [];
  const keyword = first.bare?.toLowerCase() ?? '';
  if (
    /^(?:foreach-object|%|foreach|where-object|where|\?)$/.test(keyword) &&
    rest[0]?.parts[0]?.type !== 'group'
  ) {
    scope.variables._ = input;
    const output = rest.flatMap((word) => followPipelines(bodyOf(word), scope));
    return /^[w?]/.test(keyword) ? followCmdlet({ name: keyword, args: [], input }, scope) : output;
  }
  if (KEYWORD.test(keyword)) return followKeyword(keyword, rest, scope);
  if (keyword.includes(']::'))
    return followMethod({ name: keyword, args: rest.flatMap((word) => valuesOf(word, scope)) }, scope);

  const isCalled = keyword === '&' || keyword === '.';
  if (!isCalled && (first.parts[0]?.type !== 'text' || first.bare === undefined || /^[-!]/.test(keyword)))
    return valuesOfExpression(words, scope);
  const [program, ...args] = isCalled ? rest : words;
  if (!program || program.parts[0]?.type === 'block') return followPipelines(bodyOf(program), scope);
  const [name = ''] = valuesOf(program, scope);
  return followCmdlet({ name, args: argumentsOf(args, scope), input }, scope);
};

const followCommand = (words: Word[], input: string[], scope: Scope): string[] => {
  const isRedirect = (at: number): boolean => /^[\d*]?>/.test(words[at]?.bare ?? '');
  const isTarget = (at: number): boolean => /^[\d*]?>>?$/.test(words[at - 1]?.bare ?? '');
  let output = followWords(
    words.filter((_, at) => !isRedirect(at) && !isTarget(at)),
    input,
    scope,
  );
  words.forEach((word, at) => {
    const operator = words[at - 1]?.bare ?? '';
    if (!isTarget(at) || /^[2-6]/.test(operator)) return;
    const path = locate(cwdOf(scope), fromWindowsPath(valuesOf(word, scope)[0] ?? '', scope));
    recordChange({ path, how: 'write', isEdit: operator.endsWith('>>'), content: output.join('\n') }, scope);
    output = [];
  });
  return output;
};

const followPipeline = ([first = [], ...rest]: Pipeline, scope: Scope, stdin: string[] = []): string[] => {
  spend(scope.trace, STEP);
  const target = first[0]?.parts[0];
  const operator = target?.type === 'variable' && /^\+?=$/.exec(first[1]?.bare ?? '')?.[0];
  const commands = [operator ? first.slice(2) : first, ...rest];
  const output = commands.reduce((input, words) => followCommand(words, input, scope), stdin);
  if (!operator) return output;
  const name = variableNameOf(target.name).toUpperCase();
  // $HOME is read-only, so a script that assigns to it goes on with the real home folder.
  if (name !== 'HOME')
    scope.variables[name] = operator === '=' ? output : [...(scope.variables[name] ?? []), ...output];
  return [];
};

const followPipelines = (pipelines: Pipeline[], scope: Scope, stdin?: string[]): string[] =>
  pipelines.flatMap((pipeline) => followPipeline(pipeline, scope, stdin));

/** .what = Records what PowerShell code would run and change, taking every branch, and gives what it would print. */
export const followPowerShell = (source: string, scope: Scope, stdin: string): string => {
  spend(scope.trace, source.length);
  return followPipelines(parsePowerShell(source), scope, stdin === UNKNOWN ? [] : linesOf(stdin)).join('\n');
};
