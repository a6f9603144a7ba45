import { posix } from 'node:path';
import {
  type AndOr,
  type Case,
  type Command,
  forEachChild,
  type If,
  type ParameterExpansionPart,
  type Pipeline,
  parse,
  type Redirection,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import {
  areEqual,
  asStatus,
  type Context,
  enclose,
  exitWith,
  fork,
  goesOn,
  type Run,
  readVariable,
  type Sink,
  type Source,
  takeStdin,
  within,
} from './Run';
import { Scope } from './Scope';
import { BUILTINS, type Shell, testOf } from './shellBuiltins';
import { noteFault, parsedOnce, skip } from './sources';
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
  madeFrom,
  mapText,
  spell,
  textOf,
  UNKNOWN,
  type Value,
} from './Value';

interface Frame {
  shell: Shell;
  run: Run;
  source: Source;
}

const parseShell = parsedOnce(({ text }) => parse(text));

const inSubshell = (frame: Frame, context: Partial<Context>, follow: (inner: Frame) => Value): Value => {
  const { run, shell, source } = frame;
  const inner: Shell = { ...shell, include: (code) => followCode(inner, code) };
  const { args, stdout, stderr } = run;
  return enclose(
    run,
    'exits',
    { args, stdout, stderr, variables: new Scope(run.variables, true), ...context },
    () => follow({ run, source, shell: inner }),
  );
};

const readParameter = ({ run, shell, source }: Frame, name: string, at: number): Value | undefined => {
  if (name === '?') return shell.status;
  if (name === '0' || name === 'BASH_SOURCE')
    return textOf((name === '0' ? run.script : source.file) ?? HOLE);
  if (name === '@' || name === '*') return run.args ? joinWith(run.args, ' ') : UNKNOWN;
  if (shell.isInFunction && /^\d$/.test(name)) return run.args ? run.args[Number(name) - 1] : UNKNOWN;
  return /^\w/.test(name) ? readVariable(run, name, source.placeAt(at)) : UNKNOWN;
};

const expandParameter = (
  frame: Frame,
  { parameter, operation, prefix, pos }: ParameterExpansionPart,
): Value => {
  const value = readParameter(frame, parameter, pos);
  const isArgument = /^\d$/.test(parameter);
  if (prefix) return UNKNOWN;
  if (!operation) return value ?? (isArgument ? fixed('') : UNKNOWN);
  if (operation.type === 'Remove' && operation.operator === '%' && operation.operand.text === '/*')
    return mapText(value ?? UNKNOWN, (text) => (text.includes(HOLE) ? HOLE : posix.dirname(text)));
  if (operation.type !== 'Default' || operation.operator.endsWith('+')) return madeFrom([value ?? []]);
  if (knownText(value) || operation.operator.endsWith('?')) return value ?? UNKNOWN;
  // A variable that nothing here sets is taken to have its default, but a person may have set it.
  const fallback = fork(frame.run, [() => expand(frame, operation.operand), () => []]);
  return anyOf([value ?? (isArgument ? [] : UNKNOWN), fallback]);
};

const expandPart = (frame: Frame, part: WordPart): Value => {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
    case 'Glob':
      return textOf(part.value);
    case 'DoubleQuoted':
      return concat(part.parts.map((inner) => expandPart(frame, inner)));
    case 'SimpleExpansion':
      return (
        readParameter(frame, part.text.slice(1), part.pos) ?? (/^\$\d/.test(part.text) ? fixed('') : UNKNOWN)
      );
    case 'ParameterExpansion':
      return expandParameter(frame, part);
    case 'CommandExpansion':
    case 'ProcessSubstitution': {
      const { script } = part;
      if (/^\$\(\s*<\s*\/dev\/stdin/.test(part.text))
        return takeStdin(frame.run, frame.source.placeAt(part.pos));
      if (!script) return UNKNOWN;
      const output: Value[] = [];
      frame.shell.status = inSubshell(frame, { stdout: output }, (inner) => visit(inner, script));
      return output.length > 0 && part.type === 'CommandExpansion' ? anyOf(output) : madeFrom(output);
    }
    default:
      return UNKNOWN;
  }
};

