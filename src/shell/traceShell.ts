import { homedir } from 'node:os';
import { posix } from 'node:path';
import { follow } from './follow';
import { asShellPath, type Scope } from './Scope';
import { sourcesIn, valuesIn } from './sources';
import { type Language, MAX_COMMAND_LENGTH, type ProgramCall, type Trace, UNKNOWN } from './Trace';
import { isCmdlet } from './windows/cmdlets';
import { windowsFoldersOf } from './windows/paths';

const uses = ({ name, args }: ProgramCall, program: RegExp, arg: RegExp): boolean =>
  program.test(name) && args.some((word) => arg.test(word));

const STARTS_AS_POWERSHELL = /^\s*(?:\$[\w:]+ ?=|\[[\w.]+\]::|(?:if|foreach) ?\([^\n]*\) ?\{)/i;

/** On Windows, some agents run PowerShell or cmd.exe from a tool that they call Bash. */
const windowsLanguageOf = ({ command, runs }: Trace): Language | undefined => {
  const typed = runs.filter(({ forms }) => forms.length === 1);
  if (typed.some((run) => uses(run, /^(?:rd|rmdir|del|erase)$/, /^(?:\/[sqf])+$/i))) return 'cmd';
  const isPowerShell = (run: ProgramCall): boolean =>
    isCmdlet(run.name) ||
    uses(run, /^(?:rm|del|rd|rmdir|ri)$/, /^-(?:rec|fo)[a-z]*$/i) ||
    // Bash has eaten the backslashes of `C:\Users`.
    uses(run, /^(?:rm|cmd|robocopy)$/, /^[a-z]:[^\\/]/i);
  return STARTS_AS_POWERSHELL.test(command) || typed.some(isPowerShell) ? 'powershell' : undefined;
};

const makesGlobsWide = (run: ProgramCall): boolean =>
  /^(?:pwsh|powershell|cmd)$/.test(run.name) || uses(run, /^(?:shopt|setopt)$/, /^(?:dotglob|glob_?dots)$/);

const newShell = (trace: Trace, cwd: string): Scope => ({
  trace,
  variables: Object.assign(Object.create(null), {
    ...windowsFoldersOf(trace.home),
    HOME: [trace.home],
    USER: [posix.basename(trace.home)],
    PWD: [posix.resolve(asShellPath(cwd))],
    CLAUDE_PROJECT_DIR: [trace.root],
  }),
  functions: Object.create(null),
  calls: [],
  forks: 0,
  branches: 0,
  depth: 0,
  follow,
});

/** .what = Reads a command as a shell would, without running any of it. */
export const traceShell = (input: {
  command: string;
  cwd: string;
  root: string;
  language?: Language;
  watches?: Trace['watches'];
}): Trace => {
  const { command, cwd, root, language = 'bash', watches } = input;
  const trace: Trace = {
    command,
    root: posix.resolve(asShellPath(root)),
    home: asShellPath(homedir()),
    runs: [],
    changes: [],
    files: new Map(),
    printed: [],
    sent: [],
    sources: [],
    watches,
    values: [],
    shown: [],
    found: new Set(),
    sourced: [],
    variableNames: '',
    spent: 0,
  };
  try {
    if (command.length > MAX_COMMAND_LENGTH) throw new RangeError('it is over 1 MB long');
    trace.variableNames = [...new Set(command.match(/(?<=\$\{?)\w+/g))].join(' ');
    let output = follow(command, newShell(trace, cwd), UNKNOWN, language);
    const other = language === 'bash' && windowsLanguageOf(trace);
    if (other) output += follow(command, newShell(trace, cwd), UNKNOWN, other);
    trace.globsHidden = Boolean(other) || language !== 'bash' || trace.runs.some(makesGlobsWide);
    trace.printed = sourcesIn(output, trace);
    trace.shown = valuesIn(output, trace);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    trace.refusal = `Refused: this command cannot be checked, because ${error.message}. Split it into simpler commands, and write long text with the file tool.`;
  }
  return trace;
};
