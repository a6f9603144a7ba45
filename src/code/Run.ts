import type { Exit, Facts, Place, Print, Said } from './Facts';
import type { Branch, Scope } from './Scope';
import { anyOf, checkIn, type Option, OUTPUT, spell, type Value } from './Value';

export type Language = 'shell' | 'python' | 'javascript' | 'typescript';

/** A file, or a piece of code that stands inside a file or a command. */
export interface Source {
  language: Language;
  text: string;
  /** It is null for inline code. */
  file: string | null;
  placeAt(offset: number): Place;
}

/** Where a stream leads. A list collects what is written, for a pipe or a substitution. */
export type Sink = Print['to'] | 'file' | Value[];

/** What is inherited by the code that is being followed, and restored afterwards. */
export interface Context {
  /** It is `agent` while this is the stream that the agent writes to, which can be read only once. */
  stdin: Value | 'agent';
  stdout: Sink;
  stderr: Sink;
  /** The shell's variables, which are also a program's environment. `PWD` is among them. */
  variables: Scope;
  /** It is null where the arguments cannot be known. */
  args: Value[] | null;
  /** The path by which the process was started, and the program that runs it. */
  script: string | null;
  runner: string;
  depth: number;
  branch: Branch;
  /** Within this process, the code runs only on some calls. */
  isConditional: boolean;
  /** A failure here is caught, or only tested. */
  isGuarded: boolean;
  isAfterError: boolean;
  isInLoop: boolean;
  isInPackageScript: boolean;
  /** These collect the ways out of the process and of the function. */
  exits: Ending[];
  returns: Ending[];
}

interface Flow extends Said {
  /** On every way here, words that are no JSON have gone to stdout. */
  hasText?: boolean;
  /** Where stdin was used up, if every way here has done so. */
  spentAt?: Place;
}

export interface Ending {
  value: Value;
  flow: Flow;
}

/** One walk through all the ways that a hook's code may take. Nothing is executed. */
export interface Run extends Context {
  facts: Facts;
  /** It is null after an exit, until another way is taken up. */
  flow: Flow | null;
  event: string;
  /** The repository's root. */
  top: string;
  /** The paths whose existence the code has tested. */
  tested: string[];
  /** The files and functions that are being followed. */
  active: Set<unknown>;
  /** The text of each function that was defined and never called. */
  uncalled: Map<unknown, string>;
  hasForked: boolean;
  steps: number;
  /** Gives a file's text by its absolute path, or null where there is none. */
  read(path: string): string | null;
  /** These three let one language start another. Each gives the exit status. */
  startCode(source: Source, context?: Partial<Context>): Value;
  startFile(path: string, how: { runner: string | null; args: Value[] | null }): Value;
  startProgram(words: Value[], place: Place): Value;
}

const MOST_STEPS = 200_000;

/** Counts one step, and tells whether there is a way here to follow. A function that calls others twice doubles the work. */
export const goesOn = (run: Run): boolean => {
  if (++run.steps > MOST_STEPS) throw new RangeError('too many steps');
  return run.flow !== null;
};

export const within = <T>(run: Run, context: Partial<Context>, follow: () => T): T => {
  const before: Record<string, unknown> = {};
  for (const key in context) before[key] = run[key as keyof Context];
  Object.assign(run, context);
  const result = follow();
  Object.assign(run, before);
  return result;
};

const merge = (flows: Flow[]): Flow | null =>
  flows.every((flow) => flow === flows[0])
    ? (flows[0] ?? null)
    : {
        last: [...new Set(flows.flatMap(({ last }) => last))].slice(-8),
        hasStderr: flows.some(({ hasStderr }) => hasStderr),
        hasText: flows.every(({ hasText }) => hasText),
        report: flows.find(({ report }) => report)?.report,
        spentAt: flows.every(({ spentAt }) => spentAt) ? flows[0]?.spentAt : undefined,
      };