const expand = (frame: Frame, word: Pick<Word, 'parts' | 'value'> | undefined): Value =>
  word?.parts ? concat(word.parts.map((part) => expandPart(frame, part))) : textOf(word?.value ?? '');

/** Gives the words that one word becomes. Only `$@`, and a variable that holds a whole command, give several. */
const split = (frame: Frame, word: Word): Value[] => {
  if (/^"?\$\{?@\}?"?$/.test(word.text)) return frame.run.args ?? [UNKNOWN];
  const value = expand(frame, word);
  const text = /^\$\{?\w+\}?$/.test(word.text) && !/_(DIR|ROOT)/.test(word.text) ? knownText(value) : null;
  return text?.includes(' ') && text[0] !== '/' ? text.split(/ +/).map(textOf) : [value];
};

const redirect = (frame: Frame, redirects: readonly Redirection[]): Partial<Context> => {
  const { run } = frame;
  const streams: Partial<Context> = {};
  const sinkOf = (name: string | null): Sink => {
    if (name === '1' || name === '/dev/stdout') return streams.stdout ?? run.stdout;
    if (name === '2' || name === '/dev/stderr') return streams.stderr ?? run.stderr;
    // Another descriptor may be a saved copy of either stream.
    if (/^\d$/.test(name ?? '')) skip(run, null, 'language');
    return name === '/dev/null' || name === '-' ? 'nowhere' : 'file';
  };
  for (const each of redirects) {
    const descriptor =
      each.descriptor?.type === 'FileDescriptor' ? each.descriptor.value : each.descriptor ? 3 : undefined;
    const target = expand(
      frame,
      each.type === 'HereDoc' ? { parts: each.body.parts, value: each.body.text } : each.target,
    );
    if ((descriptor ?? 0) > 2) continue;
    if (each.type !== 'Redirect') streams.stdin = target;
    else if (each.operator[0] === '<')
      streams.stdin = /^(0|\/dev\/stdin)$/.test(knownText(target) ?? '') ? run.stdin : madeFrom([target]);
    else {
      const sink = sinkOf(knownText(target));
      if (sink === 'file') run.facts.hasEffects = true;
      if (descriptor !== 2) streams.stdout = sink;
      if (descriptor === 2 || each.operator[0] === '&') streams.stderr = sink;
    }
  }
  return streams;
};

const visitCommand = (frame: Frame, { name, args, prefix, redirects, pos }: Command): Value => {
  const { run, shell, source } = frame;
  const words = [...(name ? [name] : []), ...args].flatMap((word) =>
    word.type === 'Word' ? split(frame, word) : [],
  );
  const variables =
    name && prefix.length > 0 && name.text !== 'read' ? new Scope(run.variables) : run.variables;
  const isLocal = variables !== run.variables || /^(local|declare|typeset)$/.test(name?.text ?? '');
  const before = shell.status;
  for (const each of [...prefix, ...args]) {
    if (each.type !== 'Assignment') continue;
    const given =
      each.value.type === 'Word'
        ? expand(frame, each.value)
        : madeFrom(each.value.elements.map((word) => expand(frame, word)));
    const value = each.index
      ? UNKNOWN
      : each.append
        ? concat([variables.get(each.name) ?? EMPTY, given])
        : given;
    variables[isLocal ? 'declare' : 'assign'](each.name, value, run.branch);
  }
  const streams = redirect(frame, redirects);
  if (words.length === 0) return shell.status === before ? SUCCESS : shell.status;
  const [program, place] = [knownText(words[0]) ?? '', source.placeAt(pos)];
  if (program === 'exec' && words.length === 1) return Object.assign(run, streams) && SUCCESS;

  const own = run.variables.get(`${program}()`)?.at(-1);
  return within(run, { ...streams, variables }, () => {
    if (!run.flow) return [];
    if (own?.is === 'function') return own.call(words.slice(1));
    return BUILTINS.get(program)?.(shell, words.slice(1), place) ?? startProgram(run, words, place);
  });
};

