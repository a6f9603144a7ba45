import { type Call, callUnknown, optionOf } from './Call';
import { type Context, type Sink, within } from './Run';
import { Scope } from './Scope';
import { inlineSource, pathsOf } from './sources';
import { anyOf, EMPTY, knownText, recordOf, textOf, UNKNOWN, type Value } from './Value';

const wordsOf = (value: Value | undefined): Value[] | undefined =>
  value?.length === 1 && value[0]?.is === 'list' ? value[0].items : undefined;

const nameIn = (value: Value | undefined): string =>
  value?.[0]?.is === 'library' ? value[0].name : (knownText(value) ?? '');

/** Python's children share its streams unless it asks for their output. With Node's, it is the other way round. */
const streamsOf = (
  call: Call,
  name: string,
  output: Value[],
): Pick<Context, 'stdin' | 'stdout' | 'stderr'> => {
  const { run, source } = call.frame;
  const stdio = optionOf(call, 'stdio');
  const isShared =
    source.language === 'python' && !optionOf(call, 'capture_output') && !/output|popen$/.test(name);
  const settingOf = (stream: string, at: number): string =>
    nameIn(optionOf(call, stream) ?? wordsOf(stdio)?.[at] ?? stdio) || (isShared ? 'inherit' : 'pipe');
  const sinkOf = (setting: string, own: Sink): Sink => {
    if (/\.stderr$/.test(setting)) return run.stderr;
    return setting === 'inherit' ? own : /DEVNULL|ignore/.test(setting) ? 'nowhere' : output;
  };
  const stdout = sinkOf(settingOf('stdout', 1), run.stdout);
  const errors = name.endsWith('execSync') && !stdio ? 'inherit' : settingOf('stderr', 2);
  return {
    stdin:
      optionOf(call, 'input') ??
      (settingOf('stdin', 0) === 'inherit' && run.stdin === 'agent' ? 'agent' : UNKNOWN),
    stdout,
    stderr: errors.endsWith('STDOUT') ? stdout : sinkOf(errors, run.stderr),
  };
};

/** .what = Follows a program that Python or JavaScript starts, and gives what the call returns. */
export const startChild = (call: Call, name: string): Value => {
  const { frame, args, place } = call;
  const { run } = frame;
  const [first = UNKNOWN, second] = args;
  const output: Value[] = [];
  const variables = new Scope(run.variables, true);
  const folder = optionOf(call, 'cwd');
  if (folder) variables.declare('PWD', anyOf(pathsOf(run, folder)?.map(textOf) ?? [UNKNOWN]), run.branch);

  const words = wordsOf(first) ?? (wordsOf(second) && [first, ...(wordsOf(second) ?? [])]);
  const code = words ? null : inlineSource('shell', first, place);
  const status = within(run, { ...streamsOf(call, name, output), variables, isGuarded: true }, () =>
    code ? run.startCode(code) : run.startProgram(words ?? [UNKNOWN], place),
  );
  const text = output.length > 0 ? anyOf(output) : EMPTY;
  frame.interpreter.childOutput = text;
  callUnknown(call, { item: text });
  if (/(call|system)$/.test(name)) return status;
  return /output|popen$|exec(File)?Sync/.test(name)
    ? text
    : recordOf({ stdout: text, stderr: text, returncode: status, status, exitCode: status });
};
