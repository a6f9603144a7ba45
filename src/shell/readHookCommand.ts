import { posix } from 'node:path';
import { type AndOr, type Command, forEachChild, parse, type SyntaxNode, type Word } from 'unbash';
import { expandHookWord, HOME, type Scope } from './expandHookWord';
import { findScript, type Launch, type Words } from './findScript';

export interface HookCall extends Omit<Launch, 'code'> {
  /**
   * `optional`: the command tests for it first, prepares it, or has another way.
   * `tolerated`: its failure is swallowed, or an earlier step may have built it.
   */
  need: 'required' | 'tolerated' | 'optional';
  /** It runs only on some calls of the hook. */
  isConditional: boolean;
}

/** This is what a hook's command would do. Each script's path is absolute. */
export interface HookCommand {
  syntaxError?: string;
  /** This is a construct that a plain `sh`, such as dash, does not have. */
  bashism?: string;
  calls: HookCall[];
  /** Each simple command in order, and each redirect as its operator and file. An unknown word stays as typed, without quotes. */
  steps?: string[][];
  /** The command reads these, and gives them no default. */
  variables: Set<string>;
  /** This variable holds the project's folder, and a space in that would split it. */
  unquoted?: string;
}

/** Each is absolute, with forward slashes. */
export interface HookFolders {
  cwd: string;
  /** This is the repository's root. */
  top: string;
  /** The agent sets each of these variables to a folder. */
  variables: Record<string, string>;
}

interface Reading extends Scope {
  result: HookCommand & { steps: string[][] };
  functions: Set<string>;
  /** No later call is needed more than this. */
  need: HookCall['need'];
  /** These are the words of earlier commands that may write files. */
  touched: string[];
  /** An earlier `exit` may have been reached. */
  mayHaveEnded: boolean;
}

type Position = Pick<HookCall, 'need' | 'isConditional'> & { isInner?: boolean };

const NEEDS = ['required', 'tolerated', 'optional'] as const;
const weaker = (a: HookCall['need'], b: HookCall['need']): HookCall['need'] =>
  NEEDS.indexOf(a) > NEEDS.indexOf(b) ? a : b;

// Some agents hand a command to PowerShell or cmd on Windows.
const WINDOWS_SHELL =
  /\$env:|%\w+%|^\s*&|\$LASTEXITCODE|\$null\b|\b(Test|Get|Set|Join|Write|Invoke|Out|ConvertFrom|New|Start)-[A-Z]|\[[\w.]+\]::|^cmd(\.exe)? |^if (not )?exist /;