const failuresIn = (status: Value): Value => status.filter((option) => spell(option) !== '0');
const tested = (frame: Frame, node: SyntaxNode): Value =>
  within(frame.run, { isGuarded: true }, () => visit(frame, node));

const visitAndOr = (frame: Frame, { commands, operators }: AndOr): Value => {
  const step = (at: number): Value =>
    (at < operators.length ? tested : visit)(frame, commands[at] as SyntaxNode);
  // A run of `&&` is one branch, since each step may rely on what the earlier ones have set.
  const chain = (at: number): Value => {
    const status = step(at);
    if (operators[at] !== '&&' || fixedText(status) === '1') return status;
    return fixedText(status) === '0'
      ? chain(at + 1)
      : fork(frame.run, [() => chain(at + 1), () => anyOf([SUCCESS, failuresIn(status)])]);
  };
  let status = chain(0);
  for (const [at, operator] of operators.entries()) {
    if (operator !== '||' || fixedText(status) === '0') continue;
    frame.shell.status = status;
    status = fixedText(status) ? chain(at + 1) : fork(frame.run, [() => chain(at + 1), () => SUCCESS]);
  }
  return status;
};

const visitPipeline = (frame: Frame, { commands, prefixes }: Pipeline): Value => {
  const { run, shell } = frame;
  const isNegated = prefixes.some(({ type }) => type === 'Negation');
  let { stdin } = run;
  const statuses = commands.map((command, at) => {
    if (commands.length === 1) return isNegated ? tested(frame, command) : visit(frame, command);
    const [output, context] = [[] as Value[], { stdin }];
    const status = inSubshell(
      frame,
      at < commands.length - 1 ? { ...context, stdout: output } : context,
      (inner) => visit(inner, command),
    );
    stdin = output.length > 0 ? anyOf(output) : UNKNOWN;
    return status;
  });
  run.variables.assign('PIPESTATUS', anyOf(statuses), run.branch);
  if (isNegated) return SUCCESS;
  return shell.hasPipefail ? anyOf(statuses) : (statuses.at(-1) ?? SUCCESS);
};

const visitIf = (frame: Frame, [first, ...rest]: Pick<If, 'clause' | 'then'>[], last: If['else']): Value => {
  if (!first) return last ? visit(frame, last) : SUCCESS;
  const status = tested(frame, first.clause);
  const arms = [() => visit(frame, first.then), () => visitIf(frame, rest, last)].map((arm) => (): Value => {
    frame.shell.status = status;
    return arm();
  });
  return arms[Number(fixedText(status) ?? Number.NaN)]?.() ?? fork(frame.run, arms);
};

