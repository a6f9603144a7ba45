import { posix } from 'node:path';
import type { HookFolders } from '../shell/readHookCommand';
import type { Facts, Place } from './Facts';
import { followProgram } from './followProgram';
import { followShell } from './followShell';
import { asStatus, type Context, enclose, type Language, type Run, type Source } from './Run';
import { Scope } from './Scope';
import { openFile, skip, sourceOf } from './sources';
import { startProgram } from './startProgram';
import { anyOf, fixed, knownText, textOf, UNKNOWN, type Value } from './Value';

export interface HookStart {
  command: string;
  /** With these, the command is a program, and no shell reads it. */
  args?: string[];
  event: string;
  folders: HookFolders;
  /** The absolute paths of scripts that the command starts by some way that is not followed here. */
  moreScripts: string[];
  read: Run['read'];
}

const RUNNER =
  /\b(python|py|uv|node|bun|deno|tsx|ts-node|bash|sh|dash|zsh|ksh|ruby|perl|php|pwsh)(?=[\d.]*(?:\.exe)?(?:\s|$))/g;

/** Names the program that runs a file, from the words before it or else from its first line. */
const runnerOf = (words: string): string => {
  const names: string[] = words.match(RUNNER) ?? [];
  // Node with a loader is as lenient as tsx, and uv may install what a script imports.
  if (names.includes('node') && / -(r|-(import|require|loader|experimental-(?!strip)))/.test(words))
    return 'tsx';
  return names.includes('uv') ? 'uv' : (names.at(-1) ?? '');
};

const languageOf = (runner: string, file: string): Language | null => {
  if (/^(ba|da)?sh$/.test(runner)) return 'shell';
  if (/^(py|python|uv)$/.test(runner)) return 'python';
  if (!/^(node|bun|deno|tsx|ts-node)$/.test(runner) || /\.[jt]sx$/.test(file)) return null;
  return /\.[cm]?ts$/.test(file) || (runner !== 'node' && !file.endsWith('js')) ? 'typescript' : 'javascript';
};

const startCode = (run: Run, source: Source, context: Partial<Context> = {}): Value => {
  const { stdin, stdout, stderr, args } = run;
  const own = {
    stdin,
    stdout,
    stderr,
    args,
    variables: new Scope(run.variables, true),
    isGuarded: false,
    isInLoop: false,
  };
  const { isPartial } = run.facts;
  const result = enclose(run, 'exits', { ...own, ...context }, () => {
    const status = source.language === 'shell' ? followShell(run, source) : followProgram(run, source);
    return asStatus(run, status, source.placeAt(source.text.trimEnd().length));
  });
  // All that a process can tell without its streams is its status, so only that is in doubt.
  const isMuted = [stdout, stderr].every((sink) => sink === 'file' || sink === 'nowhere');
  if (!isMuted || isPartial || !run.facts.isPartial) return result;
  run.facts.isPartial = false;
  return anyOf([result, UNKNOWN]);
};

const startFile = (run: Run, file: string, how: Parameters<Run['startFile']>[1]): Value => {
  // A shell takes a file with no first line for a shell script.
  const firstLine =
    /^#!.*/.exec(run.read(file) ?? '')?.[0] ?? (/\.sh$|^[^.]*$/.test(posix.basename(file)) ? 'sh' : '');
  const runner = runnerOf(how.runner ?? firstLine);
  const source = run.active.has(file)
    ? skip(run, file, 'loop')
    : openFile(run, file, languageOf(runner, file));
  if (!source) return run.startProgram([UNKNOWN], { file, line: 1, code: '' });
  const isFirst = run.depth === 0;
  const args =
    how.args?.map((arg) => (isFirst && knownText(arg) !== null ? fixed(knownText(arg) ?? '') : arg)) ?? null;
  run.active.add(file);
  const status = startCode(run, source, {
    script: file,
    runner,
    args,
    depth: run.depth + 1,
    ...(isFirst && { isConditional: false }),
  });
  run.active.delete(file);
  return status;
};

const openRun = ({ event, folders, read }: HookStart): Run => {
  const [variables, branch] = [new Scope(), { state: 'open' } as const];
  for (const [name, value] of Object.entries({ ...folders.variables, PWD: folders.cwd }))
    variables.declare(name, textOf(value), branch);
  const run: Run = {
    facts: {
      loads: [],
      packageScripts: [],
      faults: [],
      skipped: [],
      takesInput: false,
      reads: [],
      starts: [],
      asPaths: [],
      rereads: [],
      unset: [],
      prints: [],
      exits: [],
      refusals: [],
      hasEffects: false,
      looksAround: false,
      handsOver: false,
      isPartial: false,
    },
    flow: { last: [], hasStderr: false },
    ...{
      stdin: 'agent',
      stdout: 'stdout',
      stderr: 'stderr',
      variables,
      args: [],
      script: null,
      runner: 'sh',
      depth: 0,
      branch,
    },
    ...{
      isConditional: false,
      isGuarded: false,
      isAfterError: false,
      isInLoop: false,
      isInPackageScript: false,
    },
    ...{
      exits: [],
      returns: [],
      tested: [],
      active: new Set(),
      uncalled: new Map(),
      hasForked: false,
      steps: 0,
    },
    event,
    top: folders.top,
    read,
    startCode: (source, context) => startCode(run, source, context),
    startFile: (file, how) => startFile(run, file, how),
    startProgram: (words, place) => startProgram(run, words, place),
  };
  return run;
};

const DISPATCHER = /\b(rhachet"? run|rhx"?) [^>]*$/;

// A function that holds one of these may be called in a way that we have missed.
const ANSWERS = /exit\w*\W+2|return 2|[dD]ecision|hookSpecificOutput|systemMessage|followup_message/;

/** .what = Works out what a hook may do from its command and its scripts, and runs none of it. */
export const followHook = (start: HookStart): Facts => {
  const { command, args, folders, moreScripts } = start;
  const run = openRun(start);
  const { facts } = run;
  const place: Place = { file: null, line: 1, code: command };
  const fillIn = (word: string): Value =>
    textOf(word.replace(/\$\{(\w+)\}/g, (whole, name) => folders.variables[name] ?? whole));
  try {
    const status = args
      ? asStatus(run, startProgram(run, [command, ...args].map(fillIn), place), place)
      : startCode(run, sourceOf('shell', command, place));
    facts.exits = status.flatMap((option) => (option.is === 'status' ? option.exit : []));
    for (const file of moreScripts) {
      if (start.read(file) === null || facts.loads.some(({ paths }) => paths[0] === file)) continue;
      // rhachet's dispatcher prints a banner before it starts a script.
      run.flow = { last: [], hasStderr: false, hasText: DISPATCHER.test(command) };
      skip(run, null, 'language');
      startFile(run, file, { runner: /\.[cm]?[jt]s$/.test(file) ? 'tsx' : null, args: null });
    }
  } catch (error) {
    // The code is nested deeper than the stack allows, or takes too many steps. What it loads until then still holds.
    if (!(error instanceof RangeError)) throw error;
    skip(run, run.script, 'long');
  }
  facts.isPartial ||= [...run.uncalled.values()].some((text) => ANSWERS.test(text));
  return facts;
};