const TESTS_FOR_FILE = /^((\[|test) (.* )?-[defhLrsx] |(command -[vV]|which|type|hash) \S*[/$]|(ls|stat) )/;
const BUILDS = /^(source|\.)\s|\b(build|install|compile|gen(erate)?|setup|bootstrap|init|fetch|download)\b/;
const MAKES_NO_SCRIPT =
  /^(\[|:|basename|cat|command -[vV]|cut|date|dirname|echo|exit|export|grep|hash|head|jq|local|mkdir|printf|pwd|read|sed|set|sleep|tail|test|tr|true|type|uname|wc|which|git (branch|diff|log|rev-parse|status)) /;
const DOES_NOTHING = /^(true|:|exit|echo|printf)\b/;

const addCall = (words: Words, position: Position, reading: Reading): Launch => {
  const launch = findScript(words);
  const { code, programs, script } = launch;
  const cwd = script?.path[0] === '/' ? '/' : reading.values.get('PWD');
  const path = script && cwd && !/[\\{]/.test(script.path) ? posix.resolve(cwd, script.path) : undefined;
  const isPrepared = path && reading.touched.some((text) => text.includes(posix.basename(path)));
  reading.result.calls.push({
    programs,
    script: script && path ? { ...script, path } : undefined,
    need: isPrepared ? 'optional' : weaker(position.need, reading.need),
    isConditional: position.isConditional || reading.mayHaveEnded,
  });
  if (code) inSubshell(reading, () => readCode(code, { ...position, isInner: true }, reading));
  return launch;
};

const asTyped = ({ text }: Word): string => text.replace(/["']/g, '');

const readCommand = (command: Command, position: Position, reading: Reading): void => {
  const { name, args, prefix, redirects } = command;
  for (const each of name ? args : prefix)
    if (each.type === 'Assignment')
      reading.values.set(each.name, each.value.type === 'Word' ? expandHookWord(each.value, reading) : null);
  if (!name) return;

  const operands = args.filter((arg) => arg.type === 'Word');
  const words = [name, ...operands].map((word) => expandHookWord(word, reading));
  reading.result.steps.push([name, ...operands].map((word, at) => words[at] ?? asTyped(word)));
  const text = `${[name, ...operands].map((word) => word.value).join(' ')} `;
  if (/^(cd|pushd|popd) /.test(text)) {
    const [cwd, target] = [words[1]?.[0] === '/' ? '/' : reading.values.get('PWD'), words[1]];
    reading.values.set('PWD', cwd && target && target[0] !== '-' ? posix.resolve(cwd, target) : null);
    // `cd tools || exit 0` tests for the folder.
    if (position.need !== 'required' && reading.values.get('PWD') !== reading.top)
      reading.need = weaker(reading.need, 'tolerated');
    return;
  }
  if (name.text === 'source' && !position.isInner) reading.result.bashism ??= 'source';
  const { script, code } = addCall(words, position, reading);
  if (name.text === 'exit') reading.mayHaveEnded = true;

  // A project's script is judged by its name. Nearly any other program may make a later step's file.
  const isOwnScript = script && !/^\/(usr|bin|opt)\/|(\.|\/)bin\/|gradlew|mvnw/.test(script.path);
  const mayBuild = isOwnScript ? BUILDS.test(text) : !code && !MAKES_NO_SCRIPT.test(text);
  if (TESTS_FOR_FILE.test(text) || name.text === 'chmod') reading.need = 'optional';
  else if (mayBuild) reading.need = weaker(reading.need, 'tolerated');
  if (/^(cp|mv|ln|tee|touch|curl|wget|install) /.test(text)) reading.touched.push(text);
  for (const each of redirects) if (each.type === 'Redirect') reading.touched.push(each.target?.text ?? '');
};

const inSubshell = (reading: Reading, read: () => void): void => {
  const before = new Map(reading.values);
  read();
  reading.values = before;
};

/** What a branch changes is unknown after it. */
const inBranch = (reading: Reading, read: () => void): void => {
  const before = new Map(reading.values);
  read();
  for (const [name, value] of reading.values) if (before.get(name) !== value) reading.values.set(name, null);
};

/** Tells how much a command is needed, by what `||` puts in its place. */
const needBefore = (fallback: SyntaxNode | undefined): HookCall['need'] => {
  if (!fallback) return 'required';
  const text =
    fallback.type === 'Command' ? [fallback.name, ...fallback.args].map((w) => w?.text).join(' ') : '';
  if (/^exit ([1-9]|\$\?)/.test(text)) return 'required';
  return DOES_NOTHING.test(text) ? 'tolerated' : 'optional';
};

const readAndOr = ({ commands, operators }: AndOr, position: Position, reading: Reading): void => {
  const read = (at: number): void => {
    const or = operators.indexOf('||', at);
    const own = operators[at - 1] === '||' ? 'optional' : needBefore(or < 0 ? undefined : commands[or + 1]);
    const isConditional = position.isConditional || at > 0;
    visit(
      commands[at] as SyntaxNode,
      { ...position, need: weaker(position.need, own), isConditional },
      reading,
    );
  };
  read(0);
  inBranch(reading, () => {
    for (let at = 1; at < commands.length; at += 1) read(at);
  });
};

const noteVariables = (node: SyntaxNode, { result, values }: Reading): void => {
  if (node.type === 'SimpleExpansion') result.variables.add(node.text.slice(1));
  if (node.type === 'ParameterExpansion' && !/^\$\{\w+:?[-=+]/.test(node.text))
    result.variables.add(node.parameter);
  if (node.type !== 'Command') return;
  for (const word of [node.name, ...node.args])
    for (const part of (word?.type === 'Word' && word.parts) || []) {
      const name = /^\$\{?(\w+_PROJECT_DIR)\b/.exec(part.text)?.[1];
      if (name && values.get(name) && node.name?.text !== 'echo') result.unquoted ??= name;
    }
};

const visit = (node: SyntaxNode, position: Position, reading: Reading): void => {
  const visitChildren = (within: Position = position): void =>
    void forEachChild(node, (child) => void visit(child, within, reading));
  noteVariables(node, reading);
  if (!position.isInner && (node.type === 'TestCommand' || node.type === 'HereString'))
    reading.result.bashism ??= node.type === 'TestCommand' ? '[[' : '<<<';

  switch (node.type) {
    case 'Command':
      visitChildren();
      readCommand(node, position, reading);
      break;
    case 'Redirect':
      visitChildren();
      if (node.target)
        reading.result.steps.push([
          node.operator,
          expandHookWord(node.target, reading) ?? asTyped(node.target),
        ]);
      break;
    case 'AndOr':
      readAndOr(node, position, reading);
      break;
    case 'TestUnary':
      if (/^-[defhLrsx]$/.test(node.operator)) reading.need = 'optional';
      visitChildren();
      break;
    case 'Subshell':
    case 'Pipeline':
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      inSubshell(reading, visitChildren);
      break;
    case 'Function':
    case 'For':
    case 'While':
    case 'If':
    case 'Elif':
    case 'CompoundList':
    case 'CaseItem':
      if (node.type === 'Function') reading.functions.add(node.name.value);
      if (node.type === 'For') reading.values.delete(node.name.value);
      inBranch(reading, () => visitChildren({ ...position, isConditional: true }));
      break;
    default:
      visitChildren();
  }
};

const readCode = (code: string, position: Position, reading: Reading): void => {
  if (!position.isInner && WINDOWS_SHELL.test(code) && !code.startsWith('#!')) return;
  const script = parse(code);
  if (script.errors?.length) reading.result.syntaxError ??= script.errors[0]?.message;
  else visit(script, position, reading);
};

/**
 * .what = Reads a hook's command, or a shell script, without running it. With `args` there is no shell.
 * .why = The guards' trace must see all that might happen, while this reports only what surely does.
 */
export const readHookCommand = (input: { command: string; args?: string[] } & HookFolders): HookCommand => {
  const { command, args, variables } = input;
  const reading: Reading = {
    result: { calls: [], steps: [], variables: new Set() },
    top: input.top,
    functions: new Set(),
    values: new Map([...Object.entries(variables), ['PWD', input.cwd], ['HOME', HOME]]),
    need: 'required',
    touched: [],
    mayHaveEnded: false,
  };
  const position: Position = { need: 'required', isConditional: false };
  const fillIn = (word: string): string | null => {
    const filled = word.replace(/\$\{(\w+)\}/g, (whole, name) => variables[name] ?? whole);
    return /^~|\$/.test(filled) ? null : filled;
  };
  try {
    if (args) {
      reading.result.steps.push([command, ...args]);
      addCall([command, ...args].map(fillIn), position, reading);
    } else readCode(command, position, reading);
  } catch (error) {
    // The command is nested deeper than the stack allows. What was read until then still holds.
    if (!(error instanceof RangeError)) throw error;
  }
  // A function may be defined below its caller.
  for (const call of reading.result.calls)
    call.programs = call.programs.filter((name) => !reading.functions.has(name));
  return reading.result;
};