const visitCase = (frame: Frame, { word, items }: Case): Value => {
  const subject = expand(frame, word);
  const arms: (() => Value)[] = [];
  for (const { pattern, body } of items) {
    const matches = pattern.map(
      (each) =>
        each.text === '*' ||
        (/[*?[]/.test(each.text) ? undefined : areEqual(frame.run, subject, expand(frame, each))),
    );
    if (matches.every((match) => match === false)) continue;
    if (matches.includes(true) && arms.length === 0) return visit(frame, body);
    arms.push(() => visit(frame, body));
    if (matches.includes(true)) return fork(frame.run, arms);
  }
  return fork(frame.run, [...arms, () => SUCCESS]);
};

const visit = (frame: Frame, node: SyntaxNode): Value => {
  const { run, shell, source } = frame;
  if (!goesOn(run)) return [];
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      return node.commands.reduce((_: Value, statement) => visit(frame, statement), SUCCESS);
    case 'Statement': {
      const { command, background, pos } = node;
      if (background)
        return inSubshell(frame, { isGuarded: true }, (inner) => visit(inner, command)) && SUCCESS;
      shell.status = visit(frame, command);
      const failures = failuresIn(shell.status).filter(
        (option) => option.is === 'status' && option.exit.code !== null,
      );
      if (
        shell.stopsOnError &&
        !run.isGuarded &&
        failures.length > 0 &&
        /^(Command|Pipeline)$/.test(command.type)
      )
        fork(run, [() => exitWith(run, failures, source.placeAt(pos)), () => SUCCESS]);
      return shell.status;
    }
    case 'Command':
      return visitCommand(frame, node);
    case 'AndOr':
      return visitAndOr(frame, node);
    case 'Pipeline':
      return visitPipeline(frame, node);
    case 'If':
      // A script that can be sourced starts its work only where it was run.
      if (/BASH_SOURCE\S* ==? \S*\$\{?0/.test(source.text.slice(node.clause.pos, node.clause.end)))
        return visitIf(frame, [], source.file === run.script ? node.then : node.else);
      return visitIf(frame, [node, ...node.elif], node.else);
    case 'Case':
      return visitCase(frame, node);
    case 'Redirected':
      return within(run, redirect(frame, node.redirects), () => visit(frame, node.command));
    case 'BraceGroup':
      return visit(frame, node.body);
    case 'Subshell':
      return inSubshell(frame, {}, (inner) => visit(inner, node.body));
    case 'For':
    case 'While':
    case 'ArithmeticFor': {
      if (node.type === 'For')
        run.variables.assign(
          node.name.value,
          madeFrom(node.wordlist?.map((word) => expand(frame, word)) ?? []),
          run.branch,
        );
      const round = (): Value =>
        (node.type === 'While' ? tested(frame, node.clause) : []) && visit(frame, node.body);
      return fork(run, [round, () => SUCCESS], { isInLoop: true });
    }
    case 'Function': {
      const call = (args: Value[]): Value => {
        if (run.active.has(node)) return SUCCESS;
        const { isInFunction } = shell;
        run.active.add(node);
        shell.isInFunction = true;
        const status = enclose(run, 'returns', { args, variables: new Scope(run.variables) }, () =>
          visit(frame, node.body),
        );
        shell.isInFunction = isInFunction;
        run.active.delete(node);
        return status;
      };
      run.variables.assign(`${node.name.value}()`, [{ is: 'function', call }], run.branch);
      return SUCCESS;
    }
    case 'TestCommand':
      return visit(frame, node.expression);
    case 'TestUnary':
      return testOf(run, [textOf(node.operator), expand(frame, node.operand)]);
    case 'TestBinary':
      return testOf(run, [expand(frame, node.left), textOf(node.operator), expand(frame, node.right)]);
    default:
      if (node.type.startsWith('Test')) forEachChild(node, (child) => void visit(frame, child));
      return SUCCESS;
  }
};

/** The shell runs each command as soon as it has read it, so an error counts only where the commands above it go on. */
const followCode = (shell: Shell, source: Source): Value => {
  const { run } = shell;
  const script = parseShell(source);
  const [error] = script.errors ?? [];
  const frame = { shell, run, source };
  if (!error) return asStatus(run, visit(frame, script), source.placeAt(script.commands.at(-1)?.pos ?? 0));
  const status = visit(frame, {
    ...script,
    commands: script.commands.filter(({ end }) => end < error.pos).slice(0, -1),
  });
  const isLeft = script.commands.some(
    ({ pos, end }) => end < error.pos && /^(exit|exec)\b/.test(source.text.slice(pos, pos + 5)),
  );
  if (run.flow && !isLeft)
    noteFault(run, source, {
      kind: 'syntax',
      detail: error.message,
      place: source.placeAt(Math.min(error.pos, source.text.trimEnd().length)),
    });
  return (skip(run, null, 'syntax') ?? status) && UNKNOWN;
};

/** .what = Follows a shell script, and gives the status with which its last command may leave it. */
export const followShell = (run: Run, source: Source): Value => {
  const shell: Shell = {
    run,
    status: SUCCESS,
    stopsOnError: /^#!.*sh -[a-z]*e/.test(source.text),
    hasPipefail: false,
    isInFunction: false,
    include: (code) => followCode(shell, code),
  };
  return followCode(shell, source);
};
