/** stands for text that only running the command would tell */
export const UNKNOWN = '\ufffc';
/** stands for a variable that neither the command nor the environment sets */
export const UNSET = '\ufffd';

export const isUnknown = (text: string): boolean => text.includes(UNKNOWN) || text.includes(UNSET);

/** ends a path that stands for everything below a folder, as `find` lists it */
export const WHOLE_TREE = '**';

export type Language = 'bash' | 'powershell' | 'cmd';

/** one program that the command would start, with its wrappers taken off and its words expanded */
export interface ProgramCall {
  /** without folder or `.exe` */
  name: string;
  args: string[];
  cwd: string;
  /** of the project */
  root: string;
  stdin: string;
  /** its words under each wrapper, outermost first: `sudo ls`, then `ls` */
  forms: string[][];
  /** the values that the command gives to variables such as RAILS_ENV, which choose an environment, or else their names */
  environment: string[];
  /** it runs in a container or on another machine */
  isRemote?: boolean;
}

/** a file whose text a program passes on */
export interface Source {
  /** absolute, and may hold wildcards */
  path: string;
  /** only the lines that match this pattern are passed on */
  search?: string;
  /** the path is a folder that is searched, but for the names that match these wildcards */
  except?: string[];
  isRemote?: boolean;
}

export interface FileEffect {
  /** absolute, with `..` and wildcards still in it */
  path: string;
  how: 'write' | 'delete' | 'move';
  isRecursive?: boolean;
  /** its last name is matched at any depth below its folder, as `find` does */
  isAnyDepth?: boolean;
  /** the write appends or edits, so the file's text is not thrown away */
  isEdit?: boolean;
  /** the write happens only where there is no such file yet */
  keepsExisting?: boolean;
  isRemote?: boolean;
  content?: string;
  /** the files whose text is written */
  sources?: Source[];
  /** absent for a redirect */
  run?: ProgramCall;
}

/** what a command would do, as far as reading it tells; paths are as a POSIX shell writes them */
export interface Trace {
  command: string;
  root: string;
  home: string;
  runs: ProgramCall[];
  changes: FileEffect[];
  /** the text of the files that the command writes, in case it goes on to run them */
  files: Map<string, string>;
  /** the files whose text ends up in the command's output */
  printed: Source[];
  /** every file that is read; see sources.ts */
  sources: Source[];
  /** the paths that stand for what a `find` matches */
  found: Set<string>;
  /** the files that are sourced, which may have set any variable */
  sourced: string[];
  /** the variables that the command uses, as one text; where a value is unknown, `$PROD_URL` still tells much */
  variableNames: string;
  /** `*` matches names that start with a dot too, as on Windows or under `dotglob` */
  globsHidden?: boolean;
  hasForkBomb?: boolean;
  /** set when the command is past a limit, and so was not read to its end */
  refusal?: string;
  spent: number;
}

/** what a program such as sudo, ssh or bash goes on to run */
export interface InnerCommand {
  /** a script for a shell, or the words of one program */
  code: string | string[];
  /** of a script; Bash when absent */
  language?: Language;
  isRemote?: boolean;
  /** The folder and name of a package.json script. Its programs count as wrapped by the call that starts it. */
  packageScript?: string;
  cwd?: string;
  stdin?: string;
  params?: string[];
  variables?: [name: string, value: string][];
  /** its `cd` and assignments last */
  isSameShell?: boolean;
}

export const MAX_COMMAND_LENGTH = 1024 * 1024;
export const MAX_PATH_LENGTH = 4096;
export const MAX_ARGUMENTS = 10_000;
export const MAX_HEREDOCS = 1000;
export const MAX_DEPTH = 200;

/** work is counted in characters, and a command or a word counts as many */
export const STEP = 64;
const MAX_WORK = 250_000 * STEP;

/** loops, braces and variables can multiply a short command without end */
export const spend = (trace: Trace, work: number): void => {
  trace.spent += work;
  if (trace.spent > MAX_WORK) throw new RangeError('it expands to too much');
};

/** looking on disk costs far more than a word does, and most where a wildcard stands for folders */
export const spendOnLookup = (trace: Trace, path: string): void => {
  if (path.length > MAX_PATH_LENGTH) throw new RangeError('it names too long a path');
  const wildFolders = path.match(/[*?\]]\//g)?.length ?? 0;
  spend(trace, STEP * (32 + path.split('/').length + 512 * wildFolders));
};
