/** This stands for text that only running the command would tell. */
export const UNKNOWN = '\ufffc';
/** This stands for a variable that neither the command nor the environment sets. */
export const UNSET = '\ufffd';

export const isUnknown = (text: string): boolean => text.includes(UNKNOWN) || text.includes(UNSET);

/** This ends a path that stands for everything below a folder, as `find` lists it. */
export const WHOLE_TREE = '**';

export type Language = 'bash' | 'powershell' | 'cmd';

/** This is one program that the command would start, with its wrappers taken off and its words expanded. */
export interface ProgramCall {
  /** It has no folder and no `.exe`. */
  name: string;
  args: string[];
  cwd: string;
  root: string;
  stdin: string;
  /** These are its words under each wrapper, outermost first: `sudo ls`, then `ls`. */
  forms: string[][];
  /** These are the values given to variables such as RAILS_ENV or, where they are unknown, the variables' names. */
  environment: string[];
  /** It runs in a container or on another machine. */
  isRemote?: boolean;
  /** It runs on another machine, and not only in a container of this one. */
  isOnServer?: boolean;
}

/** This picks lines of a file, as `grep` does. */
export interface Search {
  /** It is a regular expression, as JavaScript writes it. */
  pattern: string;
  ignoresCase?: boolean;
  /** It picks the lines that do not match. */
  isInverted?: boolean;
}

/** A program passes on the text of this file. */
export interface Source {
  /** It is absolute, and may hold wildcards. */
  path: string;
  /** Only these lines are passed on. */
  search?: Search;
  /** The path is a folder that is searched, except for the names that match these wildcards. */
  except?: string[];
  isRemote?: boolean;
}

/** This is text that lies in no file, and may be secret: the environment, or the output of a watched program. */
export interface Value {
  isEnvironment?: boolean;
  /** A variable that the shell expands has none. */
  run?: ProgramCall;
  /** Only the lines that all of these pick are passed on. */
  searches: Search[];
}

export interface FileEffect {
  /** It is absolute, with `..` and wildcards still in it. */
  path: string;
  how: 'write' | 'delete' | 'move';
  isRecursive?: boolean;
  /** Its last name is matched at any depth below its folder, as `find` does. */
  isAnyDepth?: boolean;
  /** The write appends or edits, so the file's text is not thrown away. */
  isEdit?: boolean;
  /** The write happens only where there is no such file yet. */
  keepsExisting?: boolean;
  isRemote?: boolean;
  content?: string;
  /** The text of these files is written. */
  sources?: Source[];
  /** A redirect has none. */
  run?: ProgramCall;
}

/** A trace is what a command would do, as far as reading it tells. Paths are as a POSIX shell writes them. */
export interface Trace {
  command: string;
  root: string;
  home: string;
  runs: ProgramCall[];
  changes: FileEffect[];
  /** The text that the command writes to files is kept, in case it goes on to run them. */
  files: Map<string, string>;
  /** The text of these files ends up in the command's output. */
  printed: Source[];
  /** The text of these files is sent to a server. */
  sent: Source[];
  /** Every file that is read is listed here: see sources.ts. */
  sources: Source[];
  /** Tells whether a program's output is to be followed as a value. */
  watches?: (run: ProgramCall) => unknown;
  values: Value[];
  /** These values end up in the command's output. */
  shown: Value[];
  /** These paths stand for what a `find` matches. */
  found: Set<string>;
  /** These files are sourced, and may have set any variable. */
  sourced: string[];
  /** The names of the variables in use are kept, since `$PROD_URL` tells much even where its value is unknown. */
  variableNames: string;
  /** `*` matches names that start with a dot too, as on Windows or under `dotglob`. */
  globsHidden?: boolean;
  hasForkBomb?: boolean;
  /** It is set when the command is past a limit, and so was not read to its end. */
  refusal?: string;
  spent: number;
}

/** This is what a program such as sudo, ssh or bash goes on to run. */
export interface InnerCommand {
  /** It is a script for a shell, or the words of one program. */
  code: string | string[];
  /** The default is Bash. */
  language?: Language;
  isRemote?: boolean;
  isOnServer?: boolean;
  /** It runs in a new container that mounts nothing, so no file that it changes was there before. */
  isSealed?: boolean;
  /** The folder and name of a package.json script. Its programs count as wrapped by the call that starts it. */
  packageScript?: string;
  cwd?: string;
  stdin?: string;
  params?: string[];
  variables?: [name: string, value: string][];
  /** Its `cd` and assignments last. */
  isSameShell?: boolean;
}

export const MAX_COMMAND_LENGTH = 1024 * 1024;
export const MAX_PATH_LENGTH = 4096;
export const MAX_ARGUMENTS = 10_000;
export const MAX_HEREDOCS = 1000;
export const MAX_DEPTH = 200;

/** Work is counted in characters, and a command or a word counts as this many. */
export const STEP = 64;
const MAX_WORK = 250_000 * STEP;

/** Loops, braces and variables can multiply a short command without end. */
export const spend = (trace: Trace, work: number): void => {
  trace.spent += work;
  if (trace.spent > MAX_WORK) throw new RangeError('it expands to too much');
};

/** Looking on disk costs far more than a word does, and most where a wildcard stands for folders. */
export const spendOnLookup = (trace: Trace, path: string): void => {
  if (path.length > MAX_PATH_LENGTH) throw new RangeError('it names too long a path');
  const wildFolders = path.match(/[*?\]]\//g)?.length ?? 0;
  spend(trace, STEP * (32 + path.split('/').length + 512 * wildFolders));
};
