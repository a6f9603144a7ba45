import { homedir } from 'node:os';
import { posix } from 'node:path';
import { follow } from './follow';
import { asShellPath } from './Scope';
import { MAX_COMMAND_LENGTH, type Trace, UNKNOWN } from './Trace';

/** .what = reads a command as a shell would, without running any of it */
export const traceShell = ({ command, cwd, root }: { command: string; cwd: string; root: string }): Trace => {
  const home = asShellPath(homedir());
  const trace: Trace = {
    command,
    root: posix.resolve(asShellPath(root)),
    home,
    runs: [],
    changes: [],
    files: new Map(),
    spent: 0,
  };
  const variables = Object.assign(Object.create(null), {
    HOME: [home],
    USERPROFILE: [home],
    USER: [posix.basename(home)],
    PWD: [posix.resolve(asShellPath(cwd))],
    CLAUDE_PROJECT_DIR: [trace.root],
  });
  try {
    if (command.length > MAX_COMMAND_LENGTH) throw new RangeError('it is over 1 MB long');
    follow(
      command,
      {
        trace,
        variables,
        functions: Object.create(null),
        calls: [],
        forks: 0,
        branches: 0,
        depth: 0,
        follow,
      },
      UNKNOWN,
    );
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    trace.refusal = `Refused: this command cannot be checked, because ${error.message}. Split it into simpler commands, and write long text with the file tool.`;
  }
  return trace;
};