/** Follows each of several ways from here, and gives all that they may yield. */
export const fork = (run: Run, arms: (() => Value)[], context: Partial<Context> = {}): Value => {
  const start = run.flow;
  if (!start) return [];
  const endings: Ending[] = [];
  for (const arm of arms) {
    const [branch, returns] = [{ state: 'open' } as Branch, run.returns.length];
    run.flow = start;
    const value = within(run, { isConditional: true, ...context, branch }, arm);
    branch.state = run.flow || run.returns.length > returns ? 'closed' : 'exited';
    if (run.flow) endings.push({ value, flow: run.flow });
    else run.hasForked = true;
  }
  run.flow = merge(endings.map(({ flow }) => flow));
  return anyOf(endings.map(({ value }) => value));
};

/** Leaves the process or the function. */
export const leave = (run: Run, by: 'exits' | 'returns', value: Value): Value => {
  if (run.flow) run[by].push({ value, flow: run.flow });
  run.flow = null;
  return [];
};

/** Follows a process or a function, and goes on from wherever it is left. */
export const enclose = (
  run: Run,
  by: 'exits' | 'returns',
  context: Partial<Context>,
  follow: () => Value,
): Value => {
  const endings: Ending[] = [];
  const { hasForked } = run;
  within(run, { ...context, returns: endings, [by]: endings }, () => leave(run, by, follow()));
  if (by === 'exits') run.hasForked = hasForked;
  run.flow = merge(endings.map(({ flow }) => flow));
  const since = run.facts.prints.length;
  return anyOf(endings.map(({ value }) => value)).map((option) =>
    option.is === 'status' ? { ...option, since } : option,
  );
};

const circumstancesOf = (run: Run): Pick<Print, 'isConditional' | 'isAfterError'> => ({
  isConditional: run.isConditional || run.hasForked,
  isAfterError: run.isAfterError,
});

/** Turns a value into an exit status that remembers where it arose, and what had been printed by then. */
export const asStatus = (run: Run, value: Value, place: Place): Value => {
  const { flow, facts, depth } = run;
  const since = facts.prints.length;
  if (!flow) return [];
  return value.map((option): Option => {
    if (option.is === 'status') {
      const hasStderr =
        option.exit.hasStderr || facts.prints.slice(option.since).some(({ to }) => to === 'stderr');
      return { is: 'status', exit: { ...option.exit, hasStderr }, since };
    }
    const text = spell(option);
    const code = /^\d*$/.test(text) ? Number(text) : null;
    const { last, hasStderr, report } = flow;
    const exit: Exit = { place, code, last, hasStderr, report, depth, ...circumstancesOf(run) };
    return { is: 'status', exit, since };
  });
};

export const exitWith = (run: Run, value: Value, place: Place): Value => {
  const status = asStatus(run, value, place);
  for (const option of status)
    if (option.is === 'status' && option.exit.code === 2) run.facts.refusals.push(option.exit);
  return leave(run, 'exits', status);
};

export const write = (run: Run, to: Sink, value: Value, place: Place): void => {
  if (!run.flow) return;
  if (to === 'file') run.facts.hasEffects = true;
  else if (typeof to !== 'string') to.push(value);
  else {
    const prints = value
      .map(
        (option): Print => ({
          place,
          to,
          text: option.is === 'input' ? OUTPUT : spell(option),
          check: checkIn([option]),
          isAfterText: Boolean(run.flow?.hasText),
          ...circumstancesOf(run),
        }),
      )
      .filter(({ text }) => text.trim());
    if (prints.length === 0) return;
    run.facts.prints.push(...prints);
    const { hasStderr, hasText, report } = run.flow;
    const own = prints.find(({ check }) => check);
    run.flow = {
      ...run.flow,
      last: prints,
      hasStderr: hasStderr || to === 'stderr',
      hasText: hasText || (to === 'stdout' && prints.every(({ text }) => /^[^{\0"]*\p{L}/u.test(text))),
      report: own ? (to === 'stdout' ? own : undefined) : report,
    };
  }
};
