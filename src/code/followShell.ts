import { type AndOr, type Case, forEachChild, type If, type Pipeline, parse, type SyntaxNode } from 'unbash';
import {
  asStatus,
  type Context,
  enclose,
  exitWith,
  fork,
  goesOn,
  type Run,
  type Source,
  within,
} from './Run';
import { areEqual, noteStarts } from './reading';
import { Scope } from './Scope';
import { type Shell, testOf } from './shellBuiltins';
import { visitCommand } from './shellCommand';
import { expand, type Frame, redirect } from './shellWords';
import { noteFault, parsedOnce, skip } from './sources';
import { SUCCESS } from './startProgram';
import { anyOf, fixedText, madeFrom, spell, textOf, UNKNOWN, type Value } from './Value';

const parseShell = parsedOnce(({ text }) => parse(text));

const inSubshell = (frame: Frame, context: Partial<Context>, follow: (inner: Frame) => Value): Value => {
  const { run, shell } = frame;
  const inner: Shell = { ...shell, include: (code) => followCode(inner, code) };
  const { args, stdout, stderr } = run;
  return enclose(
    run,
    'exits',
    { args, stdout, stderr, variables: new Scope(run.variables, true), ...context },
    () => follow({ ...frame, shell: inner }),
  );
};

const substitute: Frame['substitute'] = (frame, script, stdout) =>
  inSubshell(frame, { stdout }, (inner) => visit(inner, script));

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
  for (const { pattern, body, pos } of items) {
    const starts = pattern.map(({ value }) => value);
    noteStarts(frame.run, subject, starts, frame.source.placeAt(pos));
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
      if (background) {
        inSubshell(frame, { isGuarded: true }, (inner) => visit(inner, command));
        return SUCCESS;
      }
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
      const round = (): Value => {
        if (node.type === 'While') tested(frame, node.clause);
        return visit(frame, node.body);
      };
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
      return testOf(run, [textOf(node.operator), expand(frame, node.operand)], source.placeAt(node.pos));
    case 'TestBinary':
      return testOf(
        run,
        [expand(frame, node.left), textOf(node.operator), expand(frame, node.right)],
        source.placeAt(node.pos),
      );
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
  const frame = { shell, run, source, substitute };
  if (!error) return asStatus(run, visit(frame, script), source.placeAt(script.commands.at(-1)?.pos ?? 0));
  visit(frame, { ...script, commands: script.commands.filter(({ end }) => end < error.pos).slice(0, -1) });
  const isLeft = script.commands.some(
    ({ pos, end }) => end < error.pos && /^(exit|exec)\b/.test(source.text.slice(pos, pos + 5)),
  );
  if (run.flow && !isLeft)
    noteFault(run, source, {
      kind: 'syntax',
      detail: error.message,
      place: source.placeAt(Math.min(error.pos, source.text.trimEnd().length)),
    });
  skip(run, null, 'syntax');
  return UNKNOWN;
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
